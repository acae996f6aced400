import { posix } from "node:path";
import { unique } from "../../../domain/collections.js";
import { isObject } from "../../../domain/json.js";
import { folderOf, foldersAbove, joined, nameOf } from "../../../domain/paths.js";
import { isFragment, isInstructions, isTemplate } from "../../../repo/document-kinds.js";
import { parsePackageJson } from "../../../repo/package-json.js";
import { BY_PATH } from "../../../repo/path-kinds.js";
import { formatOf, isProse } from "../documents.js";
import { frontMatterOf } from "../read/blocks.js";
import { buildText } from "../site/build.js";
import { letters } from "../site/slugs.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { type Address, isRoute } from "./addresses.js";
import { isShownByForge } from "./web-addresses.js";
import { isGivenAsExample, showsMarkup } from "./wording.js";

const ATTACHMENT = /\.(png|jpe?g|gif|svg|webp|pdf|txt|csv|json|ya?ml|toml|ipynb|zip|gz)$/i;
const FINDS_PAGES = /(auto|ez|roam|wiki)-?links?|obsidian|i18n|\b(rewrites|hooks|INHERIT)\b/i;
const SITE_OUTPUT = /(^|\/)(llms[\w-]*\.txt|(sitemap|feed|rss|atom)\.xml|objects\.inv)$/;

/** The part of an address that does not depend on where it is written. */
export function endingOf(name: string): string {
  return posix.normalize(name).replace(/^(\.\.\/)+|^\/|\/$/g, "");
}

/** Why a link that does not work from its own folder may work where the page is shown. */
export function doubtAbout(
  link: Address,
  place: string | undefined,
  wasLeftBehind: boolean,
  tree: Tree,
): string | undefined {
  const { claim, name, prefix, path: target } = link;
  const { path } = claim.document;
  // A file's web address is not made up, and leads to the same place wherever its page is shown.
  const isOnForge = prefix?.startsWith("http");
  if (place === undefined && ((!isOnForge && isGivenAsExample(claim)) || showsMarkup(claim)))
    return "it is given as an example";
  if (isOnForge) return undefined;
  if (BY_PATH.example(path) && !/^(readme|index)\b/i.test(nameOf(path)))
    return "its page may be a sample, whose links are made up";
  if (place === undefined && isDottedName(name, path, tree))
    return "it may be a cross-reference to an object in the code";
  if (isTemplate(path) || isFragment(path))
    return "it may work where the page is copied or included";
  if (isShownFromRoot(path, tree) && tree.has(resolveFrom("", name) ?? "\0"))
    return "it works from the root, where npm looks for what a package's README links to";
  if (isBuiltByTitle(path, name, buildText(tree)))
    return "the build may name that page after its title";
  const site = tree.siteOf(path);
  const isEmitted =
    ATTACHMENT.test(name) &&
    target.includes("/") &&
    tree.publisherOf(path)?.settings.includes(target);
  if (site !== undefined && (SITE_OUTPUT.test(name) || isEmitted))
    return "the site's build may make it";
  if (
    site === undefined &&
    tree.has(resolveFrom("", name) ?? "\0") &&
    /readme/i.test(path) &&
    buildText(tree).includes(path)
  )
    return "it works from the root, where a script may put the page";
  const isTitled = /^title:/m.test(frontMatterOf(tree.read(path, []) ?? ""));
  if (site === undefined && isTitled && isRoute(name))
    return "its page is made for a site, where it may be an address";
  // A sparse checkout lacks files that the site has.
  const ending = endingOf(name);
  const tracked = tree.trackedEndingIn(ending);
  const namesakes = unique([...tree.endingIn(ending), ...tracked]);
  const isSoughtByName = (other: string): boolean =>
    !name.includes("/") &&
    !/\.mdx?$/.test(name) &&
    other.includes("/") &&
    new RegExp(String.raw`_PATH *=.*\b${nameOf(folderOf(other)).replace(/\W/g, ".")}\b`).test(
      buildText(tree),
    );
  if (namesakes.some(isSoughtByName)) return "the build looks for it along a search path";
  if (site !== undefined) {
    const doubt = doubtInSite(link, { site, namesakes, place, wasLeftBehind }, tree);
    if (doubt) return doubt;
  } else if (
    !/^(readme\.md$|\.)/i.test(path) &&
    namesakes.some((other) => tree.publisherOf(other)) &&
    (!/^(readme|contributing|agents|claude)\./i.test(nameOf(path)) || isCopied(path, tree))
  ) {
    return "the page may also be shown in the site, where it may work";
  }
  return doubtFromOtherFolders(path, name, tree);
}

interface Surroundings {
  /** The folder of the page's site. */
  site: string;
  /** The files whose paths end as the link does. */
  namesakes: string[];
  place: string | undefined;
  wasLeftBehind: boolean;
}

function doubtInSite(
  { claim, name }: Address,
  { site, namesakes, place, wasLeftBehind }: Surroundings,
  tree: Tree,
): string | undefined {
  const { path } = claim.document;
  // A page's address is one level deeper than its file, and a theme has files of its own.
  const generator = tree.publisherOf(path)?.generator ?? "";
  const mayBeAsset = (other: string): boolean =>
    !/\.mdx?$/.test(other) &&
    (isUnder(other, site) ||
      tree.publisherOf(other) !== undefined ||
      buildText(tree).includes(other.replace(/\/.*/, "")));
  const isServed = (other: string): boolean =>
    (mayBeAsset(other) && (generator !== "vitepress" || other.includes("public/"))) ||
    (tree.publisherOf(other) === undefined && isUnder(other, site)) ||
    (nameOf(other) === name && mayBeFoundByName(other, path, tree));
  // Whatever the generator, steps up and down to a page's file count from this one.
  const isStrict =
    /^(mkdocs|vitepress|docusaurus|mdbook|docsify)$/.test(generator) ||
    (generator !== "" && /^\.\.\/.*\w\/.*\.md$/.test(name));
  // What a link reached before its page moved is no copy that the site serves, if it lies outside the site.
  const isItsTarget = (other: string): boolean =>
    wasLeftBehind && other === place && !isUnder(other, site) && !tree.publisherOf(other);
  if (namesakes.some((other) => !isItsTarget(other) && (!isStrict || isServed(other))))
    return "the site may find it in another folder";
  // Docsify has no build.
  if (generator !== "docsify" && place === undefined && isNamedByBuild(endingOf(name), tree))
    return "the site's build may make it";
  return undefined;
}

/** A menu's entry for a page of that name in another folder says nothing of this one. */
function isNamedByBuild(path: string, tree: Tree): boolean {
  const name = tellingName(path);
  const isOtherPage = (before: string): boolean => {
    const folder = /[\w/-]+\/$/.exec(before.slice(-100))?.[0];
    return !!folder && tree.endingIn(folder + name).some((other) => tree.publisherOf(other));
  };
  return !buildText(tree).split(name).slice(0, -1).every(isOtherPage);
}

function doubtFromOtherFolders(path: string, name: string, tree: Tree): string | undefined {
  // Agents work from the root, and GitHub shows its templates elsewhere.
  const isReadFromAbove =
    isInstructions(path) ||
    (/(^|\/)(\.(claude|cursor|windsurf|kiro|github)|skills)\//.test(path) && !isShownByForge(path));
  const worksFromAbove = foldersAbove(path).some((folder) =>
    tree.has(resolveFrom(folder, name) ?? name),
  );
  if (isReadFromAbove && worksFromAbove && !name.startsWith("../"))
    return "it works from a folder above";
  const originals = path.includes("/") ? tree.endingIn(path.split("/").slice(-2).join("/")) : [];
  const worksFrom = (other: string): boolean =>
    tree.has(resolveFrom(folderOf(other), name) ?? "\0");
  return [...tree.linksTo(path), ...originals.slice(0, 50)].some(worksFrom)
    ? "it works from another copy of the page"
    : undefined;
}

/** Docusaurus and Docsify also look at the top of the site, a plugin may look anywhere, and a build may copy a page in. */
function mayBeFoundByName(other: string, page: string, tree: Tree): boolean {
  const site = tree.publisherOf(page);
  if (!site || tree.publisherOf(other) !== site || FINDS_PAGES.test(site.settings)) return true;
  return /^(docusaurus|docsify)$/.test(site.generator) && site.roots.includes(folderOf(other));
}

/** A file's name, with its folder's where any folder may have such a file. */
export function tellingName(path: string): string {
  const steps = /(^|\/)(_?index|readme)\.\w+$/i.test(path) ? 2 : 1;
  return path.split("/").slice(-steps).join("/");
}

/** `shop.oven.bake`, which a generator of API pages resolves. Its last part is no extension that is in use. */
function isDottedName(name: string, page: string, tree: Tree): boolean {
  const ending = /^\w+(?:\.\w+)*(\.\w+)$/.exec(name)?.[1];
  if (ending === undefined || formatOf(name) !== undefined || ATTACHMENT.test(name)) return false;
  const mayBeResolved = tree.siteOf(page) !== undefined || !isProse(formatOf(page));
  return mayBeResolved && !tree.files.some((file) => file.endsWith(ending));
}

/** The README of a published package whose manifest names its repository, and no folder in it. */
function isShownFromRoot(path: string, tree: Tree): boolean {
  const manifest = joined(folderOf(path), "package.json");
  if (!/\/readme\.md$/i.test(path) || !tree.has(manifest)) return false;
  const { repository, private: isPrivate } = parsePackageJson(tree.read(manifest, []) ?? "") ?? {};
  return !isPrivate && Boolean(repository) && !(isObject(repository) && repository.directory);
}

/** Settings take the page as the source of another, and have a title from which the link's name could be made. */
function isBuiltByTitle(path: string, name: string, builds: string): boolean {
  const values = (key: RegExp): string[] => [...builds.matchAll(key)].map(([, one = ""]) => one);
  return (
    /\.md$/.test(name) &&
    values(/\b(?:source|src): *["']?([\w./-]+)/g).includes(path) &&
    values(/\btitle: *(.+)/g)
      .map(letters)
      .includes(letters(nameOf(name).slice(0, -3)))
  );
}

function isCopied(path: string, tree: Tree): boolean {
  return (
    buildText(tree).includes(path) ||
    tree.endingIn(nameOf(path).toLowerCase()).some((other) => tree.publisherOf(other))
  );
}
