import { posix } from "node:path";
import { NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { BY_PATH } from "../../repo/path-kinds.js";
import { languageOf } from "../../repo/languages.js";
import { DECLARATIONS, type DefinitionKind, type Grammar, USES } from "./declarations.js";
import { formatOf, isSource } from "./documents.js";

export const COMPOSE_FILE = /^(?:docker-)?compose[\w.-]*\.ya?ml$/;

const LABELS: Grammar = [{ kind: "label", pattern: /^\s*\.\. +_`?([^:`]+)`?:\s*$/y }];

const BY_NAME: readonly (readonly [RegExp, Grammar])[] = [
  // Any key: whether it was a script is settled by parsing the whole file.
  [/^package\.json$/, [{ kind: "script", pattern: /"([^"\s]{1,99})" ?: ?"/g }]],
  [/^((GNU)?[mM]akefile|.+\.mk)$/, [{ kind: "target", pattern: /^(\w[\w./ -]*?) ?::?(?![:=])/y }]],
  [
    /^(\.?[jJ]ustfile|.+\.just)$/,
    [{ kind: "recipe", pattern: /^alias ([\w-]+) :=|^@?([\w-]+)(?: [^:]*)?:(?!=)/y }],
  ],
  [
    /^[tT]askfile[\w.-]*\.ya?ml$/,
    [
      {
        kind: "task",
        pattern: /^ {2}["']?([a-z][\w:.-]*?)["']?:(?: |$)|^ +aliases: \[([^\]]+)\]/y,
      },
    ],
  ],
  [
    /^(Rakefile|.+\.rake)$/,
    [{ kind: "rake", pattern: /^\s*(?:(?:multi)?task[ (]+|[\w:]+Task\.new[ (]+)[:"']?(\w+)/y }],
  ],
  [/^\.env\b/, [{ kind: "variable", pattern: /^(?:export )?([A-Z][A-Z\d_]+)=/y }, USES]],
  [
    /\.(ba)?sh$/,
    [{ kind: "variable", pattern: /(?:^\s*export |\$\{(?=\w+:[-=?]))([A-Z][A-Z\d_]+)/g }],
  ],
  [
    COMPOSE_FILE,
    // A variable that is only handed to a container may be its image's.
    [{ kind: "variable", pattern: /^\s+[a-z_]+: [^$]*\$\{([A-Z][A-Z\d_]+)/y }, USES],
  ],
  [/^(Dockerfile(\.\w+)?|CMakeLists\.txt)$/, [USES]],
];

const NOT_THE_PRODUCT = [...NOT_MAINTAINED, "test"] as const;

/** Whether definitions are looked for in a file. It goes by the path alone, since the file may be long gone. */
export function mayDefine(path: string): boolean {
  return !/(^|\/)playground\//.test(path) && !NOT_THE_PRODUCT.some((kind) => BY_PATH[kind](path));
}

const SAMPLE_FOLDER =
  /^(.*\/)?(([\w.-]+[-_])?(examples?|samples?|demos?)|[\w.]*(Examples?|Samples?|Demos?|Benchmarks?)|playground|evals?|bench\w*|docs?|www|website|extras?|contrib)\//;

/** The folder of samples, or of a site, that holds a path. What is there shows the product and is no part of it. */
export function sampleFolder(path: string): string | undefined {
  return SAMPLE_FOLDER.exec(path)?.[0];
}

export function isSample(path: string): boolean {
  return sampleFolder(path) !== undefined;
}

/** Code beside the product that its tests use, where other programs are imitated and names are made up. */
export function isTestSupport(path: string): boolean {
  return /(^|\/)(testing|test[-_]?(util|helper|support)s?|(mock|fake|stub)s?)[-_./]/i.test(path);
}

export interface Definition {
  kind: DefinitionKind;
  name: string;
}

const LONGEST_LINE = 400;
const DEFINES_NOTHING = /^\s*(?:\/\/|\/?\*|#(?! ?define )|\W{0,4}$)/;

function grammarOf(path: string): Grammar | undefined {
  const file = path.slice(path.lastIndexOf("/") + 1);
  const named = BY_NAME.find(([name]) => name.test(file))?.[1];
  if (named || formatOf(path) === "rst") return named ?? LABELS;
  return isSource(path) ? DECLARATIONS.get(languageOf(path)) : undefined;
}

/** What a file of this name can define. */
export function kindsIn(path: string): DefinitionKind[] {
  return grammarOf(path)?.map(({ kind }) => kind) ?? [];
}

/** Reads the definitions from single lines of one file, since a diff shows no more than that. */
export function definitionReader(path: string, withUses = false): (line: string) => Definition[] {
  const grammar = grammarOf(path)?.filter((one) => withUses || one !== USES) ?? [];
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
