import { memoize } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isMigrationGuide } from "../../../repo/document-kinds.js";
import { readRemote } from "../../../repo/head.js";
import { frontMatterOf } from "../read/blocks.js";
import type { Candidate } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import { formatOf } from "../documents.js";
import { type Address, addressReader, bareLinks, readLink } from "../judge/addresses.js";
import { type Broken, fencedIn, neverThere, removed, slugsIn } from "../judge/broken-anchors.js";
import { OWN_SLUGS, type View, viewsOf } from "../judge/anchor-views.js";
import { FormerNames } from "../judge/former-names.js";
import { lostHeadings } from "../judge/lost-headings.js";
import { type Outline, outlineOf } from "../read/anchors.js";
import { buildText } from "../site/build.js";
import { includersOf } from "../site/includes.js";
import { letters } from "../site/slugs.js";
import { readsLabels, type Site } from "../site/sites.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";

/** Anchors that a browser, a forge or a theme supplies, and those that are no anchor at all. */
const ALWAYS_THERE =
  /^(_?top|readme(-ov-file)?|l\d+(c\d+)?(-l?\d+(c\d+)?)?|fn.*\d+|(id)?\d+|__.*[^_]|tab\/.*|[/!:].*|.*=.*)$/;

/** The `#anchor` of a link is one that its page has, where the link is shown. */
export const anchor: ClaimKind = {
  isLink: true,
  read: {
    link: (address) => (address.includes("#") ? readLink(address) : []),
    prose: (prose, document) => (prose.includes("#") ? bareLinks(prose, document) : []),
  },
  async judge(claims, { tree, past, cache }) {
    const follow = await addressReader(tree);
    const former = new FormerNames(tree, past, (await readRemote(tree.repo))?.repository);
    const outlineAt = memoize((page: string) =>
      /^(markdown|rst)$/.test(formatOf(page) ?? "")
        ? cache.get("outline", page, (text) => outlineOf(text, page))
        : undefined,
    );
    const labelsOf = memoize(
      ({ folder }: Site) =>
        new Set(
          tree.files
            .filter((file) => isUnder(file, folder))
            .map(outlineAt)
            .flatMap((outline) => [...(outline?.ids ?? []), ...(outline?.hints ?? [])]),
        ),
    );
    // MyST looks for `#label` on every page.
    const isLabel = ({ name, claim }: Address, wanted: string): boolean => {
      const site = name === "" ? tree.siteAround(claim.document.path) : undefined;
      return readsLabels(site) && labelsOf(site).has(wanted);
    };
    const links = claims.flatMap((claim) => withFoldersPage(follow(claim), tree) ?? []);
    const viewOf = viewsOf(links, tree);
    const broken = links.flatMap((link): Broken | [] => {
      if (link.otherName && !former.isStated(link.otherName)) return [];
      const wanted = link.anchor.toLowerCase().replace(/^user-content-/, "");
      const now =
        link.page !== undefined && wanted && !ALWAYS_THERE.test(wanted) && outlineAt(link.page);
      if (!now) return [];
      const view = viewOf(link, now);
      const findIn = (outline: Outline): number | undefined => indexIn(outline, wanted, view);
      const key = encodeURIComponent([wanted, view.renderer, view.inSite, view.isLoose].join());
      const isIncluded = (): boolean => {
        const page = link.page as string;
        // A link within a part of a page counts from the whole.
        const wholes = link.name === "" && view.inSite ? includersOf(page, tree) : [];
        return [page, ...wholes]
          .flatMap((whole) => [whole, ...includedBy(whole, outlineAt(whole), tree)])
          .map(outlineAt)
          .some((outline) => outline !== undefined && findIn(outline) !== undefined);
      };
      return findIn(now) === undefined && !isLabel(link, wanted) && !isIncluded()
        ? { ...view, link, page: link.page as string, wanted, now, findIn, key }
        : [];
    });
    const lost = await lostHeadings(broken, past);
    return broken.map((one): Candidate => {
      const fenced = fencedIn(one, tree);
      const hidden = fenced && { ...fenced, replacement: undefined, alsoReplace: undefined };
      const [loss, neverTrue] = [lost.get(one), { ...neverThere(one, tree), ...hidden }];
      const account = loss
        ? { ...removed(one, loss, neverTrue, tree), ...hidden, neverTrue }
        : neverTrue;
      return {
        claim: one.link.claim,
        kind: "broken-anchor",
        subject: `anchor ${one.page}#${one.wanted}`,
        ...account,
        ...(one.inSite &&
          isWrittenBy(buildText(tree), one.wanted) && {
            doubt: "the site's build may add the heading",
          }),
        ...(isFromFrontMatter(one, tree) && {
          doubt: "the page's layout may make the heading from its front matter",
        }),
        ...(isNested(one) && { doubt: "a site may put the heading above into each anchor" }),
        ...(loss &&
          account.replacement === undefined &&
          isGuideToVersion(one.link.claim.document.path) && {
            doubt: "the guide to an earlier version links to what that version had",
          }),
        ...(mayBeShortened(one, tree) && { doubt: "the site makes anchors in a way of its own" }),
      };
    });
  },
};

/** A site shows a folder's index at its address, and the forge shows its README. */
function withFoldersPage(link: Address | undefined, tree: Tree): Address | undefined {
  if (link?.page === undefined || !tree.folders.has(link.page)) return link;
  const folder = link.page;
  const isInSite = link.prefix === undefined && tree.siteOf(link.claim.document.path) !== undefined;
  const forms = isInSite
    ? [".md", ".mdx", "/index.md", "/index.mdx", "/README.md"]
    : ["/README.md"];
  return { ...link, page: forms.map((form) => folder + form).find((page) => tree.has(page)) };
}

/** The pages that a generator puts into one. Each counts its paths from a folder of its own. */
function includedBy(page: string, outline: Outline | undefined, tree: Tree): string[] {
  return (outline?.additions.join(" ").match(/[\w./-]+\.(?:mdx?|rst)\b/g) ?? []).flatMap((name) => {
    const beside = resolveFrom(folderOf(page), name);
    return beside && tree.has(beside) ? beside : tree.endingIn(name.replace(/^[./]*\//, ""));
  });
}

function isGuideToVersion(path: string): boolean {
  return isMigrationGuide(path) && /\d/.test(nameOf(path));
}

/** `#further-reading`, on a page with a `further_reading:` field. */
function isFromFrontMatter({ page, wanted }: Broken, tree: Tree): boolean {
  const fields = frontMatterOf(tree.read(page, []) ?? "").match(/^[\w-]+(?=:)/gm) ?? [];
  return fields.some((field) => letters(field) === letters(wanted));
}

/** `#Options-port`, for "port" under "Options". No forge writes an anchor with capitals. */
function isNested({ link, now }: Broken): boolean {
  const [wanted, titles] = [
    letters(link.anchor.toLowerCase()),
    now.headings.map(({ title }) => letters(title.toLowerCase())),
  ];
  return (
    /[A-Z]/.test(link.anchor) &&
    titles.some(
      (above, at) =>
        above !== "" &&
        wanted.length > above.length &&
        wanted.startsWith(above) &&
        titles.includes(wanted.slice(above.length), at + 1),
    )
  );
}

/** A site's own function may leave a badge or a signature at the end of a heading out of its anchor. */
function mayBeShortened({ inSite, page, now, wanted }: Broken, tree: Tree): boolean {
  const start = letters(wanted.replace(/-\d$/, ""));
  return (
    inSite &&
    !wanted.startsWith("#") &&
    OWN_SLUGS.test(tree.siteAround(page)?.settings ?? "") &&
    now.headings.some(({ title }) => letters(title.replace(/[^\p{L}\p{N}\s_.-].*/u, "")) === start)
  );
}

/** Whether a script holds a heading with the anchor's words. */
function isWrittenBy(scripts: string, anchor: string): boolean {
  const words = anchor.match(/[a-z\d]+/g)?.join("\\W{1,3}");
  return (
    words !== undefined && new RegExp(`(## |<h[2-4]>|id=["'])${words}(?! ?\\w)`, "i").test(scripts)
  );
}

function indexIn(
  outline: Outline,
  wanted: string,
  { renderer, inSite, isLoose }: View,
): number | undefined {
  const slugs = slugsIn(outline, renderer);
  if (slugs.includes(wanted)) return slugs.indexOf(wanted);
  // An emoji leaves an invisible character in its anchor, which no writer could be told to type.
  const exact = slugs.findIndex((slug) => slug.replace(/\u200d|\ufe0f/g, "") === wanted);
  if (exact !== -1 || outline.ids.includes(wanted)) return exact;
  // No site's way of making anchors keeps the second sign of `##usage`.
  if (wanted.startsWith("#")) return undefined;
  const plain = letters(wanted);
  const isAlike = (slug: string): boolean => letters(slug) === plain;
  const alike = slugsIn(outline, "github").findIndex((slug, at) => {
    const { id, isOdd, title = "" } = outline.headings[at] ?? {};
    if (id !== undefined && renderer !== "github") return false;
    // Where a heading has markup, GitHub's treatment of the spaces around it has changed over time.
    const isSameButEnds =
      isOdd && !/^\W/.test(title) && slug.replace(/-+$/, "") === wanted.replace(/-+$/, "");
    const spellings = (): string[] => [
      slug,
      slug.replace(/[^ -~]/g, ""),
      title.replace(/:[a-z][\w+-]*:/g, ""),
    ];
    return isSameButEnds || ((isLoose || (inSite && isOdd)) && spellings().some(isAlike));
  });
  if (alike !== -1) return alike;
  // A tab has an anchor only where the site has its own way to make them, which may put the heading first.
  if (isLoose && outline.tabs?.some((tab) => letters(tab) && plain.endsWith(letters(tab))))
    return -1;
  const mayBeMade =
    (inSite || isLoose) &&
    [...outline.hints, ...outline.ids].some(
      (hint) => hint !== "" && (isAlike(hint) || isAlike(`param${hint}`)),
    );
  return mayBeMade ? -1 : undefined;
}
