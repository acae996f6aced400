import { isFragment } from "../../../repo/document-kinds.js";
import { groupBy, memoize, once, unique } from "../../../domain/collections.js";
import { folderOf, joined } from "../../../domain/paths.js";
import { isInstructions } from "../../../repo/document-kinds.js";
import type { Account } from "../candidate.js";
import type { Removals } from "../doc-history.js";
import { routeOf, type Routes } from "../site/routes.js";
import type { Site } from "../site/sites.js";
import type { Tree } from "../tree.js";
import { type Address, isPlaceholder } from "./addresses.js";
import type { MissingPath } from "./path-facts.js";
import { readdressed, type Repair } from "./spelling.js";

/** How many of a section's addresses must have a file, and what share of them, to show that all do. */
const BY_FILE = { count: 5, share: 0.8 };

/**
 * Finds a route whose page was removed, or that no page has where the site makes one address for each file.
 * `all` are the links that were read, which show that of a site whose settings do not.
 */
export function missedPages(
  all: readonly Address[],
  removals: Removals,
  tree: Tree,
): (address: Address) => MissingPath | undefined {
  const removedPages = memoize((routes: Routes) =>
    routes.byRoute([...removals.files.keys()].filter((file) => !tree.has(file))),
  );
  // The pages at the top of a site are one section.
  const sectionOf = ({ route, name }: Address): string | undefined =>
    route?.isAbsolute
      ? `${route.routes.site.folder} ${folderOf(routeOf(name)).split("/")[0]}`
      : undefined;
  const sections = once(() => groupBy(all, sectionOf));
  const isShownByFile = memoize((section: string) => {
    const links = sections().get(section) ?? [];
    const count = (some: Address[]): number => unique(some.map(({ name }) => routeOf(name))).length;
    const found = count(links.filter(({ page }) => page !== undefined));
    return found >= BY_FILE.count && found >= count(links) * BY_FILE.share;
  });

  return (address) => {
    const { claim, base, name, route } = address;
    if (!route) return undefined;
    const { routes, addresses, isAbsolute } = route;
    const forms = addresses.flatMap((one) => routes.formsOf(one)).filter(Boolean);
    const path = forms.map((form) => removedPages(routes).get(form)).find(Boolean);
    const section = sectionOf(address);
    const isShown = section !== undefined && !routes.checksLinks() && isShownByFile(section);
    // MyST takes a word for a label, and a fragment's links count from the page that includes it.
    const isPlaced =
      isAbsolute || (routes.site.generator !== "sphinx" && !isFragment(claim.document.path));
    const repair = isAbsolute ? withoutLanguage(address, routes, tree) : {};
    const isInside = claim.name.startsWith("/") && holdsAll(routes.site, name);
    const isMistake =
      isPlaced &&
      !isInstructions(claim.document.path) &&
      !isPlaceholder(name) &&
      (isShown || routes.isByFile(name)) &&
      (isInside ||
        repair.replacement !== undefined ||
        addresses.some((one) => routes.hasNeighbours(one, isShown) || routes.hasNamesake(one)));
    if ((path === undefined && !isMistake) || addresses.some((one) => routes.mayServe(one)))
      return undefined;
    const isUnknown = routes.site.isImplied && !isShown;
    const neverTrue: Account = {
      message: `The link to \`${claim.text}\` leads to no page of the site.`,
      remedy: repair.replacement
        ? `Change it to \`${repair.replacement}\`.`
        : "Point it at a page that the site has, or remove the link.",
      ...repair,
      evidence: `No file under ${routes.site.roots[0] || "the root"} has the address ${name}, and nothing redirects it.`,
      doubt: isUnknown ? "the site is built elsewhere, and may have other pages" : undefined,
    };
    if (path === undefined || repair.replacement)
      return { claim, link: address, path: address.path, base, neverTrue };
    return {
      claim,
      link: { ...address, path },
      path,
      base,
      commit: removals.files.get(path),
      doubt:
        routes.site.isImplied && isAbsolute && !tree.has(folderOf(path))
          ? "its whole section left, and the site may show that from elsewhere"
          : undefined,
      neverTrue,
    };
  };
}

/** Mintlify keeps a leading slash inside the site, wherever that is hosted. Only an API's pages have no files. */
function holdsAll({ generator, settings }: Site, route: string): boolean {
  const mayBeApi =
    /\b(open|async)api\b/.test(settings) &&
    new RegExp(`"directory": *"/?${routeOf(route).replace(/\W.*/, "")}`).test(settings);
  return generator === "mintlify" && !mayBeApi;
}

/** `/en/start` for `/start`, where English is the language without a prefix. */
function withoutLanguage({ claim, name }: Address, routes: Routes, tree: Tree): Repair {
  const works = name.startsWith("/en/") && routes.pageAt(name.slice("/en".length)) !== undefined;
  return works ? readdressed(claim, claim.text.replace("/en/", "/"), tree) : {};
}

/** An image or a download that the site served from its top, until it was removed. */
export function removedAsset(
  link: Address,
  removals: Removals,
  tree: Tree,
): MissingPath | undefined {
  const { claim, name } = link;
  const site = name.startsWith("/") ? tree.publisherOf(claim.document.path) : undefined;
  if (!site) return undefined;
  const bases = [site.folder, ...site.roots].flatMap((root) =>
    ["public", "static", "."].map((folder) => joined(root, folder)),
  );
  const base = bases.find((one) => removals.files.has(joined(one, link.path)));
  if (base === undefined || tree.endingIn(link.path).length > 0) return undefined;
  const path = joined(base, link.path);
  return { claim, link: { ...link, base, path }, path, base, commit: removals.files.get(path) };
}
