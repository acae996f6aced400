import { memoize } from "../../../domain/collections.js";
import { folderOf } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import { shortHash } from "../../../repo/history.js";
import { dateLines } from "../../../repo/history/lines.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import { outlineOf } from "../read/anchors.js";
import { sectionAround } from "../read/blocks.js";
import { buildText, isOutputOf } from "../site/build.js";
import { letters } from "../site/slugs.js";
import type { Tree } from "../tree.js";
import { ownLicenceRemedy } from "./licences.js";
import { newNames } from "./new-names.js";
import { ownWordsOf } from "./own-words.js";

/** Gives each finding its one repair where there is one, and holds back those whose remedy would spoil a true sentence. */
export async function weighRemedies(
  candidates: readonly Candidate[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree, past, cache } = evidence;
  const open = candidates.filter(({ doubt }) => doubt === undefined);
  const places = new Map(
    open
      .filter(({ commit }) => !commit)
      .map((one) => [one, { path: one.claim.document.path, line: one.claim.line }]),
  );
  const [renamed, written] = await Promise.all([
    newNames(open, evidence),
    places.size > 0
      ? past.ask("When references were written", () => dateLines(past, [...places.values()]))
      : undefined,
  ]);
  const isGenerated = memoize(
    (path: string) =>
      cache.get("own words", path, (text) => ownWordsOf(text, path))?.isGenerated ||
      isOutputOf(buildText(tree), path),
  );
  return candidates.map((original) => {
    if (original.doubt !== undefined) return original;
    const now = renamed.get(original);
    const licence = ownLicenceRemedy(original, tree);
    if (licence) return withoutFix(original, licence);
    const named = now === undefined ? withItsSection(original, tree) : withNewName(original, now);
    const isOverwritten = named.replacement !== undefined && isGenerated(named.claim.document.path);
    const candidate = isOverwritten
      ? withoutFix(
          named,
          `${named.remedy} A script writes this file, so make the change in its source.`,
        )
      : isRetired(named)
        ? withoutFix(named, "It was archived. Name what took its place, or remove the mention.")
        : named;
    const { claim, successors = [], kind } = candidate;
    const line =
      (successors.length > 0 && tree.read(claim.document.path, [])?.split("\n")[claim.line - 1]) ||
      "";
    const words = new Set(line.replaceAll(claim.text, " ").match(/[\w:./-]*\w/g));
    // A table of old and new places, or "`a` is now `b`": the repair would make it say that b is now b.
    const namesBoth = successors.some((name) =>
      [...words].some((word) => word === name || (word.includes("/") && name.endsWith(`/${word}`))),
    );
    if (namesBoth && kind !== "broken-link")
      return { ...candidate, doubt: "the line also names what took its place" };
    if (kind === "stale-path" && isMoveTold(candidate, tree))
      return { ...candidate, doubt: "its section tells where it was moved to" };
    const place = places.get(original);
    const commit = place && written?.get(place);
    return commit
      ? {
          ...candidate,
          evidence: `${candidate.evidence} The line was written in ${shortHash(commit.hash)}.`,
        }
      : candidate;
  });
}

const MOVED_TO = /(\b(moved|renamed)\b.{0,40}\b(in)?to|[移迁][至到入])[\s`*[]*$/i;

/** A section that merely uses the new path too was only half brought up to date. */
function isMoveTold({ claim, successors: [now] = [] }: Candidate, tree: Tree): boolean {
  const page = tree.read(claim.document.path, []) ?? "";
  if (now === undefined || claim.inCommand || !page.includes(now)) return false;
  const { above, below } = sectionAround(page, claim.line);
  const parts = [...above, ...below].join(" ").split(now);
  return parts.slice(0, -1).some((before) => MOVED_TO.test(before.slice(-80)));
}

const ARCHIVE = /(^|\/)[._]?(archived?s?|attic|deprecated|obsolete)\//i;

/** A current page should not send its reader into an archive. */
function isRetired({ claim, successors = [] }: Candidate): boolean {
  const isKnown = ARCHIVE.test(claim.document.path) || ARCHIVE.test(claim.name);
  return !isKnown && successors.length > 0 && successors.every((path) => ARCHIVE.test(path));
}

/** A page that moved may have lost the section that a link means, often to a page beside it. */
function withItsSection(candidate: Candidate, tree: Tree): Candidate {
  const { kind, replacement, successors: [page = ""] = [] } = candidate;
  const anchor = /#(?!L\d)([\w-]+)$/.exec(replacement ?? "")?.[1];
  if (kind !== "broken-link" || anchor === undefined || !isPage(page)) return candidate;
  // Generators differ in what they make of punctuation, and number a repeated heading.
  const wanted = letters(anchor.replace(/[-_]\d$/, ""));
  const outlineAt = memoize((path: string) => outlineOf(tree.read(path, []) ?? "", path));
  const hasSection = (path: string): boolean => {
    const { headings, ids } = outlineAt(path);
    return [...headings.map(({ title }) => title), ...ids].some((one) =>
      letters(one).includes(wanted),
    );
  };
  const { additions, hints } = outlineAt(page);
  // A shortcode with a closing tag only wraps text that the page holds.
  const closed: string[] = tree.read(page, [])?.match(/(?<=\{\{[<%] *\/)[\w-]+/g) ?? [];
  const mayGain = additions.some(
    (one) => !closed.includes(/^\{\{[<%] *\/?([\w-]+)/.exec(one)?.[1] ?? ""),
  );
  if (hasSection(page) || mayGain || hints.map(letters).includes(wanted)) return candidate;
  const [home, other] = tree
    .filesIn(folderOf(page))
    .filter((one) => isPage(one) && hasSection(one));
  const hint = home !== undefined && other === undefined ? `, perhaps in \`${home}\`` : "";
  return withoutFix(
    candidate,
    `\`${page}\` has no heading for \`#${anchor}\`. Point the link at where that section is now${hint}.`,
  );
}

function withoutFix(candidate: Candidate, remedy: string): Candidate {
  return { ...candidate, remedy, replacement: undefined, alsoReplace: undefined };
}

function withNewName(candidate: Candidate, now: string): Candidate {
  const { text, name } = candidate.claim;
  const at = text.lastIndexOf(name);
  const replacement =
    at === -1 ? undefined : text.slice(0, at) + now + text.slice(at + name.length);
  const message = candidate.message
    .replace("was removed from", () => `was renamed to \`${now}\` in`)
    .replace(/ in (\w+|the working tree)\.$/, ", in $1.");
  return {
    ...candidate,
    message,
    remedy: `Change it to \`${replacement ?? now}\`.`,
    replacement,
    successors: [now],
  };
}
