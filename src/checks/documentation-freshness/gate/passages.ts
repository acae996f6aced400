import { folderOf } from "../../../domain/paths.js";
import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import { isProse } from "../documents.js";
import {
  headsNotice,
  isInFormerColumn,
  isInRecord,
  isUnderNotice,
  sentenceOf,
} from "../judge/wording.js";
import { resolveFrom, type Tree } from "../tree.js";

const NAMING = /\bnaming\b|\b(pascal|camel|snake|kebab)[-_ ]?case\b/i;
const PORTED = /\b[pP]orted(\s+\S+){0,2}\s+from\b|\bPorts `|\b(not|NOT)\s+ported\b/;
/** How far above a path a comment may say that the code was ported. */
const PORT_NOTE_LINES = 12;

/** Doubts a name or a path whose passage does not say that it is there today. */
export function weighPassage(candidate: Candidate, tree: Tree): Candidate {
  const { claim } = candidate;
  const page = tree.read(claim.document.path, []) ?? "";
  if (isInFormerColumn(claim, page))
    return { ...candidate, doubt: "its column lists former names" };
  const doubt = doubtAboutPassage(candidate, page);
  return doubt ? { ...candidate, doubt, doubtGroup: claim.document.path } : candidate;
}

function doubtAboutPassage({ claim, kind }: Candidate, page: string): string | undefined {
  if (isInRecord(claim)) return "its section is dated, planned or ticked off";
  if (isUnderNotice(claim) || headsNotice(claim, page))
    return "its section says that it is gone, or lives elsewhere";
  if (kind === "stale-identifier" && showsNaming(claim)) return "it shows how to name things";
  if (kind !== "stale-path") return undefined;
  const lines = page.split("\n", claim.line);
  if (!isProse(claim.document.format))
    return PORTED.test(lines.slice(-PORT_NOTE_LINES).join("\n"))
      ? "the comment tells where the code was ported from"
      : undefined;
  const isSketch =
    /[├└]/.test(lines.at(-1) ?? "") &&
    /^Example\b|\bExample$/.test(claim.setting().headings.at(-1) ?? "");
  return isSketch ? "its tree is given as an example" : undefined;
}

function showsNaming({ document, setting, inCommand }: Claim): boolean {
  if (inCommand || !isProse(document.format)) return false;
  const around = [document.path, ...setting().headings.slice(-2), sentenceOf(setting()).before];
  return around.some((text) => NAMING.test(text));
}

/** Doubts a broken link that no reader of the page meets. */
export function weighMarkup(candidate: Candidate, tree: Tree): Candidate {
  const { document, line, text } = candidate.claim;
  if (document.format !== "markdown") return candidate;
  const page = tree.read(document.path, []) ?? "";
  const written = page.split("\n", line).at(-1) ?? "";
  const label = /^ {0,3}(\[[^\]]+\]):/.exec(written)?.[1];
  const plain = (words: string): string => words.toLowerCase().replace(/[\s>]+/g, " ");
  if (label !== undefined && plain(page).split(plain(label)).length === 2)
    return { ...candidate, doubt: "no link on the page uses its definition" };
  // Markdown escapes a backslash in an address. HTML leaves it to the browser.
  const isReadAsSlash =
    text.includes("\\") &&
    written.includes(`="${text}"`) &&
    tree.has(resolveFrom(folderOf(document.path), text.replaceAll("\\", "/")) ?? "\0");
  return isReadAsSlash
    ? { ...candidate, doubt: "a browser reads its backslashes as slashes" }
    : candidate;
}
