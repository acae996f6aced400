import type { JSONPath } from "jsonc-parser";
import { InputError } from "../../domain/errors.js";
import { isObject, parseJson } from "../../domain/json.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf, joined } from "../../domain/paths.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../shared/coverage.js";

/** One object of a manifest that describes the plugin in `root`. */
export interface Listing {
  path: string;
  text: string;
  keys: JSONPath;
  data: Record<string, unknown>;
  root: string;
}

/** A plugin.json takes its root from the marketplace entry that installs it. */
export function listingsOf(repo: Repo, manifests: readonly string[], gaps: Gap[]): Listing[] {
  const listings = manifests.flatMap((path) => listingsIn(repo, path, gaps));
  const sources = new Set(listings.filter(isEntry).map(({ root }) => root));
  return listings.map((it) =>
    !isEntry(it) && !sources.has(it.root) && sources.has(folderOf(it.path))
      ? { ...it, root: folderOf(it.path) }
      : it,
  );
}

export function isEntry({ keys }: Listing): boolean {
  return keys.length > 0;
}

/** The plugin.json of a listing. Several entries may share a folder, and then only the one of its name has it. */
export function manifestOf(listing: Listing, listings: readonly Listing[]): Listing | undefined {
  const here = listings.filter(({ root }) => root === listing.root);
  const own = here.find((it) => !isEntry(it));
  const isShared = here.filter((it) => it.path === listing.path).length > 1;
  return isShared && own?.data.name !== listing.data.name ? undefined : own;
}

/** Why Claude Code may never read a listing. */
export function whyUnused(listing: Listing, listings: readonly Listing[]): string | undefined {
  const { path, root, data } = listing;
  const entries = listings.filter((it) => isEntry(it) && it.path !== path);
  if (isEntry(listing))
    return entries.some((it) => it.root !== "" && path.startsWith(`${it.root}/`))
      ? "This marketplace is inside a plugin that another lists, so it may not be used."
      : undefined;
  const isElsewhere =
    !entries.some((it) => it.root === root) &&
    entries.some((it) => data.name !== undefined && it.data.name === data.name);
  return isElsewhere ? "The marketplace installs this plugin from another folder." : undefined;
}

function listingsIn(repo: Repo, path: string, gaps: Gap[]): Listing[] {
  const text = readOrNote(repo, path, gaps);
  if (text === undefined) return [];
  let data: unknown;
  try {
    data = parseJson(text, path);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    gaps.push({ path, message: error.message });
  }
  if (!isObject(data)) return [];
  const root = folderOf(folderOf(path));
  if (path.endsWith("plugin.json")) return [{ path, text, keys: [], data, root }];
  const base = isObject(data.metadata) ? data.metadata.pluginRoot : undefined;
  return (Array.isArray(data.plugins) ? data.plugins : []).flatMap((entry: unknown, index) => {
    if (!isObject(entry) || typeof entry.source !== "string" || entry.source.includes(":"))
      return [];
    const folders = [
      joined(root, typeof base === "string" ? base : "", entry.source),
      joined(root, entry.source),
    ];
    const folder = folders.find((it) => repo.kindOf(it)) ?? joined(root, entry.source);
    return { path, text, keys: ["plugins", index], data: entry, root: folder };
  });
}
