import { memoize, once, unique } from "../../../domain/collections.js";
import { folderOf } from "../../../domain/paths.js";
import { isInstructions, isTemplate } from "../../../repo/document-kinds.js";
import { versionsOf } from "../../../repo/history/versions.js";
import type { Account } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Removals } from "../doc-history.js";
import {
  type Address,
  addressReader,
  bareLinks,
  downloads,
  includes,
  isRoute,
  readLink,
} from "../judge/addresses.js";
import { slugsIn } from "../judge/broken-anchors.js";
import { FormerNames } from "../judge/former-names.js";
import { looseLinks } from "../judge/loose-links.js";
import { judgeMissingPaths, type MissingPath } from "../judge/missing-paths.js";
import { relinked, withLabel } from "../judge/spelling.js";
import { outlineOf } from "../read/anchors.js";
import { buildText, isOutputOf } from "../site/build.js";
import { Routes } from "../site/routes.js";
import type { Tree } from "../tree.js";

const PLACEHOLDER =
  /(^|\/)(path\/to\/|(your|my|some)[-_]|(foo|bar|xxx|url|link|path|file(name)?|image|example)(\.\w+)?$)|YYYY|NNN|^[\w.-]+\.(com|org|net|io|dev)(\/|$)|@[\w-]+\.\w+$/i;
/** A page of the forge, as seen from a file, an issue or a pull request. */
const FORGE_PAGE =
  /^(\.\.\/)+(tree|blob|raw|issues|pulls?|wiki|actions|releases|commits?|discussions)\//;

/** A link, image or include leads to a file, or to a page of the project's site. */
export const link: ClaimKind<{ isInclude?: boolean }> = {
  isLink: true,
  read: {
    link: readLink,
    prose: (prose, document) => [...bareLinks(prose, document), ...includes(prose)],
    code: (code) => [...downloads(code), ...includes(code)],
  },
  async judge(claims, { tree, past }) {
    const [follow, removals] = await Promise.all([addressReader(tree), past.removals()]);
    const removedPages = memoize((routes: Routes) =>
      routes.byRoute([...removals.files.keys()].filter((file) => !tree.has(file))),
    );
    const absent = claims.flatMap((claim) => {
      if (claim.isInclude && tree.publisherOf(claim.document.path)?.generator !== "mdbook")
        return [];
      const address = follow(claim);
      if (!address || address.page !== undefined) return [];
      const isFile =
        !address.route ||
        (removals.files.has(address.path) &&
          (!/\.mdx?$/.test(address.path) || address.route.routes.site.generator === "other"));
      const page = isFile ? undefined : missedPage(address, removedPages, removals);
      const mayBeFile = isFile || address.route?.routes.site.isImplied;
      return (
        page ?? ((mayBeFile && missedFile({ ...address, route: undefined }, tree, removals)) || [])
      );
    });
    const [former, isFull] = [new FormerNames(tree, past), (await tree.repo.history()) === "full"];
    const missing: MissingPath[] = [];
    for (const one of absent) {
      const { otherName, prefix } = one.link ?? {};
      // A short history may lack a file that the main branch has.
      if (prefix !== undefined && one.commit === undefined && !isFull) continue;
      if (otherName === undefined || (await former.wasStated(otherName, one.commit)))
        missing.push(one);
    }
    const loose = missing.filter(({ link, neverTrue }) => !neverTrue && !link?.route);
    const documents = unique(loose.map(({ claim }) => claim.document.path));
    const versions = await past.ask("Where documents were moved from", () =>
      versionsOf(past, documents),
    );
    const accountOf = looseLinks(tree);
    for (const one of loose)
      one.neverTrue = accountOf(one.link as Address, versions?.get(one.claim.document.path) ?? []);
    const builds = once(() => buildText(tree));
    for (const one of missing) {
      const { link, commit, path, claim } = one;
      if (commit === undefined || link?.prefix !== undefined) continue;
      if (link?.route && isInstructions(claim.document.path) && !claim.name.startsWith("http"))
        one.doubt = "the site does not show an agent's instructions, so it may be a sample";
      const folder = folderOf(claim.document.path);
      if (isTemplate(`${folder}/`) && folderOf(path) === folder && !folder.startsWith(".github"))
        one.doubt = "it may exist where the template is copied";
      const isInSite = tree.publisherOf(claim.document.path) !== undefined;
      // A manual that has stopped committing its HTML builds it now.
      const isBuilt =
        path.endsWith(".html") &&
        link?.route === undefined &&
        /^docs?\//.test(path) &&
        !tree.filesIn(folderOf(path)).some((file) => file.endsWith(".html"));
      if (
        isBuilt ||
        (link?.route && isMadeBy(builds(), path)) ||
        (isInSite && isOutputOf(builds(), path))
      )
        one.doubt = "the site's build may make it now";
    }
    return judgeMissingPaths(missing, tree, past);
  },
};

/** Whether a script names the page's file in a string. */
function isMadeBy(scripts: string, path: string): boolean {
  const name = path
    .split("/")
    .slice(/(^|\/)(_?index|readme)\.\w+$/i.test(path) ? -2 : -1)
    .join("/");
  return [`"${name}"`, `/${name}"`, `'${name}'`, `/${name}'`].some((one) => scripts.includes(one));
}

/** Undefined where it may be the route of a site that is built elsewhere, or a placeholder. */
function missedFile(link: Address, tree: Tree, removals: Removals): MissingPath | undefined {
  const { claim, path, base, name, prefix } = link;
  const site = tree.siteOf(claim.document.path);
  const commit = removals.commits.get(path);
  const missing = { claim, link, path, base, commit };
  if (prefix !== undefined) {
    const isMistake = prefix.startsWith("http") && !link.otherName && !PLACEHOLDER.test(name);
    return commit !== undefined || isMistake ? missing : undefined;
  }
  const mayBeServed = name.startsWith("/") || (isRoute(name) && site !== undefined);
  if (mayBeServed && !removals.files.has(path))
    return site === undefined ? routeOutsideSite(link, tree) : undefined;
  // A file that once had the name of a route was never that page.
  if (site !== undefined && /^\/[a-z\d/_-]*$/.test(name)) return undefined;
  if (site && name.startsWith("/") && tree.endingIn(path).length > 0) return undefined;
  const isMeant = isPlainlyAFile(name) && !PLACEHOLDER.test(name) && !FORGE_PAGE.test(name);
  return commit !== undefined || isMeant ? missing : wordForAddress(link, tree);
}

/** `[Start](quick-start)`, on a page that has that heading or defines a link with that label. */
function wordForAddress(link: Address, tree: Tree): MissingPath | undefined {
  const { claim, name, path, base } = link;
  if (name !== claim.text || !/^[\w-]+$/.test(name) || claim.document.format !== "markdown")
    return undefined;
  const text = tree.read(claim.document.path, []) ?? "";
  const message = `The link to \`${name}\` leads nowhere.`;
  const absent = `It resolves to ${path}, which is not in the repository.`;
  if (new RegExp(`^\\[${name}\\]: +https?:`, "im").test(text)) {
    const remedy = `Write \`[${name}]\` in place of \`(${name})\`.`;
    const evidence = `${absent} This file defines a link with that label.`;
    return { claim, link, path, base, neverTrue: { message, remedy, evidence } };
  }
  if (!slugsIn(outlineOf(text, claim.document.path), "github").includes(name)) return undefined;
  const neverTrue = {
    message,
    remedy: `Change it to \`#${name}\`.`,
    evidence: `${absent} This file has a heading with that anchor.`,
    ...withLabel(claim, `#${name}`, (label) => label, tree),
  };
  return { claim, link, path, base, neverTrue };
}

/** Not a word that stands for an address. */
function isPlainlyAFile(name: string): boolean {
  if (name.startsWith("/") || /\.html?$/.test(name)) return false;
  return /\.[a-z]\w*$/i.test(name) || /^(\.\/|[\w.-]+\/$|LICEN[SC]E|COPYING)/.test(name);
}

/** The forge shows the README, and takes a site's route in it for a path from the root. */
function routeOutsideSite(link: Address, tree: Tree): MissingPath | undefined {
  const { claim, name, path, base } = link;
  if (claim.document.path.toLowerCase() !== "readme.md" || !isRoute(name)) return undefined;
  const sites = tree.sites.filter(({ generator }) => generator !== "docsify");
  const page = sites.map((site) => new Routes(site, tree, undefined).pageAt(name)).find(Boolean);
  if (page === undefined) return undefined;
  const repair = relinked(link, page, tree);
  const neverTrue = {
    message: `The link to \`${claim.text}\` is an address within the site, and leads nowhere from the README.`,
    remedy: `Change it to \`${repair.replacement}\`.`,
    evidence: `It resolves to ${path}, which is not in the repository. The site makes that page from ${page}.`,
    ...repair,
  };
  return { claim, link, path, base, neverTrue };
}

/** A route whose page was removed, or that no page has where the site makes one address for each file. */
function missedPage(
  address: Address,
  removedPages: (routes: Routes) => Map<string, string>,
  removals: Removals,
): MissingPath | undefined {
  const { claim, base, name, route } = address;
  if (!route) return undefined;
  const { routes, addresses } = route;
  const forms = addresses.flatMap((one) => routes.formsOf(one)).filter(Boolean);
  const path = forms.map((form) => removedPages(routes).get(form)).find(Boolean);
  const isMistake =
    route.isAbsolute &&
    !isInstructions(claim.document.path) &&
    !PLACEHOLDER.test(name) &&
    routes.isByFile(name) &&
    routes.hasNeighbours(name);
  if ((path === undefined && !isMistake) || addresses.some((one) => routes.mayServe(one)))
    return undefined;
  const neverTrue: Account = {
    message: `The link to \`${claim.text}\` leads to no page of the site.`,
    remedy: "Point it at a page that the site has, or remove the link.",
    evidence: `No file under ${routes.site.roots[0] || "the root"} has the address ${name}, and nothing redirects it.`,
    doubt: routes.site.isImplied
      ? "the site is built elsewhere, and may have other pages"
      : undefined,
  };
  if (path === undefined) return { claim, link: address, path: address.path, base, neverTrue };
  return {
    claim,
    link: { ...address, path },
    path,
    base,
    commit: removals.files.get(path),
    doubt:
      routes.site.isImplied && route.isAbsolute && !routes.tree.has(folderOf(path))
        ? "its whole section left, and the site may show that from elsewhere"
        : undefined,
    neverTrue,
  };
}
