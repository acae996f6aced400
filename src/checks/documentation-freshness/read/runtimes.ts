import type { Found } from "../claim.js";

export interface Facts {
  /** A language, or a package that the project builds on, in lower case. */
  runtime: string;
  /** `bare` is for a name and a number, which only the words around them can make a statement. */
  form?: "badge" | "command" | "bare";
  /** The words before it make it a condition, as in "on Node 18+". */
  isCondition?: boolean;
  /** Its item or row starts with a label such as "Backend" or "Stack". */
  isLabelled?: boolean;
  /** Its paragraph or item says nothing else. */
  isAlone?: boolean;
}

const NAME =
  /(?<![A-Za-z\d./@-])(\.NET(?: Core| Framework)?|[A-Za-z][A-Za-z.-]{0,30}[A-Za-z])(?:(?:\]\([^)\s]*\)(?:,(?= \(\d| [\d.]+(?:\+| or [a-z])))?| \(MRI\)|(?: <[^<>\s]+>)?`_)?(?: {2,60}(?! )|[ \n*_`:(|]|[vV]ersions?(?: supported)?|(?<= )(?:CSS|tools|toolchain|compiler|SDK|runtime)|\b(?:for [\w-]+ )?is\b|\b(?:now|currently)\b){1,9}|(?=>|(?<=[pP]ython)\d\.))/;
const NUMBER =
  /((?:>=?|≥|&gt;=|\^|[aA]t least(?: version)?) ?[`*]{0,2})?v?(\d{1,2}(?:\.\d+){0,2})(?![\d]|\.\d)((?:\.[xX]|-(?:nightly|beta))?[*_`]{0,2}(?:\]\([^)\s]{0,200}\))?(?:\+|(?:,| and| or) \d\.\d+\+|,?\s\(?(?:or|and)\s(?:newer|later|higher|above|greater|up)))?/;
const STATED = new RegExp(NAME.source + NUMBER.source, "dg");
/** Most paragraphs have no number that stands by itself. */
const HAS_NUMBER = /[\s*_`=>^≥nv(|-]\d\d?(?![\w-])/;
/** The first version on a badge that is written by hand is the oldest. A badge with no version has its colour there. */
const BADGE =
  /shields\.io\/badge\/([a-z.]+)-(?:%3E%3D|>=|≥|%E2%89%A5|%20|_|v)*(?![\da-f]{3,8}\b)(\d\d?(?:\.\d+){0,2})(?!\.?\d)/dgi;
const AT_LEAST = /\b(at least|minimum|MSRV|requires?)\b[^.,;]{0,40}$/i;
/** The first of a list of versions is the oldest. */
const SUPPORTS =
  /\b(supports|supported(?: versions)?:|(?:runs|works|tested|supported|compatible|compatibility) (?:on|with|against)|is (?:\w+ )?supported for)\s[*_`[]*$/i;
/** The rest of a range or a list, as in "3.7-3.9 is supported". */
const ARE_SUPPORTED =
  /^(?:(?: ?[-–] ?|,? (?:to|through|and) |, )\d[\d.]*)+\s(?:is|are) (?:currently |officially )?supported(?=\.|\s*$| and tested)/;
const OTHER_RELEASE = /\b(not|last|final|still)\b|n't\b|\d\.[\dx]/i;
const CONDITION =
  /(?<!\b(works?|runs?|compatible|compatibility|built|tested|supported|written|is|currently) )\b(on|in|for|with|since|from|using|under|by|targets?|targeting)\W*$|\b(is|are) supported in\W*$|\b(if|when|unless|only)\b[^.]*$/i;
/** "`errors.Join` (Go 1.20+)" says when a feature came, unless the words before it ask for something. */
const ASIDE = /^(?![^]*\b(?:requir|need|install|prereq|language|runtime))[^]*\S \($/i;
/** "Go 1.22+ `http.ServeMux`" names a feature, and "Node 14+ may work" promises nothing. */
const QUALIFIES = /^ (?:\[?`\w+\.[A-Z]|may |might )/;

const LABEL = /^\W*((tech )?stack|framework|language|runtime|(front|back).?end)[*_ ]*[:|]/i;
/** The commands that set up one version, which follows, and what it is a version of. */
const SETS_UP: readonly (readonly [command: RegExp, runtime?: string])[] = [
  [/^(?:conda|mamba|micromamba) create .*\bpython==?/, "python"],
  [/^(?:uv (?:venv|sync) .*--python[ =]|(?:pyenv|uv python) (?:install|local) )/, "python"],
  [/^(?:nvm|fnm) (?:install|use) v?/, "node"],
  [/^(?:rbenv|rvm) (?:install|local|use) /, "ruby"],
  [/^(?:npm (?:i|install) (?:-g|--global)|corepack prepare) (npm|pnpm|yarn)@/],
];

/** The oldest versions that a paragraph states, in words or on a badge. `takesBare` adds any that follows a name. */
export function runtimesIn(source: string, takesBare: () => boolean): Found<Facts>[] {
  return HAS_NUMBER.test(source) ? [...statedIn(source, takesBare), ...badgesIn(source)] : [];
}

/** The version of a language that a command sets up. */
export function runtimeSetUpBy(words: readonly string[]): Found<Facts>[] {
  if (words.length < 3) return [];
  const line = words.join(" ");
  return SETS_UP.flatMap(([command, known]) => {
    const [start, runtime = known] = command.exec(line) ?? [];
    const name = start && /^\d+(?:\.\d+){0,2}(?!\S)/.exec(line.slice(start.length))?.[0];
    return runtime && name && name !== "3"
      ? { text: name, name, runtime, form: "command" as const }
      : [];
  });
}

function statedIn(source: string, takesBare: () => boolean): Found<Facts>[] {
  const found: Found<Facts>[] = [];
  /** A version that was a condition stays one for the rest of the paragraph. */
  const conditions = new Set<string>();
  for (let match = STATED.exec(source); match; match = STATED.exec(source)) {
    const [, written = "", sign, version = "", more] = match;
    const before = source.slice(Math.max(match.index - 80, 0), match.index);
    const after = source.slice(STATED.lastIndex, STATED.lastIndex + 80);
    const saysSupported =
      SUPPORTS.test(before) || match[0].includes(" supported") || ARE_SUPPORTED.test(after);
    const isListed = saysSupported && !OTHER_RELEASE.test(before.replace(/[^]*\.\s/, ""));
    // global.json pins the SDK, which has nothing to do with what the project targets.
    const isSdk = written.startsWith(".") && (match[0].includes("SDK") || /^\S* SDK/.test(after));
    const isLeast = !isSdk && (sign || more || isListed || AT_LEAST.test(before + written));
    const isAlone = isWhole(match[0], source);
    const isLabelled = LABEL.test(source);
    if (!isLeast && !isAlone && !isLabelled && !takesBare()) continue;
    const name = isSdk ? ".net sdk" : plainName(written);
    // "Python 3" names the language, and no release of it.
    if (!version.includes(".") && /^(python|ruby|php)$/.test(name)) continue;
    // "The Go SDK 1.5" is some service's library for that language.
    if (match[0].includes(" SDK") && /^(go|node|python|ruby|php|rust)$/.test(name)) continue;
    const at = match.indices?.[3]?.[0] ?? 0;
    const number = version + (/^\.x/i.exec(source.slice(at + version.length))?.[0] ?? "");
    // A number such as 18 stands in any old version of a page, so it takes the name to show when it was written.
    const isShort = !number.includes(".") && /^[\w .+>=]+$/.test(match[0]);
    const isCondition =
      CONDITION.test(before) ||
      (ASIDE.test(before) && after.startsWith(")") && !repeats(written, before)) ||
      QUALIFIES.test(after);
    if (isCondition) conditions.add(`${name} ${version}`);
    found.push({
      text: isShort ? match[0] : number,
      name: name === "java" ? version.replace(/^1\./, "") : version,
      runtime: name,
      offset: isShort ? match.index : at,
      isAlone,
      isLabelled,
      isCondition: conditions.has(`${name} ${version}`),
      form: isLeast ? undefined : "bare",
    });
  }
  return found;
}

/** "Node.js (Node 18+)" gives the version of what it has just named. */
function repeats(written: string, before: string): boolean {
  return plainName(/^\W*([\w.]+)\S* \($/.exec(before)?.[1] ?? "") === plainName(written);
}

function isWhole(words: string, paragraph: string): boolean {
  return paragraph.length < 200 && !/\w/.test(paragraph.replace(words, ""));
}

function badgesIn(source: string): Found<Facts>[] {
  if (!source.includes("/badge/")) return [];
  return [...source.matchAll(BADGE)].flatMap(({ 1: written = "", 2: name = "", indices }) =>
    name.includes(".") || !/^(python|ruby|php)/i.test(written)
      ? {
          text: name,
          name,
          offset: indices?.[2]?.[0],
          runtime: plainName(written),
          form: "badge" as const,
        }
      : [],
  );
}

function plainName(written: string): string {
  return written
    .toLowerCase()
    .replace(/(?<=node|vue|next|nuxt|react|express)\.?js$|(?<=go)lang$/, "")
    .replace(/^python3?-(?=\w)/, "")
    .replace(/rustc|msrv/, "rust")
    .replace(/^(cruby|mri)$/, "ruby")
    .replace(".net core", ".net")
    .replace("jdk", "java");
}
