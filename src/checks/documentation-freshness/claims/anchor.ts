import { memoize } from "../../../domain/collections.js";
import { nearest } from "../../../domain/suggest.js";
import { isTemplate } from "../../../repo/document-kinds.js";
import { type Account, type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import { formatOf } from "../documents.js";
import { type Address, addressReader, readLink } from "../judge/addresses.js";
import { type LostHeading, lostHeadings, type SoughtAnchor } from "../judge/lost-headings.js";
import { withLabel } from "../judge/spelling.js";
import { type Outline, outlineOf } from "../read/anchors.js";
import { isKnown, letters, type Renderer, slugsOf } from "../site/slugs.js";
import type { Tree } from "../tree.js";

/** Anchors that a browser, a forge or a theme supplies, and those that are no anchor at all. */
const ALWAYS_THERE =
  /^(_?top|readme(-ov-file)?|l\d+(c\d+)?(-l?\d+(c\d+)?)?|fn.*\d+|id\d+|__.*|[/!:].*|.*=.*)$/;
const OWN_SLUGS = /slugif|rehype-?slug|INHERIT|separator: *["']?_/i;
const CHECKS_ANCHORS = /onBrokenAnchors: *["']throw|^ +anchors: *warn|LinksValidator/m;
const MOST_CHOICES = 300;

/** How a link's anchor is made from a heading. */
interface View {
  renderer: Renderer;
  /** The page is in a site, so a generator may add to it. */
  inSite: boolean;
  /** The site's way is not known, so any spelling with the right letters passes. */
  isLoose: boolean;
}

interface Broken extends SoughtAnchor, View {
  link: Address;
  wanted: string;
}

/** The `#anchor` of a link is one that its page has, where the link is shown. */
export const anchor: ClaimKind = {
  isLink: true,
  read: { link: (address) => (address.includes("#") ? readLink(address) : []) },
  async judge(claims, { tree, past, cache }) {
    const follow = await addressReader(tree);
    const outlineAt = memoize((page: string) =>
      /^(markdown|rst)$/.test(formatOf(page) ?? "")
        ? cache.get("outline", page, (text) => outlineOf(text, page))
        : undefined,
    );
    const broken = claims.flatMap((claim): Broken | [] => {
      const link = follow(claim);
      const wanted = link?.anchor.toLowerCase().replace(/^user-content-/, "");
      const now =
        link?.page !== undefined && wanted && !ALWAYS_THERE.test(wanted) && outlineAt(link.page);
      if (!now) return [];
      const view = viewOf(link, now, tree);
      const findIn = (outline: Outline): number | undefined => indexIn(outline, wanted, view);
      const key = encodeURIComponent([wanted, ...Object.values(view)].join());
      return findIn(now) === undefined
        ? { ...view, link, page: link.page as string, wanted, now, findIn, key }
        : [];
    });
    const lost = await lostHeadings(broken, past);
    return broken.map((one): Candidate => {
      const [loss, neverTrue] = [lost.get(one), neverThere(one, tree)];
      const account = loss ? { ...removed(one, loss, neverTrue, tree), neverTrue } : neverTrue;
      return {
        claim: one.link.claim,
        kind: "broken-anchor",
        subject: `anchor ${one.page}#${one.wanted}`,
        ...account,
      };
    });
  },
};

function viewOf({ claim, page = "", route, prefix }: Address, outline: Outline, tree: Tree): View {
  const inSite = prefix === undefined && (tree.siteOf(page) !== undefined || outline.hasTitle);
  const site = tree.publisherOf(page);
  const isShownThere =
    site !== undefined && (route !== undefined || tree.publisherOf(claim.document.path) === site);
  // MyST resolves a link to a Markdown file by GitHub's anchors, and then publishes others.
  const isMyst = site?.generator === "sphinx" && !page.endsWith(".rst");
  if (
    inSite &&
    isShownThere &&
    isKnown(site.generator) &&
    !OWN_SLUGS.test(site.settings) &&
    !isMyst
  ) {
    return { renderer: site.generator, inSite, isLoose: false };
  }
  return { renderer: "github", inSite, isLoose: inSite || page.endsWith(".rst") };
}

const slugCache = new WeakMap<Outline, (renderer: Renderer) => string[]>();

function slugsIn(outline: Outline, renderer: Renderer): string[] {
  const slugs =
    slugCache.get(outline) ??
    memoize((one: Renderer) =>
      slugsOf(
        outline.headings.map(({ title }) => title),
        one,
      ),
    );
  slugCache.set(outline, slugs);
  return slugs(renderer);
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
  const plain = letters(wanted);
  const isAlike = (slug: string): boolean => letters(slug) === plain;
  const alike = slugsIn(outline, "github").findIndex((slug, at) => {
    const { isOdd, title = "" } = outline.headings[at] ?? {};
    // Where a heading has markup, GitHub's treatment of the spaces around it has changed over time.
    const isSameButEnds =
      isOdd && !/^\W/.test(title) && slug.replace(/-+$/, "") === wanted.replace(/-+$/, "");
    return (
      isSameButEnds ||
      ((isLoose || (inSite && isOdd)) && (isAlike(slug) || isAlike(slug.replace(/[^ -~]/g, ""))))
    );
  });
  if (alike !== -1) return alike;
  const mayBeMade =
    (inSite || isLoose) &&
    [...outline.hints, ...outline.ids].some(
      (hint) => hint !== "" && (isAlike(hint) || isAlike(`param${hint}`)),
    );
  return mayBeMade ? -1 : undefined;
}

function where({ link, page }: Broken): string {
  return page === link.claim.document.path ? "this file" : page;
}

function repair(
  { link: { claim } }: Broken,
  slug: string,
  relabel: (label: string) => string,
  tree: Tree,
): Pick<Account, "remedy" | "replacement" | "alsoReplace"> {
  const replacement = claim.text.replace(/#[^?]*/, () => `#${slug}`);
  const label = (text: string): string => (text === claim.text ? replacement : relabel(text));
  return { remedy: `Change it to \`#${slug}\`.`, ...withLabel(claim, replacement, label, tree) };
}

function neverThere(broken: Broken, tree: Tree): Account {
  const { link, page, now, wanted, renderer, inSite } = broken;
  const slugs = slugsIn(now, renderer);
  const github = slugsIn(now, "github");
  const alike = slugs.filter((slug, at) =>
    [slug, github[at] ?? ""].some((one) => letters(one) === letters(wanted)),
  );
  const near = slugs.length <= MOST_CHOICES ? nearest(wanted, slugs) : undefined;
  const remedy = `Link to a heading that ${where(broken)} has${near === undefined ? "" : `, perhaps \`#${near}\``}, or remove the link.`;
  const site = inSite ? tree.siteAround(page) : undefined;
  const isOpen =
    isTemplate(page) ||
    (inSite && now.additions.length > 0) ||
    (site?.generator === "sphinx" && !page.endsWith(".rst"));
  const isChecked = site !== undefined && CHECKS_ANCHORS.test(site.settings);
  return {
    message: `No heading in ${where(broken)} has the anchor \`#${link.anchor}\`.`,
    evidence: `No heading or id in ${page} gives #${link.anchor}${renderer === "github" ? "" : ` in ${renderer}`}.`,
    ...(alike.length === 1
      ? repair(broken, alike[0] as string, (label) => label, tree)
      : { remedy }),
    crowd: alike.length === 1 && !inSite ? undefined : `${page}#`,
    doubt:
      isOpen && alike.length === 0
        ? "the page may gain headings when it is built"
        : isChecked
          ? "the site's own build checks anchors"
          : undefined,
  };
}

function removed(
  broken: Broken,
  { commit, title, renamedTo, mayBeIncluded }: LostHeading,
  otherwise: Account,
  tree: Tree,
): Account {
  const { link, page, now, renderer, inSite } = broken;
  const slug = slugsIn(now, renderer)[
    now.headings.findIndex((heading) => heading.title === renamedTo)
  ];
  const evidence = `${otherwise.evidence} See ${showCommand(commit)}.`;
  const doubt =
    inSite && mayBeIncluded
      ? "the heading may now come from something that the page includes"
      : undefined;
  const account = {
    evidence,
    commit,
    doubt,
    cause: `the headings of ${page} were changed ${inCommit(commit)}`,
  };
  if (slug === undefined || renamedTo === undefined) {
    const { remedy, replacement, alsoReplace } = otherwise;
    const message = `The heading \`#${link.anchor}\` was removed from ${where(broken)} ${inCommit(commit)}.`;
    return { ...account, message, remedy, replacement, alsoReplace };
  }
  const isPlain = !/[[\]*_`<|]/.test(renamedTo);
  const relabel = (label: string): string =>
    isPlain && letters(label) === letters(title ?? "") ? renamedTo : label;
  const message = `The heading \`#${link.anchor}\` of ${where(broken)} was renamed to "${renamedTo}" ${inCommit(commit)}.`;
  return { ...account, message, ...repair(broken, slug, relabel, tree) };
}
