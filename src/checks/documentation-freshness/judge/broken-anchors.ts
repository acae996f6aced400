import { memoize, memoizeWeakly } from "../../../domain/collections.js";
import { nearest } from "../../../domain/suggest.js";
import { isPage, isTemplate } from "../../../repo/document-kinds.js";
import { type Account, inCommit, showCommand } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { Outline } from "../read/anchors.js";
import { markdownBlocks } from "../read/blocks.js";
import { letters, type Renderer, slugsOf } from "../site/slugs.js";
import type { Tree } from "../tree.js";
import type { Address } from "./addresses.js";
import type { View } from "./anchor-views.js";
import type { LostHeading, SoughtAnchor } from "./lost-headings.js";
import { withLabel } from "./spelling.js";
import { isShownByForge } from "./web-addresses.js";
import { leadsToTheTop, wrapsImage } from "./wording.js";

const CHECKS_ANCHORS =
  /onBrokenAnchors: *["']throw|LinksValidator|^strict: *true[^]*^ +anchors: *warn|^ +anchors: *warn[^]*^strict: *true/m;
const MOST_CHOICES = 300;

export interface Broken extends SoughtAnchor, View {
  link: Address;
  wanted: string;
}

const slugsBy = memoizeWeakly(({ headings }: Outline) =>
  memoize((renderer: Renderer) => {
    const ids = headings.map(({ id }) => (renderer === "github" ? undefined : id));
    const titles = headings.map(({ title }, at) => ids[at] ?? title);
    return slugsOf(titles, renderer).map((slug, at) => ids[at] ?? slug);
  }),
);

export function slugsIn(outline: Outline, renderer: Renderer): string[] {
  return slugsBy(outline)(renderer);
}

function where({ link, page }: Broken): string {
  return page === link.claim.document.path ? "this file" : page;
}

function repair(
  { link: { claim, anchor } }: Broken,
  slug: string,
  relabel: (label: string) => string,
  tree: Tree,
): Pick<Account, "remedy" | "replacement" | "alsoReplace"> {
  const replacement = claim.text.replace(/#[^?]*/, () => `#${slug}`);
  const label = (text: string): string => (text === claim.text ? replacement : relabel(text));
  const why =
    slug.normalize() === anchor.toLowerCase().normalize()
      ? " It looks the same, but Unicode spells its letters with other code points."
      : "";
  return {
    remedy: `Change it to \`#${slug}\`.${why}`,
    ...withLabel(claim, replacement, label, tree),
  };
}

/** `<a href="#design-ada" title="Design">🎨</a>`, as in a table of contributors. */
function isTooltip({ setting, text }: Claim): boolean {
  const { prose, offset } = setting();
  const after = prose.slice(offset + text.length, offset + text.length + 100);
  const before = prose.slice(Math.max(offset - 20, 0), offset);
  return (
    /^" title="[^"]+">[^ -~]+</.test(after) ||
    (after.startsWith(' "') && /\[[^ -~]+\]\($/.test(before))
  );
}

export function neverThere(broken: Broken, tree: Tree): Account {
  const { link, page, now, wanted, renderer, inSite } = broken;
  const slugs = slugsIn(now, renderer);
  const github = slugsIn(now, "github");
  const alike = slugs.filter((slug, at) =>
    [slug, github[at] ?? ""].some((one) => letters(one) === letters(wanted)),
  );
  // Short words are all near each other: `init` is not a slip for `exit`.
  const near =
    slugs.length <= MOST_CHOICES && wanted.length > 5 ? nearest(wanted, slugs) : undefined;
  const remedy = `Link to a heading that ${where(broken)} has${near === undefined ? "" : `, perhaps \`#${near}\``}, or remove the link.`;
  const site = inSite ? tree.siteAround(page) : undefined;
  const isOpen =
    isTemplate(page) ||
    (inSite && now.additions.length > 0) ||
    (site?.generator === "sphinx" && !page.endsWith(".rst"));
  // A build sees only its own pages, and takes a web address for another site's.
  const isSeen =
    !link.claim.name.startsWith("http") && tree.publisherOf(link.claim.document.path) === site;
  const isChecked = site !== undefined && isSeen && CHECKS_ANCHORS.test(site.settings);
  const isUnmatchedHere = link.name === "" && alike.length === 0;
  // The forge shows the file that a README names as it is committed.
  const isForForge = isShownByForge(link.claim.document.path) && link.name.endsWith(".md");
  const doubt =
    (isUnmatchedHere && wrapsImage(link.claim) && "it only wraps an image") ||
    (isUnmatchedHere && isTooltip(link.claim) && "it only gives a symbol a tooltip") ||
    (isUnmatchedHere &&
      leadsToTheTop(link.claim) &&
      "it leads to the top, perhaps by an id of the page around it") ||
    (isOpen && alike.length === 0 && "the page may gain headings when it is built") ||
    (link.route?.routes.site.isImplied &&
      page !== link.path &&
      "the site is built elsewhere, and may show another page there") ||
    (/^\w+(\.[A-Za-z_]\w*)+$/.test(wanted) &&
      !isPage(wanted) &&
      alike.length === 0 &&
      "a generator may make it for an entry of the API") ||
    (isChecked && "the site's own build checks anchors");
  return {
    message: `No heading in ${where(broken)} has the anchor \`#${link.anchor}\`.`,
    evidence: `No heading or id in ${page} gives #${link.anchor}${renderer === "github" ? "" : ` in ${renderer}`}.`,
    ...(alike.length === 1
      ? repair(broken, alike[0] as string, (label) => label, tree)
      : { remedy }),
    crowd: !inSite && (alike.length === 1 || isForForge) ? undefined : `${page}#`,
    doubt: doubt || undefined,
  };
}

/** The heading is still in the text, but a fence above it makes it part of a code block. */
export function fencedIn(
  broken: Broken,
  tree: Tree,
): Pick<Account, "message" | "remedy"> | undefined {
  const { page, wanted, renderer, link } = broken;
  if (page.endsWith(".rst")) return undefined;
  const blocks = markdownBlocks(tree.read(page, []) ?? "", {
    indentedCode: false,
    nestedSamples: false,
  });
  for (const block of blocks) {
    // A sample in a named language has comments and headings of its own.
    if (block.kind !== "code" || block.language !== "") continue;
    const titles = block.text.split("\n").map((line) => /^#{2,6} +(.*)/.exec(line)?.[1] ?? "");
    const at = slugsOf(titles, renderer).indexOf(wanted);
    if (at === -1) continue;
    return {
      message: `The heading for \`#${link.anchor}\`, on line ${block.line + at} of ${where(broken)}, is inside a code block.`,
      remedy: `Pair the fences up: the one on line ${block.line - 1} opens a block. A block that holds fences needs a longer one.`,
    };
  }
  return undefined;
}

export function removed(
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
  // Generators differ in what they make of punctuation within a word.
  if (inSite && broken.isLoose && /\w[^\w\s-]\w/.test(renamedTo))
    return { ...account, message, remedy: "Use the anchor that the site gives that heading." };
  return { ...account, message, ...repair(broken, slug, relabel, tree) };
}
