import { posix } from "node:path";
import { FOREIGN_FOLDERS, type Format, formatOf } from "./documents.js";

/** What a line of a file can define. */
export type DefinitionKind = "symbol" | "variable" | "script" | "target" | "label";

/** In each pattern, the group that matched holds the names. Those for the start of a line are sticky, which is quicker. */
type Grammar = readonly (readonly [DefinitionKind, RegExp])[];

const READS_VARIABLE =
  /(?:\benv\.|\b(?:[eE]nv|environ)(?:\.get|\.Get)?[[(] ?["'`]|(?:[gG]et_?[eE]nv|LookupEnv|env::var(?:_os)?|env!)\( ?["']|\benv(?:var)? ?= ?["'])([A-Z][A-Z\d_]+)\b/g;

const SOURCE: Partial<Record<Format, Grammar>> = {
  javascript: [
    [
      "symbol",
      /^(?:export )?(?:default )?(?:declare )?(?:abstract )?(?:async )?(?:function\*? ?|class |interface |enum |type |(?:const|let|var) (?![^=]*= (?:await )?(?:require|import)\())(\w+)|^(?:(?:module\.)?exports|\w+\.prototype|\s+this)\.(\w+) = |^\s+(?:(?:public|private|protected|static|async|override|get) )*(\w+)(?:<[^(]*>)?\((?:(?!['"`])[^()]*\)(?::[^=;]+)? ?\{|(?:\w+\??: .*)?\): .+;$)|^\s+(?:(?:public|private|protected|static|async) )+(\w+)[(<]/y,
    ],
    // A method that is written as a field.
    [
      "symbol",
      /^\s+(?:(?:public|private|protected|static|readonly) )*(\w+)(?: = (?:async )?\([^()]*\)(?::[^=]+)? =>|: (?:async )?function\b)/y,
    ],
    ["variable", /\{ ?([A-Z][A-Z\d_, ]+)\} = process\.env\b/g],
    ["variable", READS_VARIABLE],
  ],
  python: [
    ["symbol", /^\s*(?:async )?(?:def|class) (\w+)|^([A-Z]\w+)(?::[^=]+)? = /y],
    ["variable", READS_VARIABLE],
  ],
  go: [
    ["symbol", /^(?:func (?:\([^)]*\) )?|type |var |const )(\w+)|^\t([A-Z]\w+)(?: +[\w.]+)? += /y],
    ["variable", READS_VARIABLE],
  ],
  rust: [
    [
      "symbol",
      /^\s*(?:pub(?:\([^)]*\))? )?(?:(?:async|unsafe|const|extern "C") )*(?:fn|struct|enum|trait|type|const|static|macro_rules!) (\w+)/y,
    ],
    ["variable", READS_VARIABLE],
  ],
  rst: [["label", /^\s*\.\. _`?([^:`]+)`?:\s*$/y]],
};

const BY_NAME: readonly (readonly [RegExp, Grammar])[] = [
  // Any key: whether it was a script is settled by parsing the whole file.
  [/^package\.json$/, [["script", /"([^"\s]{1,99})" ?: ?"/g]]],
  [/^((GNU)?[mM]akefile|.+\.mk)$/, [["target", /^(\w[\w./ -]*?) ?::?(?![:=])/y]]],
  [/^\.env\b/, [["variable", /^(?:export )?([A-Z][A-Z\d_]+)=/y]]],
  [/\.(ba)?sh$/, [["variable", /(?:^\s*export |\$\{(?=\w+:[-=?]))([A-Z][A-Z\d_]+)/g]]],
];

const NOT_THE_PRODUCT = ["test", "tests", "__tests__", "fixtures", "testdata", "playground"];
const TEST_FILES = ["*.test.*", "*.spec.*", "*_test.go", "*.min.js"];

/** Git pathspecs of the files in which definitions are looked for. */
export const DEFINING_FILES = [
  ..."js jsx mjs cjs ts tsx mts cts py go rs rst sh bash mk".split(" ").map((type) => `*.${type}`),
  ...["*package.json", "*akefile", ".env*", "*/.env*"],
];

export const NOT_DEFINING = [
  ...[...FOREIGN_FOLDERS, ...NOT_THE_PRODUCT].flatMap((name) => [
    `:(exclude)${name}/*`,
    `:(exclude)*/${name}/*`,
  ]),
  ...TEST_FILES.map((glob) => `:(exclude)${glob}`),
];

export interface Definition {
  kind: DefinitionKind;
  name: string;
}

const LONGEST_LINE = 400;

/** Reads the definitions from single lines of one file, since a diff shows no more than that. */
export function definitionReader(path: string): (line: string) => Definition[] {
  const [file, format] = [posix.basename(path), formatOf(path)];
  const grammar =
    BY_NAME.find(([name]) => name.test(file))?.[1] ?? (format && SOURCE[format]) ?? [];
  return (line) => {
    const found: Definition[] = [];
    if (line.length > LONGEST_LINE && file !== "package.json") return found;
    if (/^\s*(\/\/|\/?\*|#)/.test(line)) return found;
    for (const [kind, pattern] of grammar) {
      if (kind === "variable" && !/[A-Z][A-Z\d_]{2}/.test(line)) continue;
      for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
        const names = match.slice(1).join("");
        if (kind === "label") found.push({ kind, name: names.toLowerCase() });
        else for (const name of names.match(/[^ ,]+/g) ?? []) found.push({ kind, name });
      }
    }
    return found;
  };
}
