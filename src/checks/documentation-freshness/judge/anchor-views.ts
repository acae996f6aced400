import { groupBy, once } from "../../../domain/collections.js";
import type { Outline } from "../read/anchors.js";
import { isKnown, type Renderer } from "../site/slugs.js";
import type { Tree } from "../tree.js";
import type { Address } from "./addresses.js";

export const OWN_SLUGS = /slugif|rehype-?slug|rehype\w*HeadingIds?|INHERIT|separator: *["']?_/i;
/** How many links that work only in a site show that one is built from their folder. */
const LEAST_ROUTES = 3;

/** How a link's anchor is made from a heading. */
export interface View {
  renderer: Renderer;
  /** The page is in a site, so a generator may add to it. */
  inSite: boolean;
  /** The site's way is not known, so any spelling with the right letters passes. */
  isLoose: boolean;
}

/** `all` are the links with anchors, which show a site that no settings do. */
export function viewsOf(
  all: readonly Address[],
  tree: Tree,
): (link: Address, outline: Outline) => View {
  // The forge adds no extension.
  const isForSite = ({ page, path }: Address): boolean =>
    page !== undefined && page !== path && !page.endsWith("README.md");
  const areaOf = ({ page = "" }: Address): string | undefined => /^[^/]+\//.exec(page)?.[0];
  const routes = once(() => groupBy(all.filter(isForSite), areaOf));
  const isAmongRoutes = (link: Address): boolean =>
    link.prefix === undefined && (routes().get(areaOf(link))?.length ?? 0) >= LEAST_ROUTES;

  return (link, outline) => {
    const { claim, page = "", route, prefix } = link;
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
    )
      return { renderer: site.generator, inSite, isLoose: false };
    const isInExDoc =
      page.includes("/") && tree.has("mix.exs") && !!tree.read("mix.exs", [])?.includes(page);
    const isLoose =
      inSite || isInExDoc || page.endsWith(".rst") || isForSite(link) || isAmongRoutes(link);
    return { renderer: "github", inSite, isLoose };
  };
}
