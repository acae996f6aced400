import { groupBy, once } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isPage, isRootReadme } from "../../../repo/document-kinds.js";
import { isAgentFile } from "../judge/bases.js";
import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import { mayNotExistYet } from "../judge/wording.js";
import { buildText } from "../site/build.js";
import { resolveFrom, type Tree } from "../tree.js";

/** How many different things make a crowd: in one absent folder, in one page's anchors, in one document, and in one area of several documents. */
const CROWD = { target: 3, anchors: 5, document: 8, area: 8, documents: 3 };
const FORGE_FILE = /^https?:\/\/(raw\.githubusercontent\.com|.+\/(blob|tree|raw))\//;

/** A claim that never was true is a finding as a lone mistake. Many together are read in some way that we cannot see. */
export function weighNeverTrue(
  candidates: readonly Candidate[],
  claims: readonly Claim[],
  tree: Tree,
): Candidate[] {
  const never = candidates.filter(
    ({ commit, doubtGroup }) => commit === undefined && doubtGroup === undefined,
  );
  // No build makes a file on the forge, or an anchor that starts with a second `#`.
  const mayBeMisread = never.filter(({ kind, claim }) =>
    kind === "broken-link" ? !FORGE_FILE.test(claim.name) : !claim.name.includes("##"),
  );
  const links = mayBeMisread.filter(isLink);
  const verdicts = new Map<Candidate, Pick<Candidate, "doubt" | "doubtGroup">>();
  const doubtCrowds = (
    members: readonly Candidate[],
    keyOf: (one: Candidate) => string | undefined,
    isCrowd: (group: Candidate[], key: string) => boolean,
    why: (key: string) => string,
  ): void => {
    for (const [key, group] of groupBy(members, keyOf)) {
      if (key === undefined || !isCrowd(group, key)) continue;
      const verdict = { doubt: why(key), doubtGroup: key };
      for (const one of group) if (!verdicts.has(one)) verdicts.set(one, verdict);
    }
  };
  const pathOf = ({ claim }: Candidate): string => claim.document.path;
  // Without a site, the README is read on the forge, where only what is committed can be reached.
  const isPlainlyDead = (one: Candidate): boolean =>
    one.kind === "broken-link" &&
    isRootReadme(pathOf(one)) &&
    tree.sites.length === 0 &&
    !(one.crowd && buildText(tree).includes(one.crowd));
  const hasNamesake = ({ subject }: Candidate): boolean =>
    tree.endingIn(nameOf(subject.slice("path ".length))).length === 1;
  const mentions = once(() => claims.filter(({ name }) => isPage(name.replace(/#.*/, ""))));
  /** How many pages of this repository are reached from the documents whose paths start so. */
  const pagesReached = (start: string): number => {
    const places = mentions()
      .filter(({ document }) => document.path.startsWith(start))
      .map(({ document, name }) => resolveFrom(folderOf(document.path), name.replace(/#.*/, "")));
    return new Set(places.filter((place) => place !== undefined && tree.has(place))).size;
  };
  const things = (group: Candidate[]): number => new Set(group.map(({ subject }) => subject)).size;
  const areaOf = (one: Candidate): string | undefined => /^[^/]+\//.exec(pathOf(one))?.[0];

  // A web address leads to the same place whatever a build does.
  const relative = links.filter(
    (one) =>
      one.kind === "broken-link" &&
      !one.claim.name.startsWith("http") &&
      !isBeyondBuilds(one, tree),
  );
  // Where most of them name a page in another folder, pages are found by name, and one or two others are mistakes. More may be built.
  const unexplained = new Set(
    [...groupBy(relative, areaOf).values()].flatMap((group) => {
      const pages = group.filter(({ subject }) => /^path .*\.md$/.test(subject));
      const nowhere = pages.filter(({ subject }) => tree.endingIn(nameOf(subject)).length === 0);
      return things(nowhere) < CROWD.target && things(nowhere) * 3 <= things(pages) ? nowhere : [];
    }),
  );
  doubtCrowds(
    relative,
    areaOf,
    (group, area) =>
      things(group) >= CROWD.area &&
      new Set(group.map(pathOf)).size >= CROWD.documents &&
      // Where nothing builds the pages and most links work, the rest are mistakes.
      (group.some((one) => tree.siteOf(pathOf(one)) !== undefined) ||
        pagesReached(area) < things(group) * 2),
    (area) =>
      `many links in ${area} never worked in the repository, so a build may make or move their pages`,
  );
  for (const one of unexplained) verdicts.delete(one);
  doubtCrowds(
    links.filter(
      (one) =>
        (one.replacement === undefined || tree.siteOf(pathOf(one)) !== undefined) &&
        !isPlainlyDead(one),
    ),
    ({ crowd }) => crowd,
    (group) => things(group) >= (group[0]?.kind === "broken-anchor" ? CROWD.anchors : CROWD.target),
    (target) =>
      `several links into ${target.replace(/#$/, "")} never worked, so a build may make what they lead to`,
  );
  // A link that reaches its page and misses the heading means this project.
  const reachesPage = ({ kind, claim }: Candidate): boolean =>
    kind === "broken-anchor" && !claim.name.startsWith("#");
  doubtCrowds(
    mayBeMisread.filter(
      (one) => one.replacement === undefined && !verdicts.has(one) && !reachesPage(one),
    ),
    pathOf,
    (group, path) => {
      const pages = group.filter(
        (one) => /^path .*\.mdx?$/.test(one.subject) && !isPlainlyDead(one) && !hasNamesake(one),
      );
      const others = group.filter((one) => !isLink(one));
      return (
        things(group) >= CROWD.document ||
        (things(pages) >= CROWD.target && things(pages) > pagesReached(path)) ||
        things(others) > CROWD.target
      );
    },
    () => "much of what the document names never existed, so it may be about another project",
  );
  const open = new Set(never);
  return candidates.map((one) =>
    open.has(one)
      ? { ...one, ...(verdicts.get(one) ?? { doubt: one.doubt ?? doubtAboutLone(one) }) }
      : one,
  );
}

/** Mintlify runs no build of the project's, and no build supplies the start of an address or takes a step out of it. */
function isBeyondBuilds(
  { claim: { name, document }, replacement }: Candidate,
  tree: Tree,
): boolean {
  return name.startsWith("/")
    ? replacement?.startsWith("/") === true ||
        tree.publisherOf(document.path)?.generator === "mintlify"
    : /^(https|mailto):/.test(replacement ?? "");
}

function isLink({ kind }: Candidate): boolean {
  return kind === "broken-link" || kind === "broken-anchor";
}

function doubtAboutLone(candidate: Candidate): string | undefined {
  const { claim, kind, replacement, isOwnName } = candidate;
  // The manifest or the project's namespace shows that it is false, whatever it once held.
  if (/^stale-(version|identifier|dependency|script|path)$/.test(kind) && isOwnName)
    return undefined;
  // Coding agents invent names, and then other agents act on them.
  if (!isLink(candidate) && replacement === undefined && !isAgentFile(claim.document.path))
    return "nothing shows that it ever existed here";
  return replacement === undefined && mayNotExistYet(claim, isLink(candidate))
    ? "it is optional, or yet to be made"
    : undefined;
}
