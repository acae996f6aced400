import { groupBy, once, unique } from "../../../domain/collections.js";
import { nearest } from "../../../domain/suggest.js";
import { linesRemovedIn, linesRemovedSinceHead } from "../../../repo/removed-lines.js";
import { isTemplate } from "../../../repo/document-kinds.js";
import { formatOf } from "../documents.js";
import type { DocHistory } from "../doc-history.js";
import { anchorsOf, isAssembled } from "../read/anchors.js";
import { frontMatterOf } from "../read/blocks.js";
import { inCommit, showCommand, type Candidate } from "../candidate.js";
import type { Claim, ClaimKind, Evidence } from "../claim.js";
import { addressReader, readLink } from "../judge/addresses.js";

interface LinkedAnchor {
  claim: Claim;
  page: string;
  anchor: string;
}

/** The `#anchor` of a link is one that its page has. */
export const anchor: ClaimKind = {
  isLink: true,
  read: { link: (address) => (address.includes("#") ? readLink(address) : []) },
  async judge(claims, evidence) {
    const follow = await addressReader(evidence.tree);
    const links = claims.flatMap((claim) => {
      const { page, anchor } = follow(claim) ?? {};
      return page !== undefined && anchor ? { claim, page, anchor } : [];
    });
    return judgeAnchors(links, evidence);
  },
};

/** Anchors that a browser or a forge supplies, and those that are no anchor at all. */
const ALWAYS_THERE = /^(top|readme|l\d+(c\d+)?(-l?\d+(c\d+)?)?|fn.*\d+|[/!:].*|.*=.*)$/;

const MOST_CHOICES = 300;

/** Site generators differ in what they do with punctuation, and agree on the rest. */
function letters(anchor: string): string {
  return anchor.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "");
}

function wanted({ anchor }: LinkedAnchor): string {
  return anchor.toLowerCase().replace(/^user-content-/, "");
}

async function judgeAnchors(
  links: readonly LinkedAnchor[],
  { tree, past, cache }: Evidence,
): Promise<Candidate[]> {
  const broken = [...groupBy(links, ({ page }) => page)].flatMap(([page, group]) => {
    const outline = formatOf(page) === "markdown" && cache.get("anchors", page, outlineOf);
    if (!outline) return [];
    const inSite = tree.siteOf(page) !== undefined || outline.hasTitle;
    const anchors = new Set(outline.anchors);
    const byLetters = once(() => groupBy(anchors, letters));
    const isOpen = isTemplate(page) || (inSite && outline.isAssembled);
    return group.flatMap((link) => {
      const anchor = wanted(link);
      if (anchors.has(anchor) || ALWAYS_THERE.test(anchor)) return [];
      const similar = byLetters().get(letters(anchor))?.[0];
      if (inSite && similar !== undefined) return [];
      const near = anchors.size <= MOST_CHOICES ? nearest(anchor, [...anchors]) : undefined;
      return { link, remedy: remedyFor(similar, near), isOpen };
    });
  });
  const removed = await removedAnchors(unique(broken.map(({ link }) => link.page)), past);
  return broken.map(({ link, remedy, isOpen }) => {
    const { claim, page, anchor } = link;
    const commit = removed.get(`${page}#${wanted(link)}`);
    const where = page === claim.document.path ? "this file" : page;
    return {
      claim,
      kind: "broken-anchor",
      subject: `anchor ${page}#${wanted(link)}`,
      message: commit
        ? `The heading \`#${anchor}\` was removed from ${where} ${inCommit(commit)}.`
        : `No heading in ${where} has the anchor \`#${anchor}\`.`,
      remedy,
      evidence: `No heading or id in ${page} gives #${anchor}.${commit ? ` See ${showCommand(commit)}.` : ""}`,
      doubt: isOpen && !commit ? "the page may gain headings when it is built" : undefined,
    };
  });
}

function outlineOf(text: string): { anchors: string[]; hasTitle: boolean; isAssembled: boolean } {
  const hasTitle = /^title:/m.test(frontMatterOf(text));
  return { anchors: [...anchorsOf(text)], hasTitle, isAssembled: isAssembled(text) };
}

function remedyFor(similar: string | undefined, near: string | undefined): string {
  if (similar !== undefined) return `Change it to \`#${similar}\`.`;
  const hint = near === undefined ? "" : `, perhaps \`#${near}\``;
  return `Link to a heading that exists${hint}, or remove the link.`;
}

/** The commit that last took each `page#anchor` away. */
async function removedAnchors(
  pages: readonly string[],
  past: DocHistory,
): Promise<Map<string, string>> {
  const removed = new Map<string, string>();
  if (pages.length === 0) return removed;
  const search = {
    // Git tries every pathspec on every path, and a command line has only so much room.
    pathspecs: pages.length > 200 ? ["*.md", "*.mdx"] : pages.map((page) => `:(literal)${page}`),
    signal: past.signal,
    onLine(line: string, page: string, commit: string): void {
      if (!/^#|\b(id|name)=/.test(line)) return;
      for (const anchor of anchorsOf(line)) {
        if (!removed.has(`${page}#${anchor}`)) removed.set(`${page}#${anchor}`, commit);
      }
    },
  };
  await past.ask("Removed headings", async () => {
    await linesRemovedSinceHead(past.repo, search);
    await linesRemovedIn(past.repo, "HEAD", search);
  });
  return removed;
}
