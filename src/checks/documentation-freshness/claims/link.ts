import { once, unique } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isInstructions, isTemplate } from "../../../repo/document-kinds.js";
import { readRemote } from "../../../repo/head.js";
import { versionsOf } from "../../../repo/history/versions.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Removals } from "../doc-history.js";
import { isSource } from "../documents.js";
import { aboveRoot } from "../judge/above-root.js";
import {
  type Address,
  addressReader,
  bareLinks,
  downloads,
  includes,
  isPlaceholder,
  isRoute,
  type LinkFacts,
  linkTags,
  readLink,
} from "../judge/addresses.js";
import { FormerNames } from "../judge/former-names.js";
import { tellingName } from "../judge/link-doubts.js";
import { looseLinks } from "../judge/loose-links.js";
import { missedPages, removedAsset } from "../judge/missed-pages.js";
import { judgeMissingPaths } from "../judge/missing-paths.js";
import type { MissingPath } from "../judge/path-facts.js";
import {
  machinePath,
  misspelledName,
  routeOutsideSite,
  slashAfterPage,
  withoutExtension,
  wordForAddress,
} from "../judge/miswritten-links.js";
import { incompleteAddress, isShownByForge, leadsIntoForge } from "../judge/web-addresses.js";
import { buildText, isOutputOf } from "../site/build.js";
import { leavesPackagedSkill, resolvedByExDoc } from "../site/destinations.js";
import { isOffMenu } from "../site/navigation.js";
import type { Tree } from "../tree.js";

const SHOWN_FILE = /\.(md|png|jpe?g|gif|svg|webp)$/i;

/** A link, image or include leads to a file, or to a page of the project's site. */
export const link: ClaimKind<LinkFacts> = {
  isLink: true,
  read: {
    link: readLink,
    prose: (prose, document) => [
      ...bareLinks(prose, document),
      ...includes(prose),
      ...linkTags(prose),
    ],
    role: (role, text) => (role === "adoc" ? [{ text, name: `${text}.adoc` }] : []),
    code: (code) => [...downloads(code), ...includes(code)],
  },
  async judge(claims, { tree, past }) {
    const [follow, removals, remote] = await Promise.all([
      addressReader(tree),
      past.removals(),
      readRemote(tree.repo),
    ]);
    const addresses = claims.flatMap((claim) =>
      claim.isInclude && tree.publisherOf(claim.document.path)?.generator !== "mdbook"
        ? []
        : (follow(claim) ?? []),
    );
    const missedPage = missedPages(addresses, removals, tree);
    const misplaced = claims.flatMap(
      (claim) =>
        machinePath(claim, tree) ??
        aboveRoot(claim, tree) ??
        incompleteAddress(claim, remote, removals, tree) ??
        [],
    );
    const taken = new Set(misplaced.map(({ claim }) => claim));
    const absent = addresses.flatMap((address) => {
      if (address.page !== undefined || taken.has(address.claim)) return [];
      const word = removals.commits.has(address.path)
        ? undefined
        : (wordForAddress(address, tree) ?? misspelledName(address, tree));
      if (word) return word;
      const isFile =
        !address.route ||
        (removals.files.has(address.path) &&
          (!/\.mdx?$/.test(address.path) || address.route.routes.site.generator === "other"));
      const served = isFile ? removedAsset(address, removals, tree) : missedPage(address);
      const mayBeFile = isFile || address.route?.routes.site.isImplied;
      return (
        served ??
        ((mayBeFile && missedFile({ ...address, route: undefined }, tree, removals)) || [])
      );
    });
    const [former, isFull] = [
      new FormerNames(tree, past, remote?.repository),
      (await tree.repo.history()) === "full",
    ];
    const missing = [
      ...misplaced,
      ...withoutExtension(addresses, tree),
      ...slashAfterPage(addresses, tree),
    ];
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
    const [isResolved, leavesSkill] = [resolvedByExDoc(tree), leavesPackagedSkill(tree)];
    const reached = once(
      () =>
        new Set(addresses.flatMap(({ page, claim }) => (page === claim.document.path ? [] : page))),
    );
    for (const one of missing) {
      const { link, commit, path, claim } = one;
      if (isOffMenu(claim.document.path, tree) && !reached().has(claim.document.path))
        one.doubt = "neither the site's menu nor a link leads to its page";
      if (link?.prefix !== undefined) continue;
      if (link && isResolved(claim.document.path, link.name))
        one.doubt = "it works where ExDoc publishes the guide";
      if (commit === undefined) {
        if (claim.name.startsWith("../") && leavesSkill(claim.document.path, path))
          one.doubt = "it may be meant for where the skill is installed";
        continue;
      }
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
        (link?.route && isMadeBy(buildText(tree), path)) ||
        (isInSite && isOutputOf(buildText(tree), path))
      )
        one.doubt = "the site's build may make it now";
    }
    return judgeMissingPaths(missing, tree, past);
  },
};

/** Whether a script names the page's file in a string. */
function isMadeBy(scripts: string, path: string): boolean {
  const name = tellingName(path);
  return [`"${name}"`, `/${name}"`, `'${name}'`, `/${name}'`].some((one) => scripts.includes(one));
}

/** Undefined where it may be the route of a site that is built elsewhere, or a placeholder. */
function missedFile(link: Address, tree: Tree, removals: Removals): MissingPath | undefined {
  const { claim, path, base, name, prefix } = link;
  const site = tree.siteOf(claim.document.path);
  const commit = removals.commits.get(path);
  const missing = { claim, link, path, base, commit };
  if (prefix !== undefined) {
    const isMistake = prefix.startsWith("http") && !isPlaceholder(name);
    return commit !== undefined || isMistake ? missing : undefined;
  }
  const isRecased = tree.inOtherCase(path).length > 0;
  const mayBeServed = name.startsWith("/") || (isRoute(name) && site !== undefined);
  if (mayBeServed && !removals.files.has(path)) {
    if (site !== undefined) return undefined;
    // No site serves the source of a folder of code.
    const isCode =
      isSource(path) && !/\.js$/.test(path) && tree.folders.has(path.replace(/\/.*/, ""));
    const isFile =
      SHOWN_FILE.test(name) ||
      isForgeOnly(link, tree) ||
      tree.folders.has(folderOf(path) || "\0") ||
      isRecased;
    const isDead =
      (isCode || (isFile && isShownByForge(claim.document.path))) &&
      !isPlaceholder(name) &&
      tree.endingIn(path).length === 0;
    return routeOutsideSite(link, tree) ?? (isDead ? missing : undefined);
  }
  // A file that once had the name of a route was never that page.
  if (site !== undefined && /^\/[a-z\d/_-]*$/.test(name)) return undefined;
  if (site && name.startsWith("/") && tree.endingIn(path).length > 0) return undefined;
  // `guide/file.md` is no placeholder where a page has that path.
  const isMadeUp = isPlaceholder(name) && !(name.includes("/") && tree.endingIn(name).length > 0);
  const isMeant =
    (isPlainlyAFile(name) || isPathOnForge(link, tree)) && !isMadeUp && !leadsIntoForge(name);
  return commit !== undefined || isMeant || isRecased ? missing : undefined;
}

/** A route in the README of a repository that has no site, which only the forge can answer. */
function isForgeOnly({ name, claim }: Address, tree: Tree): boolean {
  return claim.document.path === "README.md" && tree.sites.length === 0 && /^\/\w.*\/\w/.test(name);
}

/** The forge has no routes, so in a README an address without an extension is a path too. */
function isPathOnForge({ name, claim: { document } }: Address, tree: Tree): boolean {
  const page = document.path;
  const isShown = isShownByForge(page) || /^readme\.md$/i.test(nameOf(page));
  if (!isShown || isInstructions(page) || /^(docs?|documentation|(web)?site)\//.test(page))
    return false;
  // A single word may stand for an address, and a build may make HTML that no file here is named like.
  const isPath =
    /^[\w.-]+\/[\w./-]*$/.test(name) &&
    (!/\.html?$/.test(name) ||
      (!name.endsWith("/index.html") && tree.endingIn(nameOf(name)).length > 0));
  return isPath && !tree.endingIn(`${name}.md`).some((other) => tree.publisherOf(other));
}

/** Not a word that stands for an address. */
function isPlainlyAFile(name: string): boolean {
  if (name.startsWith("/") || /\.html?$/.test(name)) return false;
  return /\.[a-z]\w*$/i.test(name) || /^(\.\/|[\w.-]+\/$|LICEN[SC]E|COPYING)/.test(name);
}
