import { posix } from "node:path";
import { memoize, once } from "../../../domain/collections.js";
import { folderOf, foldersAbove, joined } from "../../../domain/paths.js";
import { readRemote, readTrunk } from "../../../repo/head.js";
import type { Claim, Found, Mention } from "../claim.js";
import type { Document } from "../documents.js";
import { locate } from "../read/words.js";
import { type Routes, routesOf } from "../site/routes.js";
import { impliedSites, readsLabels } from "../site/sites.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { ownFiles } from "./own-files.js";

/** Where a link leads in this repository. */
export interface Address {
  claim: Claim;
  /** The address without its anchor. */
  name: string;
  anchor: string;
  /** The folder that it is written from. */
  base: string;
  /** From the root. */
  path: string;
  /** The file or folder that it reaches, if any. */
  page: string | undefined;
  /** What stands for `base` in a web address of a file, or in an editor's own scheme. */
  prefix?: string;
  /** The repository that it names, where that is not the remote's. It means this one only if that is a former name. */
  otherName?: string;
  /** The site that answers it, where it is no file's path, and the addresses there that it may mean. */
  route?: { routes: Routes; addresses: string[]; isAbsolute: boolean };
}

export interface LinkFacts {
  isInclude?: boolean;
  /** It is the path in a tag of Jekyll's. */
  isTag?: boolean;
}

const NOT_A_PATH = /^([a-z][a-z\d+.-]*:|\/\/|www\.|[~@?])|[{}<>$*|\uE000]|\.\.\.|…|::/i;
const PLACEHOLDER =
  /(^|\/)(path\/to\/|(your|my|some)[-_]|(foo|bar|xxx|url|link|path|file(name)?|image|example)(\.\w+)?$)|YYYY|NNN|^[\w.-]+\.(com|org|net|io|dev)(\/|$)|@[\w-]+\.\w+$/i;
const PAGE_FORMS = [".md", ".mdx", ".rst", "/index.md", "/index.mdx", "/README.md"];
/** A web address that stands by itself, and is not the target of a marked link. */
const BARE_ADDRESS =
  /(?<=^|(?<!\]:)\s|(?<!\]\(|\]: )<|(?<!\])\()(https?:\/\/[\w.-]+\/[\w./#%-]*[\w/])(?=[.,:;!]?(?:[\s>)]|$))/dg;
const FRONT_PAGE = /^([^?#]+?)\/?(?:\?tab=readme-ov-file)?#(?!.*-ov-file$)(.+)/;
const README = /(^|\/)readme\.(md|markdown|rst)$/i;
const RAW_FILE = /(https:\/\/raw\.githubusercontent\.com\/[\w./-]*\w)(?=[\s"')]|$)/dg;
const LINK_TAG = /\]\((?:\{\{ *site\.baseurl *\}\})?\{% *link +([\w./-]+) *%\}/dg;
const INCLUDE = /(?<!\\)\{\{#(?:include|rustdoc_include|playground) +([^\s:{}]+)/dg;

export function readLink(address: string): Mention[] {
  // A browser strips the white space around an address.
  const name = address.trim();
  return [{ text: name, name }];
}

export function bareLinks(prose: string, { format }: Document): Mention[] {
  return (format === "markdown" || format === "rst") && prose.includes("://")
    ? locate(prose, BARE_ADDRESS, (address) => readLink(address)[0])
    : [];
}

/** The files that a code block downloads from a repository. */
export function downloads(code: string): Mention[] {
  return code.includes("//raw.") ? locate(code, RAW_FILE, (address) => readLink(address)[0]) : [];
}

/** The files that mdBook puts into a page. */
export function includes(text: string): Found<LinkFacts>[] {
  return text.includes("{{#")
    ? locate(text, INCLUDE, (name) => ({ text: name, name, isInclude: true }))
    : [];
}

/** The files that Jekyll's `link` tags name, from the top of the site. */
export function linkTags(prose: string): Found<LinkFacts>[] {
  return prose.includes("{%")
    ? locate(prose, LINK_TAG, (name) => ({ text: name, name, isTag: true }))
    : [];
}

type Follow = (claim: Claim<LinkFacts>) => Address | undefined;

/** Follows links. One that leads out of the repository has no address. */
export async function addressReader(tree: Tree): Promise<Follow> {
  const [remote, trunk] = await Promise.all([readRemote(tree.repo), readTrunk(tree.repo)]);
  const routes = routesOf(tree, remote);
  const published = tree.sites.flatMap((site) =>
    routes(site).addresses.map((start) => ({ start, site })),
  );
  published.sort((a, b) => b.start.length - a.start.length);
  const ownFile = ownFiles(remote, trunk);
  const implied = impliedSites(tree);
  const siteAround = memoize((path: string) => tree.siteAround(path) ?? implied(path));

  const onSite: Follow = (claim) => {
    const address = claim.name.replace(/^https?:\/\/(www\.)?/, "");
    const { start = "", site } =
      published.find((one) => address.toLowerCase().startsWith(one.start)) ?? {};
    const parts = site && partsOf(`/${address.slice(start.length)}`);
    if (!site || !parts || !isRoute(parts.name) || !routes(site).owns(start, parts.name))
      return undefined;
    const route = { routes: routes(site), addresses: [parts.name], isAbsolute: true };
    return {
      claim,
      ...parts,
      base: "",
      path: parts.name,
      page: route.routes.pageAt(parts.name),
      route,
    };
  };

  const home = remote && `https://${remote.host}/${remote.repository}`.toLowerCase();
  const readme = once(() =>
    [".github", ""].flatMap((folder) => tree.filesIn(folder)).find((file) => README.test(file)),
  );
  /** The repository's own page shows its README. */
  const onFrontPage: Follow = (claim) => {
    const [, prefix = "", anchor = ""] = FRONT_PAGE.exec(claim.name) ?? [];
    const page = prefix.toLowerCase() === home && readme();
    return page
      ? { claim, name: page, anchor: decoded(anchor), base: "", path: page, page, prefix }
      : undefined;
  };

  return (claim) => {
    const { document } = claim;
    if (claim.isTag) return taggedFile(claim, tree);
    const own = ownFile(claim.name);
    if (!own && claim.name.startsWith("http")) return onFrontPage(claim) ?? onSite(claim);
    const parts = partsOf(
      own ? claim.name.slice(own.prefix.length).replace(own.after, "") : claim.name,
    );
    if (!parts) return undefined;
    const { name } = parts;
    // Sphinx counts a leading slash from the top of its pages, and GitHub from the root.
    const top = document.format === "rst" ? (tree.siteOf(document.path) ?? "") : "";
    const base = own?.base ?? (name.startsWith("/") ? top : baseOf(document.path, name, tree));
    const path = name === "" && !own ? document.path : resolveFrom(base, name);
    if (path === undefined) return undefined;
    // The forge adds no extension.
    const page = tree.has(path) ? path : own ? undefined : pageAt(path, tree);
    const { prefix, otherName } = own ?? {};
    const address = { claim, ...parts, base, path, page, prefix, otherName };
    const site = own || name === "" || !isRoute(name) ? undefined : siteAround(document.path);
    if (!site || (page !== undefined && !name.startsWith("/"))) return address;
    // MyST finds a page by the exact name of its file.
    if (readsLabels(site) && misspelledPage(address, tree) !== undefined) return address;
    const addresses = name.startsWith("/")
      ? [posix.normalize(name)]
      : relativeRoutes(document.path, name, routes(site));
    const served = addresses.map((one) => routes(site).pageAt(one)).find(Boolean);
    // A file outside the site may have the path of one of its routes, as a copy of the page does.
    const isOutside = !site.isImplied && page !== undefined && !isUnder(page, site.folder);
    return {
      ...address,
      page: served ?? (isOutside && routes(site).mayServe(name) ? undefined : page),
      route: { routes: routes(site), addresses, isAbsolute: name.startsWith("/") },
    };
  };
}

function taggedFile(claim: Claim, tree: Tree): Address | undefined {
  const { name, document } = claim;
  const base = foldersAbove(document.path).find((one) => tree.has(joined(one, "_config.yml")));
  const path = base === undefined ? undefined : resolveFrom(base, name);
  if (base === undefined || path === undefined) return undefined;
  // These settings put the files somewhere else.
  const isMoved = /^(source|collections_dir):/m.test(
    tree.read(joined(base, "_config.yml"), []) ?? "",
  );
  if (isMoved) return undefined;
  return {
    claim,
    name,
    anchor: "",
    base,
    path,
    page: tree.has(path) ? path : undefined,
    prefix: "",
  };
}

/** The page beside the one that a link names without an extension, whose name differs in `-` and `_` alone. */
export function misspelledPage({ path, page }: Address, tree: Tree): string | undefined {
  const plain = (text: string): string => text.replaceAll("_", "-");
  return page === undefined
    ? tree.filesIn(folderOf(path)).find((file) => plain(file) === `${plain(path)}.md`)
    : undefined;
}

/** Docsify counts a link to a page from the top of the site, and Docusaurus tries there too. One that works only on the forge is let stand. */
function baseOf(page: string, name: string, tree: Tree): string {
  const folder = folderOf(page);
  const reaches = (base: string): boolean => tree.has(resolveFrom(base, name) ?? "\0");
  const site = reaches(folder) ? undefined : tree.publisherOf(page);
  if (!/\.mdx?$/.test(name)) {
    // MkDocs shows `a.md` at `a/`, and leaves an address that reaches no file as it is.
    const shown = page.replace(/(\/(index|README))?\.md$/, "");
    return site?.generator === "mkdocs" && !isRoute(name) && reaches(shown) ? shown : folder;
  }
  if (site?.generator === "docusaurus" && !name.startsWith("."))
    return site.roots.find((root) => isUnder(page, root) && reaches(root)) ?? folder;
  if (site?.generator !== "docsify" || /relativePath: *true/.test(site.settings)) return folder;
  return reaches(site.folder) || /^\w.*\//.test(name) ? site.folder : folder;
}

function partsOf(address: string): Pick<Address, "name" | "anchor"> | undefined {
  if (NOT_A_PATH.test(address)) return undefined;
  const name = decoded(address.replace(/[?#].*/, "")).replace(/(?<=\.\w+):\d+(-\d+)?$/, "");
  return { name, anchor: decoded(/#([^?]*)/.exec(address)?.[1] ?? "") };
}

export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

/** It has no file's extension, or is a page's path from the top of a site. */
export function isRoute(name: string): boolean {
  return /(^|\/)[^.]*$|\.html?$|\.\d+$|^\/.*\.mdx?$/.test(name);
}

/** A site shows `a/b.md` at `a/b` or at `a/b/`, and a relative address differs between the two. */
function relativeRoutes(page: string, name: string, routes: Routes): string[] {
  const bases = routes.routesOf(page).flatMap((route) => [route, folderOf(route)]);
  return bases.map((base) => joined(base, name)).filter((route) => !route.startsWith(".."));
}

export function decoded(text: string): string {
  const plain = text.replace(/\\([_()])/g, "$1").replaceAll("&amp;", "&");
  try {
    return decodeURIComponent(plain);
  } catch {
    return plain;
  }
}

/** The source of the page that a site would serve at `route`. */
function pageAt(route: string, tree: Tree): string | undefined {
  const stem = route.replace(/(\/index)?\.html?$/, "");
  return PAGE_FORMS.map((form) => stem + form).find((path) => tree.has(path));
}
