import { readRemote } from "../../../repo/head.js";
import type { Claim, Mention } from "../claim.js";
import { folderOf } from "../../../domain/paths.js";
import { resolveFrom, type Tree } from "../tree.js";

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
  /** Not made from a web address or an editor's own scheme. */
  isAsWritten: boolean;
}

const NOT_A_PATH = /^([a-z][a-z\d+.-]*:|\/\/|www\.|[~@?])|[{}<>$*|\uE000]|\.\.\.|…|::/i;
const PAGE_FORMS = [".md", ".mdx", ".rst", "/index.md", "/index.mdx", "/README.md"];

export function readLink(address: string): Mention[] {
  return [{ text: address, name: address }];
}

/** Follows links. One that leads out of the repository has no address. */
export async function addressReader(tree: Tree): Promise<(claim: Claim) => Address | undefined> {
  const ownUrl = await ownFileUrl(tree);
  return (claim) => {
    const { document } = claim;
    const address = claim.name.replace(/^mdc:/, "/").replace(ownUrl ?? /^$/, "/");
    if (NOT_A_PATH.test(address)) return undefined;
    const name = decoded(address.replace(/[?#].*/, "")).replace(/(?<=\.\w+):\d+(-\d+)?$/, "");
    const anchor = decoded(/#([^?]*)/.exec(address)?.[1] ?? "");
    // Sphinx counts a leading slash from the top of its pages, and GitHub from the root.
    const top = document.format === "rst" ? (tree.siteOf(document.path) ?? "") : "";
    const base = name.startsWith("/") ? top : folderOf(document.path);
    const path = name === "" ? document.path : resolveFrom(base, name);
    if (path === undefined) return undefined;
    const page = tree.has(path) ? path : pageAt(path, tree);
    return { claim, name, anchor, base, path, page, isAsWritten: address === claim.name };
  };
}

/** Matches the start of a web address of a file on this repository's main branch. */
async function ownFileUrl({ repo }: Tree): Promise<RegExp | undefined> {
  const remote = await repo.shared(readRemote);
  if (!remote) return undefined;
  const home = `${remote.host}/${remote.repository}`.replace(/[^\w/-]/g, "\\$&");
  return new RegExp(`^https://${home}/(blob|tree)/(main|master|HEAD)/`, "i");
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
