import type { Found } from "../claim.js";

export interface SampleFacts {
  /** How a code sample uses it. `own` is for a name that the sample makes itself, and `output` for one in printed text. */
  use?: "own" | "import" | "name" | "key" | "variable" | "output";
  /** The module that it is imported from. */
  from?: string;
  /** The first step of a qualified identifier. */
  owner?: string;
  /** Its last step before the name, where there are several. */
  receiver?: string;
}

const CODE =
  /^(m?[jt]sx?|[cm][jt]s|javascript|typescript|py(thon3?|con)?|go(lang)?|r(ust|s)|java|k(otlin|ts?)|c(s|sharp|pp)?|ruby|rb|php|swift|elixir|scala)$/i;
/** A sample in Lua is mostly a table of options. */
const DATA = /^(json[c5]?|ya?ml|toml|ini|lua|hcl)$/i;
const SETTINGS = /^(\.?env|dotenv|properties|dockerfile|sh|bash|shell|console)$/i;
const OUTPUT = /^(te?xt|log|output|)$/i;
/** An older page does not name a block's language. */
const LOOKS_LIKE_CODE =
  /^[ \t]*(?:>>> |from [\w.]+ import |(?:var |const )?[\w.]+ = \S|\w+\.\w+\()/m;
const TELLS_OF_CHANGE =
  /(\/\/|#|\/\*|-- ).{0,30}\b(before|old|deprecated|legacy|previously|removed|wrong|bad|don't(?! (?!do\b|use\b|call\b)\w)|instead of|v\d)\b|❌/i;
const NOT_CODE =
  /"""[^]{0,2000}?"""|"(?:[^"\\\n]|\\.){0,300}"|'(?:[^'\\\n]|\\.){0,300}'|`[^`]{0,2000}`|\/\*[^]{0,2000}?\*\/|(?:\/\/|#(?![[{])).*/g;
/** One plain word may be anybody's, so a name needs two. */
const NAME =
  /\b(?:[A-Za-z][a-z\d]*(?:_[A-Za-z\d]+)+|[A-Z]*[a-z][a-z\d]*[A-Z]\w*|[A-Z]{2,}[a-z]{2}\w*|[A-Z]{2,}(?:_[A-Z\d]+)+|[A-Z]{3,}(?=\.[a-z]\w*\())\b/g;
const MAKES =
  /\b(?:const|let|var|val|function\*?|def(?:p|module)?|fn|func|fun|class|actor|protocol|struct|interface|type|enum|trait|module|as|for|mut)\s+(?:[{[(][\w\s,:]*)?$|\bfunc \([^)]*\) $|\$$/;
const IN_PARAMETERS = /\b(?:def|function|fn|func?) \w+\((?:[^(){}]*,)?\s*$/;
/** `name=value` is an argument if the line above it is left open. */
const STARTS_STATEMENT = /[^\s(,\\]\s*\n[ \t]*$/;
export const GO_FENCE = /^go(lang)?$/i;
export const GO_IMPORT = /^(?:import|[ \t]+)(?: ?[\w.]+)? ?"(\w+\.\w+\/[\w./-]+)"$/dgm;
/** A member that a sample in Java, C# or C++ declares. */
const DECLARES =
  /\b(?:public|private|protected|internal) (?:[\w.<>[\],?]+ )+$|\b(?:void|bool|int|auto|double) $/;
const IMPORT =
  /^[ \t>]*(?:import (?:type )?(?:\w+, )?\{([^}]{1,999})\} from ["']([^"']+)|from ([\w.]+) import (\([^)]{1,999}\)|.+))/dgm;
const KEY = /^[ \t{-]*["']?([A-Za-z]+(?:[_-][a-z]+)+|[a-z]+(?:[A-Z][a-z]+)+)["']? ?[:=]/dgm;
const ARRAY_KEY = /^[ \t]*'([a-z]+(?:[_-][a-z]+)+|[a-z]+(?:[A-Z][a-z]+)+)' =>/dgm;
/** A variable that a file of settings, or a container's command, gives a value. */
const VARIABLE =
  /(?:^[ \t{#-]*["']?|\s(?:-e|--env) ["']?|\s-D|^ENV )([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["']? ?[:=]/dgm;
const PRINTED = /(?<=^|\s)([a-z]+(?:_[a-z]+)+)(?=[\s(]|$)/dgm;
/** A call in a drawing of the flow, or in other text that is not quite code. */
const CALLED = /(?<=^|\s)([a-z]+(?:[A-Z][a-z]+)+)\(/dgm;

/** Whether a sample's comments say that it shows an old or a wrong way. */
export function tellsOfChange(text: string): boolean {
  return TELLS_OF_CHANGE.test(text);
}

/** A block that names no language is Python if it starts a line as Python does. */
export function isPython(text: string, language: string): boolean {
  return /^py(thon3?|con)?$/i.test(language) || (language === "" && LOOKS_LIKE_CODE.test(text));
}

/** The names that a code sample uses, each where it first stands. */
export function namesInSample(text: string, language: string): Found<SampleFacts>[] {
  const found = new Map<string, Found<SampleFacts>>();
  const add = (name: string, offset: number | undefined, facts: SampleFacts): void => {
    if (!found.has(name) || facts.use === "own")
      found.set(name, { text: name, name, offset, ...facts });
  };
  const addAll = (pattern: RegExp, use: SampleFacts["use"], part = text): void => {
    for (const match of part.matchAll(pattern))
      add(match[1] ?? "", match.indices?.[1]?.[0], { use });
  };
  const isCode = CODE.test(language) || (language === "" && LOOKS_LIKE_CODE.test(text));
  if (!isCode && OUTPUT.test(language) && text.includes("├")) {
    // Each comment in a drawn tree is about its own line.
    text = text.replace(/.+/g, (line) => (tellsOfChange(line) ? " ".repeat(line.length) : line));
  }
  const isRead = isCode || [DATA, SETTINGS, OUTPUT].some((one) => one.test(language));
  if (!isRead || tellsOfChange(text)) return [];
  if (!isCode) {
    if (DATA.test(language)) addAll(KEY, "key", withoutKubernetes(text));
    if (OUTPUT.test(language)) addAll(PRINTED, "output");
    if (OUTPUT.test(language)) addAll(CALLED, "name");
    addAll(VARIABLE, "variable");
    return [...found.values()];
  }
  for (const { name, offset, from } of importsIn(text)) add(name, offset, { use: "import", from });
  if (text.includes("' =>")) addAll(ARRAY_KEY, "key");
  const code = withoutText(text);
  for (let match = NAME.exec(code); match; match = NAME.exec(code)) {
    const { 0: name, index } = match;
    const [before, after] = [
      code.slice(Math.max(index - 60, 0), index),
      code.slice(NAME.lastIndex, NAME.lastIndex + 12),
    ];
    const isMember = /(\.|::|->)$/.test(before);
    // A module of settings, as Django has, gives values to names that the project reads.
    const isSetting =
      /(^|\n)[ \t]*$/.test(before) && !/[a-z]/.test(name) && after.startsWith(" = ");
    const isReadBack =
      isSetting && (code.includes(name, NAME.lastIndex) || text.includes(`{${name}}`));
    const isAssigned =
      /[a-z]/.test(name) &&
      /^=[^=>{ ]/.test(after) &&
      STARTS_STATEMENT.test(index > before.length ? before : `;\n${before}`);
    // A signature without a body documents the project's function, and not one of the sample's.
    const isParameter =
      after[0] === ":" &&
      IN_PARAMETERS.test(code.slice(Math.max(index - 300, 0), index)) &&
      code.includes(name, NAME.lastIndex);
    if (isParameter) continue;
    if (isSetting) add(name, index, { use: isReadBack ? "own" : "key" });
    else if (
      !isMember &&
      (isAssigned || MAKES.test(before) || DECLARES.test(before) || /^(, \w+)? (:=|= )/.test(after))
    )
      add(name, index, { use: "own" });
    else if (!isMember && /^(\??:(?!:)|=(?![=>]))/.test(after)) add(name, index, { use: "key" });
    else if (isMember || /^[A-Z]/.test(name) || /^(\(|[<[][A-Z][a-z])/.test(after))
      add(name, index, {
        use: "name",
        owner: /(\w+)(?:(?:\.|::|->)\w+)*(?:\.|::|->)$/.exec(before)?.[1],
        receiver: /\.(\w+)\.$/.exec(before)?.[1],
      });
  }
  return [...found.values()];
}

/** Blanks the manifests of Kubernetes's own kinds, unless a block of text in one may hold the project's settings. */
function withoutKubernetes(yaml: string): string {
  return yaml
    .split(/^(?=---)/m)
    .map((one) =>
      /^apiVersion: (\w+\/)?v\d/m.test(one) && !/: [|>]-?$/m.test(one)
        ? " ".repeat(one.length - 1) + "\n"
        : one,
    )
    .join("");
}

/** The names that a sample in JavaScript or Python imports, each with its module. */
export function importsIn(text: string): { name: string; offset: number; from?: string }[] {
  return [...(text.includes("import ") ? text.matchAll(IMPORT) : [])].flatMap((match) => {
    const [list, from] = match[1] === undefined ? [4, match[3]] : [1, match[2]];
    const start = match.indices?.[list]?.[0] ?? 0;
    const names = withoutText(match[list] ?? "").matchAll(/(?<!\bas )\b(?!as\b|type\b)\w{3,}/g);
    return [...names].map(({ 0: name, index }) => ({ name, offset: start + index, from }));
  });
}

/** Code at its own length, with its strings and comments blanked out. */
export function withoutText(code: string): string {
  return code.replace(NOT_CODE, (text) => " ".repeat(text.length));
}
