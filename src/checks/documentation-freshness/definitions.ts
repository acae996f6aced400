import { posix } from "node:path";
import { anyOf } from "../../domain/text.js";
import { NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { BY_PATH } from "../../repo/path-kinds.js";
import { type Format, formatOf } from "./documents.js";

/** What a line of a file can define. */
export type DefinitionKind = "symbol" | "variable" | "script" | "target" | "label";

type Grammar = readonly {
  kind: DefinitionKind;
  /** The group that matched holds the names. One for the start of a line is sticky, which is quicker. */
  pattern: RegExp;
  /** What every match holds, so that most lines need no search. */
  clue?: string;
}[];

const READS_VARIABLE = {
  kind: "variable",
  pattern:
    /(?:\benv\.|\b(?:[eE]nv|environ)(?:\.get|\.Get)?[[(] ?["'`]|(?:[gG]et_?[eE]nv|LookupEnv|env::var(?:_os)?|env!)\( ?["']|\benv(?:var)? ?= ?["'])([A-Z][A-Z\d_]+)\b/g,
  clue: "nv",
} as const;

const SOURCE: Partial<Record<Format, Grammar>> = {
  javascript: [
    {
      kind: "symbol",
      pattern: anyOf(
        [
          /^(?:export )?(?:default )?(?:declare )?(?:abstract )?(?:async )?(?:function\*? ?|class |interface |enum |type |(?:const|let|var) (?![^=]*= (?:await )?(?:require|import)\())(\w+)/,
          /^(?:(?:module\.)?exports|\w+\.prototype|\s+this)\.(\w+) = /,
          /^\s+(?:(?:public|private|protected|static|async|override|get) )*(\w+)(?:<[^(]*>)?\((?:(?!['"`])[^()]*\)(?::[^=;]+)? ?\{|(?:\w+\??: .*)?\): .+;$)/,
          /^\s+(?:(?:public|private|protected|static|async) )+(\w+)[(<]/,
        ],
        "y",
      ),
    },
    // A method that is written as a field.
    {
      kind: "symbol",
      pattern:
        /^\s+(?:(?:public|private|protected|static|readonly) )*(\w+)(?: = (?:async )?\([^()]*\)(?::[^=]+)? =>|: (?:async )?function\b)/y,
    },
    {
      kind: "variable",
      pattern: /\{ ?([A-Z][A-Z\d_, ]+)\} = process\.env\b/g,
      clue: "process.env",
    },
    READS_VARIABLE,
  ],
  python: [
    { kind: "symbol", pattern: /^\s*(?:async )?(?:def|class) (\w+)|^([A-Z]\w+)(?::[^=]+)? = /y },
    READS_VARIABLE,
  ],
  go: [
    {
      kind: "symbol",
      pattern: /^(?:func (?:\([^)]*\) )?|type |var |const )(\w+)|^\t([A-Z]\w+)(?: +[\w.]+)? += /y,
    },
    READS_VARIABLE,
  ],
  rust: [
    {
      kind: "symbol",
      pattern:
        /^\s*(?:pub(?:\([^)]*\))? )?(?:(?:async|unsafe|const|extern "C") )*(?:fn|struct|enum|trait|type|const|static|macro_rules!) (\w+)/y,
    },
    READS_VARIABLE,
  ],
  rst: [{ kind: "label", pattern: /^\s*\.\. _`?([^:`]+)`?:\s*$/y }],
};

const BY_NAME: readonly (readonly [RegExp, Grammar])[] = [
  // Any key: whether it was a script is settled by parsing the whole file.
  [/^package\.json$/, [{ kind: "script", pattern: /"([^"\s]{1,99})" ?: ?"/g }]],
  [/^((GNU)?[mM]akefile|.+\.mk)$/, [{ kind: "target", pattern: /^(\w[\w./ -]*?) ?::?(?![:=])/y }]],
  [/^\.env\b/, [{ kind: "variable", pattern: /^(?:export )?([A-Z][A-Z\d_]+)=/y }]],
  [
    /\.(ba)?sh$/,
    [{ kind: "variable", pattern: /(?:^\s*export |\$\{(?=\w+:[-=?]))([A-Z][A-Z\d_]+)/g }],
  ],
];

const NOT_THE_PRODUCT = [...NOT_MAINTAINED, "test"] as const;

/** Whether definitions are looked for in a file. It goes by the path alone, since the file may be long gone. */
export function mayDefine(path: string): boolean {
  return !/(^|\/)playground\//.test(path) && !NOT_THE_PRODUCT.some((kind) => BY_PATH[kind](path));
}

export interface Definition {
  kind: DefinitionKind;
  name: string;
}

const LONGEST_LINE = 400;
const DEFINES_NOTHING = /^\s*(?:\/\/|\/?\*|#|\W{0,4}$)/;

function grammarOf(path: string): Grammar | undefined {
  const [file, format] = [path.slice(path.lastIndexOf("/") + 1), formatOf(path)];
  return BY_NAME.find(([name]) => name.test(file))?.[1] ?? (format && SOURCE[format]);
}

/** What a file of this name can define. */
export function kindsIn(path: string): DefinitionKind[] {
  return grammarOf(path)?.map(({ kind }) => kind) ?? [];
}

/** Reads the definitions from single lines of one file, since a diff shows no more than that. */
export function definitionReader(path: string): (line: string) => Definition[] {
  const grammar = grammarOf(path) ?? [];
  const longest = posix.basename(path) === "package.json" ? Infinity : LONGEST_LINE;
  return (line) => {
    if (line.length > longest || DEFINES_NOTHING.test(line)) return [];
    const found: Definition[] = [];
    for (const { kind, pattern, clue } of grammar) {
      if (clue !== undefined && !line.includes(clue)) continue;
      for (let match = pattern.exec(line); match; match = pattern.exec(line)) {
        const names = match.slice(1).join("");
        if (kind === "label") found.push({ kind, name: names.toLowerCase() });
        else for (const name of names.match(/[^ ,]+/g) ?? []) found.push({ kind, name });
      }
    }
    return found;
  };
}
