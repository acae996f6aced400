import { unique } from "../../../domain/collections.js";
import { foldersAbove, nameOf } from "../../../domain/paths.js";
import { anyOf } from "../../../domain/text.js";
import { languageOf } from "../../../repo/languages.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { definitionReader, sampleFolder } from "../definitions.js";
import { formatOf, isProse } from "../documents.js";
import { isManifest } from "../manifests.js";
import type { SampleFacts } from "../read/samples.js";
import { doubtAboutBorrowed } from "./borrowed-names.js";
import { spellingsOf } from "./living-names.js";
import type { Loss } from "./losses.js";
import { projectOf } from "./project.js";
import { namesItsOwn } from "./registered-names.js";
import { doubtInComment, wasOnlyShown } from "./unrelated-names.js";

/** Variables that other programs go on reading after this one has stopped. */
const OTHERS_VARIABLES = anyOf([
  /^(NODE|NPM|YARN|GIT|GITHUB|GH|CI|XDG|LC|LD|SSL|SSH|AWS|AZURE|GOOGLE|DOCKER|CARGO|RUST|CGO|PIP|UV|JAVA)_/,
  /^(GO|PYTHON)[A-Z]+$|_(PROXY|COLOR)$/,
  /^(PATH|HOME|PWD|USER|SHELL|TERM|COLORTERM|COLUMNS|LANG|EDITOR|VISUAL|PAGER|BROWSER|DISPLAY|TMPDIR|TE?MP|(LOCAL)?APPDATA|USERPROFILE|DEBUG)$/,
]);

/** A bundler passes these on to the project's own code, and reads none itself. */
export const FOR_THE_CLIENT = /^((NEXT|EXPO)_PUBLIC|REACT_APP|VUE_APP|VITE|MIX)_/;

const INHERITS =
  /\bclass \w[^\n{]*(\b(extends|implements) | [<:] \w|\w\([A-Za-z][\w., ]*\):)|^impl\b.* for /m;

export interface NameFacts extends SampleFacts {
  /** One lower-case word, which may well be no identifier. */
  isPlainWord?: boolean;
  /** It starts a list item, a table row or a heading, which then describes it. */
  isEntry?: boolean;
  /** A directive of Sphinx's declares it as the project's own. */
  isDeclared?: boolean;
}

/** Whether a lost definition is of the sort that the claim could mean. */
export function fits(
  { kind, path, name, source }: Loss,
  { document: { format }, use, isPlainWord, isEntry, inCommand }: Claim<NameFacts>,
): boolean {
  if (kind === "use") return isProse(format) && use !== "import" && use !== "output";
  // A sample of settings has variables for other programs too, and so had the project's own sample.
  if (use === "variable")
    return kind === "literal" || (kind === "variable" && !nameOf(path).startsWith(".env"));
  if (kind === "variable") return use !== "import";
  if (!isProse(format)) return kind === "symbol" && format === formatOf(path);
  if (kind === "literal")
    return (
      (use === undefined || use === "key") &&
      (isEntry === true ||
        /^[A-Z_]+$/.test(name) ||
        namesItsOwn(name, source) ||
        isUnsettled(name, source))
    );
  // A shell cannot see a constant of the code's, and an attribute in JSX is only passed on.
  if (kind === "symbol" ? inCommand : /\.[jt]sx$/.test(path) && source.startsWith(`${name}=`))
    return false;
  // The keys of a manifest or a tool's settings are that tool's.
  if (kind === "key" && (isManifest(path) || /(\.config\.\w+|\bconf\.py)$/.test(path)))
    return false;
  if (kind === "field" || kind === "key")
    return !isPlainWord && /[a-z][A-Z_-]/.test(name) && use !== "import" && use !== "output";
  if (use === "key") return /^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  if (use === "output" && name.startsWith("test_")) return false;
  // A sample cannot mean what its module kept to itself.
  return (
    use === undefined ||
    !/^(const|let|var|function|async function|type|interface|class) /.test(source) ||
    !/\.[cm]?tsx?$/.test(path)
  );
}

/** The first line of a file to hold a string may be an argument by itself, or a sentence that quotes it. */
function isUnsettled(name: string, source: string): boolean {
  return new RegExp(`^.${name}.,$|[a-z][:.,]? [a-zA-Z]+ ['\`]${name}['\`]`).test(source);
}

/** What one line leaves unsettled, its whole file must show. */
export function fitsFile(
  { kind, name }: Loss,
  { isEntry }: Claim<NameFacts>,
  code: string,
): boolean {
  return (
    kind !== "literal" || isEntry === true || /^[A-Z_]+$/.test(name) || namesItsOwn(name, code)
  );
}

/** What the code may call the same thing now. */
export function otherSpellings({ kind, name, path, source }: Loss, { document }: Claim): string[] {
  if (
    kind === "field" ||
    kind === "key" ||
    kind === "use" ||
    (kind === "literal" && /[a-z]/.test(name))
  )
    return spellingsOf(name);
  // An underscore only marks it as private, and the comment's reader still finds it.
  if (!isProse(document.format)) return [`_${name}`, `${name}_`];
  // A page cannot mean a private constant of Go's, only a setting of the same name.
  if (path.endsWith(".go") && /^[a-z]\w* += /.test(source)) return [name.toLowerCase()];
  // Kotlin, records and Lombok make accessors from fields.
  const property =
    /^(java|kotlin)$/.test(languageOf(path) ?? "") && /^(?:get|set|is)([A-Z])(\w+)/.exec(name);
  return property ? [`${property[1]?.toLowerCase()}${property[2]}`] : [];
}

/** Why a manual that has long gone on naming it may be right. `code` is the file that last had it. */
export function doubtInTime(
  { use }: Claim<NameFacts>,
  { kind, source }: Loss,
  code: string,
): string | undefined {
  if (use === "output") return "it is in the output of a past run";
  const isMember = kind === "symbol" && isIndented(source, code);
  return isMember && INHERITS.test(code) ? "its class may inherit it from a dependency" : undefined;
}

function isIndented(line: string, code: string): boolean {
  return /[ \t]/.test(code[code.indexOf(line) - 1] ?? "");
}

/** Why a name that the code has lost may be right all the same. `code` is the file that last had it. */
export function doubtAboutName(
  claim: Claim<NameFacts>,
  loss: Loss,
  code: string,
  evidence: Evidence,
  repository = "",
): string | undefined {
  const [{ name, owner, document, use, text: written }, { kind, path, source }] = [claim, loss];
  const { tree } = evidence;
  const text = tree.read(document.path, []) ?? "";
  const isVariable =
    kind === "variable" || ((kind === "literal" || kind === "use") && !/[a-z]/.test(name));
  if (isVariable && OTHERS_VARIABLES.test(name) && !holdsOwnName(name, repository, evidence))
    return "another program may read it";
  const reader = isVariable && readerOf(name, evidence);
  if (reader) return `the dependency ${reader} may read it`;
  const isBuiltIn = formatOf(path) === "javascript" ? name in globalThis : /^__\w+__$/.test(name);
  if (isBuiltIn) return "the language has one of that name";
  const unrelated = doubtInComment(claim, loss, text);
  if (unrelated) return unrelated;
  if (wasOnlyShown(loss, code)) return "the code only showed it in a sample";
  // In Go, exporting a name or spelling an acronym anew changes nothing else.
  const recased = new RegExp(`^(type|func( \\(.*\\))?) ${name}\\b`, "im");
  if (document.format === "go" && recased.test(text)) return "only its letter case has changed";
  const isWrapper =
    kind === "symbol" &&
    source.includes(`.${name}`, source.indexOf(name) + 1) &&
    !new RegExp(`\\b(options|opts|env)\\.${name}`).test(source);
  if (isWrapper) return "it only wrapped another's of that name";
  const isOwned =
    owner === undefined ||
    // In `agent.session.close()`, the method is the session's.
    [
      owner,
      claim.receiver ?? owner,
      ...written.split(".").slice(1, -1).slice(-1),
      ...classesOf(owner, text),
    ].some((one) => isOwner(one, path, code)) ||
    // Few would give a method of their own the same three words.
    (kind === "symbol" &&
      /^[a-z]+\.[a-z]+(_[a-z]+|[A-Z][a-z]+){2,}(\(\))?$/.test(use ? `${owner}.${name}` : written) &&
      isIndented(source, code)) ||
    (kind === "field" && use === undefined && code.includes(owner)) ||
    (kind === "field" && /^(config|settings|options)$/.test(owner) && /_.+_/.test(name));
  if (!isOwned) return `it may be ${owner}'s own`;
  if (kind === "literal" && name.includes("-") && !namesItsOwn(name, code))
    return "the code only used the string, so it may name something of another project's";
  const stem = nameOf(path).replace(/\..*/, "");
  const isCopy =
    path.endsWith(".d.ts") && projectOf(evidence).dependencies.some((one) => nameOf(one) === stem);
  if (isCopy) return `the file described the dependency ${stem}, which may still have it`;
  const module = foldersAbove(path)
    .map((folder) => (tree.has(folder) ? "" : nameOf(folder)))
    .find(
      (one) =>
        one.includes("-") &&
        new RegExp(`[>:"'\` ]${one.replace(/[^\w-]/g, ".")}[<:"'\`]`).test(text),
    );
  if (module)
    return `the document names ${module} as a package, which may be published from elsewhere now`;
  if (kind === "symbol" && source.includes(`.${name}`) && source.startsWith("class "))
    return "it extended a dependency's class of the same name";
  const sample = sampleFolder(path);
  const isApart =
    sample !== undefined &&
    (!document.path.startsWith(sample) || /(docs?|www|website)\/$/.test(sample));
  return isApart ? "only a sample defined it" : doubtAboutBorrowed(claim, loss, code, evidence);
}

/** The dependency whose name a variable starts with, as `APIFY_TOKEN` does. */
function readerOf(variable: string, evidence: Evidence): string | undefined {
  if (FOR_THE_CLIENT.test(variable)) return undefined;
  const { dependencies, packages, programs } = projectOf(evidence);
  const prefix = variable.toLowerCase().replace(/_.*/, "");
  const isNamed = dependencies.includes(prefix);
  return isNamed && !packages.has(prefix) && !programs.has(prefix) ? prefix : undefined;
}

function holdsOwnName(variable: string, repository: string, evidence: Evidence): boolean {
  const { programs, packages } = projectOf(evidence);
  const words = variable.toLowerCase().split("_").slice(1);
  return [repository.toLowerCase(), ...programs, ...packages].some((own) =>
    words.includes(nameOf(own)),
  );
}

/** The class that a page makes `variable` from, if it is always the same one. */
function classesOf(variable: string, page: string): string[] {
  const made = new RegExp(`(?<=\\b${variable} :?= (?:new )?)\\w+`, "g");
  const classes = unique(page.match(made) ?? []).filter((one) => one !== "new");
  return classes.length === 1 && /^[A-Z]/.test(classes[0] ?? "") ? classes : [];
}

/** Whether `owner` is the file's module, or something that the file declared, in any letter case. */
function isOwner(owner: string, path: string, code: string): boolean {
  const declared = code
    .split("\n")
    .flatMap(definitionReader(path))
    .map(({ name }) => name);
  const receivers =
    code.match(/(?<=^func \(\w+ \*?|^\s*(?:export )?(?:impl|namespace|interface|class) )\w+/gm) ??
    [];
  const names = ["this", "self", ...path.split(/[/.]/).slice(0, -1), ...declared, ...receivers];
  const plain = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
  // An instance is often named for part of its class: `client` for ApiClient.
  return names.some(
    (name) =>
      plain(name) === plain(owner) || (owner.length > 3 && plain(name).endsWith(plain(owner))),
  );
}
