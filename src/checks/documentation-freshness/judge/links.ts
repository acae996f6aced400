import { posix } from "node:path";
import { isInstructions, isTemplate } from "../documents.js";
import type { Removals } from "../doc-history.js";
import type { Reference } from "../reference.js";
import { folderOf, foldersAbove, isUnder, resolveFrom, type Tree } from "../tree.js";
import type { MissingPath } from "./missing-paths.js";
import { isGivenAsExample, isInChangelog } from "./wording.js";

export interface LinkedAnchor {
  reference: Reference;
  page: string;
  anchor: string;
}

export interface LooseLink extends Pick<MissingPath, "reference" | "path" | "base"> {
  /** The address without its anchor. */
  name: string;
  /** Not made from a web address or an editor's own scheme. */
  isAsWritten: boolean;
}

const NOT_A_PATH = /^([a-z][a-z\d+.-]*:|\/\/|www\.|[~@?])|[{}<>$*|\uE000]|\.\.\.|…|::/i;
const PLACEHOLDER =
  /(^|\/)(path\/to\/|(your|my|some)[-_]|(foo|bar|xxx|url|link|path|file(name)?|image|example)(\.\w+)?$)|YYYY|NNN|^[\w.-]+\.(com|org|net|io|dev)(\/|$)|@[\w-]+\.\w+$/i;
const PAGE_FORMS = [".md", ".mdx", ".rst", "/index.md", "/index.mdx", "/README.md"];

/** Sorts links into those that reach no file and those whose anchor is still to be checked. */
export function followLinks(
  links: readonly Reference[],
  tree: Tree,
  ownUrl: RegExp | undefined,
): { loose: LooseLink[]; anchors: LinkedAnchor[] } {
  const loose: LooseLink[] = [];
  const anchors: LinkedAnchor[] = [];
  for (const reference of links) {
    const { document } = reference;
    const address = reference.name.replace(/^mdc:/, "/").replace(ownUrl ?? /^$/, "/");
    if (NOT_A_PATH.test(address) || isInChangelog(reference)) continue;
    const name = decoded(address.replace(/[?#].*/, "")).replace(/(?<=\.\w+):\d+(-\d+)?$/, "");
    const anchor = decoded(/#([^?]*)/.exec(address)?.[1] ?? "");
    // Sphinx counts a leading slash from the top of its pages, and GitHub from the root.
    const top = document.format === "rst" ? (tree.siteOf(document.path) ?? "") : "";
    const base = name.startsWith("/") ? top : folderOf(document.path);
    const path = name === "" ? document.path : resolveFrom(base, name);
    if (path === undefined) continue;
    const page = tree.has(path) ? path : pageAt(path, tree);
    if (page === undefined) {
      loose.push({ reference, path, base, name, isAsWritten: address === reference.name });
    } else if (anchor) anchors.push({ reference, page, anchor });
  }
  return { loose, anchors };
}

/** The file that a loose link misses. Undefined where it may be a site's route or a placeholder. */
export function missedFile(
  { reference, path, base, name, isAsWritten }: LooseLink,
  tree: Tree,
  removals: Removals,
): MissingPath | undefined {
  const site = tree.siteOf(reference.document.path);
  const commit = removals.commits.get(path);
  const isRoute = name.startsWith("/") || /(^|\/)[^.]*$|\.html?$|\.\d+$/.test(name);
  const mayBeServed = isRoute && (site !== undefined || name.startsWith("/"));
  if (mayBeServed && isAsWritten && !removals.files.has(path)) return undefined;
  if (site && name.startsWith("/") && tree.endingIn(path).length > 0) return undefined;
  if (commit === undefined && (!isPlainlyAFile(name) || PLACEHOLDER.test(name))) return undefined;
  const doubt = commit === undefined ? doubtAbout(reference, name, tree) : undefined;
  return { reference, path, base, commit, doubt };
}

function decoded(text: string): string {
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

/** Not a site's route, a page of the forge (`../../issues`) or a word that stands for an address. */
function isPlainlyAFile(name: string): boolean {
  if (name.startsWith("/") || /\.html?$/.test(name)) return false;
  if (/\.[a-z]\w*$/i.test(name)) return true;
  return /^(\.\/|[\w.-]+\/$|LICEN[SC]E|COPYING)/.test(name);
}

/** Why a link that never worked from its own folder may work where the page is shown. */
function doubtAbout(reference: Reference, name: string, tree: Tree): string | undefined {
  const { path } = reference.document;
  if (isInstructions(path) && isGivenAsExample(reference)) return "it is given as an example";
  if (isTemplate(path)) return "it may work where the template is copied";
  const site = tree.siteOf(path);
  const ending = posix.normalize(name).replace(/^(\.\.\/)+/, "");
  if (site !== undefined && tree.endingIn(ending).some((other) => isUnder(other, site))) {
    return "the site may find it in another folder";
  }
  // Agents work from the root, and GitHub shows its templates elsewhere.
  const isReadFromAbove = /(^|\/)\.(claude|cursor|windsurf|kiro|github)\/|(^|\/)skills\//.test(
    path,
  );
  const worksFromAbove = foldersAbove(path).some((folder) =>
    tree.has(resolveFrom(folder, name) ?? name),
  );
  return isReadFromAbove && worksFromAbove ? "it works from a folder above" : undefined;
}
