import { folderOf } from "../../../domain/paths.js";
import { isImage } from "../../../repo/document-kinds.js";
import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import { isProse } from "../documents.js";
import {
  DATE,
  headsNotice,
  isInRecord,
  isUnderNotice,
  sentenceOf,
  wrapsImage,
} from "../judge/wording.js";
import { resolveFrom, type Tree } from "../tree.js";

const NAMING = /(?<![a-z])naming(?![a-z])|\b(pascal|camel|snake|kebab)[-_ ]?case\b/i;
const PORTED = /\b[pP]orted(\s+\S+){0,2}\s+from\b|\bPorts `|\b(not|NOT)\s+ported\b/;
/** How far above a path a comment may say that the code was ported. */
const PORT_NOTE_LINES = 12;
const FORMER_COLUMN =
  /^\W*(deprecated|removed|old|legacy|former|previous(ly)?|before|was)( (name|path|location|file|variable|option|flag|key|command|setting|API)s?)?( \(.*\))?\W*$|\bused to (be|run|use|call|write)\b/i;
const REST_IS_OLD =
  /^[>\s*_]*(?:\w+[:*]+ )?(?:everything below|the (?:rest|remainder) of this (?:document|page|file|guide))\b.{0,160}\b(?:historical (?:context|reference|purposes|record)|(?:is|are) (?:now )?(?:outdated|out of date|obsolete|superseded)|(?:documents|describes) the (?:retired|old|legacy|former))\b/im;
const NEWS = /\b(news|updates|announcements)\b|新闻|动态/i;
const DATED_ITEM = new RegExp(String.raw`^\W{0,9}(${DATE}|20\d\d[./年]\d)`);
const OPENS_BOTS_BLOCK = /<!--.*\b(start|begin)\b.*\b(do not|don't)\b.*\b(edit|modify)\b/i;
const IN_NEWS = "it is in a dated item of news";

/** Doubts a name or a path whose passage does not say that it is there today. */
export function weighPassage(candidate: Candidate, tree: Tree): Candidate {
  const { claim } = candidate;
  const page = tree.read(claim.document.path, []) ?? "";
  const lines = page.split("\n", claim.line);
  if (isInFormerColumn(claim, lines))
    return { ...candidate, doubt: "its column lists former names" };
  const doubt = doubtAboutPassage(candidate, page, lines);
  return doubt ? { ...candidate, doubt, doubtGroup: claim.document.path } : candidate;
}

function doubtAboutPassage(
  { claim, kind }: Candidate,
  page: string,
  lines: readonly string[],
): string | undefined {
  if (isInRecord(claim)) return "its section is dated, planned or ticked off";
  if (isInNews(claim)) return IN_NEWS;
  if (isUnderNotice(claim) || headsNotice(claim, page))
    return "its section says that it is gone, or lives elsewhere";
  if (REST_IS_OLD.test(lines.join("\n")))
    return "a notice above says that the rest of the page is out of date";
  if (/^stale-(identifier|path)$/.test(kind) && showsNaming(claim))
    return "it shows how to name things";
  if (kind !== "stale-path") return undefined;
  if (!isProse(claim.document.format))
    return PORTED.test(lines.slice(-PORT_NOTE_LINES).join("\n"))
      ? "the comment tells where the code was ported from"
      : undefined;
  const isSketch =
    /[├└]/.test(lines.at(-1) ?? "") &&
    /^Example\b|\bExample$/.test(claim.setting().headings.at(-1) ?? "");
  return isSketch ? "its tree is given as an example" : undefined;
}

function isInNews({ setting }: Claim): boolean {
  const { prose, headings } = setting();
  return DATED_ITEM.test(prose) && headings.some((heading) => NEWS.test(heading));
}

function showsNaming({ document, setting, inCommand }: Claim): boolean {
  if (inCommand || !isProse(document.format)) return false;
  const around = [document.path, ...setting().headings.slice(-2), sentenceOf(setting()).before];
  return around.some((text) => NAMING.test(text));
}

/** Doubts a broken link that no reader of the page meets, or that is part of a record. */
export function weighMarkup(candidate: Candidate, tree: Tree): Candidate {
  const { document, line, text } = candidate.claim;
  if (document.format !== "markdown") return candidate;
  // A repair takes nothing from the record, and a broken image shows without a click.
  if (candidate.replacement === undefined && !isImage(text) && isInNews(candidate.claim))
    return { ...candidate, doubt: IN_NEWS };
  const page = tree.read(document.path, []) ?? "";
  const lines = page.split("\n", line);
  const written = lines.at(-1) ?? "";
  // A table of contents is fixed by running its tool again. A badge comes back as it was.
  const comment = lines.findLast((one) => /<!--(?! prettier| markdownlint)/.test(one)) ?? "";
  if (OPENS_BOTS_BLOCK.test(comment.slice(0, 300)) && wrapsImage(candidate.claim))
    return { ...candidate, doubt: "a tool writes its block, and would undo a fix" };
  // MyST fills an empty link with the title of its target.
  const isEmpty = written.replaceAll("![", "!").includes(`[](${text})`);
  if (isEmpty && tree.publisherOf(document.path)?.generator !== "sphinx")
    return { ...candidate, doubt: "its link has no text, so no reader sees it" };
  const label = /^ {0,3}(\[[^\]]+\]):/.exec(written)?.[1];
  const plain = (words: string): string => words.toLowerCase().replace(/[\s>]+/g, " ");
  if (label !== undefined && plain(page).split(plain(label)).length === 2)
    return { ...candidate, doubt: "no link on the page uses its definition" };
  const isQuotedSample =
    written.startsWith(">") &&
    candidate.commit === undefined &&
    /^Examples?$/i.test(candidate.claim.setting().headings.at(-1) ?? "");
  if (isQuotedSample) return { ...candidate, doubt: "it is quoted as an example" };
  // Markdown escapes a backslash in an address. HTML leaves it to the browser.
  const isReadAsSlash =
    text.includes("\\") &&
    written.includes(`="${text}"`) &&
    tree.has(resolveFrom(folderOf(document.path), text.replaceAll("\\", "/")) ?? "\0");
  return isReadAsSlash
    ? { ...candidate, doubt: "a browser reads its backslashes as slashes" }
    : candidate;
}

/** Whether it stands in a table's column of former names. `lines` end with its own. */
function isInFormerColumn({ text }: Claim, lines: readonly string[]): boolean {
  const cellsOf = (row = ""): string[] => row.split(/(?<!\\)\|/);
  const column = cellsOf(lines.at(-1)).findIndex((cell) => cell.includes(text));
  const header = lines[lines.findLastIndex((row) => !/^\s*\|/.test(row)) + 1];
  return FORMER_COLUMN.test(cellsOf(header)[column] ?? "");
}
