import { joined } from "../../../domain/paths.js";
import type { Remote } from "../../../repo/head.js";
import type { Tree } from "../tree.js";
import { settingIn, type Site } from "./sites.js";

/** Where a site is published, each without a scheme and with a final slash. */
export function addressesOf(
  { folder, roots, settings, generator }: Site,
  tree: Tree,
  remote: Remote | undefined,
): string[] {
  const stated = settingIn(settings, "site_url|html_baseurl|baseURL|hostname|site|cname|url") ?? "";
  const base = settingIn(settings, "base|baseUrl|baseurl") ?? "";
  // A bare `url` is as often that of a menu entry.
  const isOwn = stated !== settingIn(settings, "url") || /^(docusaurus|other)$/.test(generator);
  const places = [folder, ...roots].flatMap((root) => [
    root,
    joined(root, "public"),
    joined(root, "static"),
  ]);
  const names = places.map((place) => joined(place, "CNAME")).filter((file) => tree.has(file));
  const [owner, name] = remote?.repository.split("/") ?? [];
  const hosted = /^(sphinx|mkdocs)$/.test(generator) ? ["io", "org"] : [];
  return [
    isOwn ? `${stated}/${base.startsWith("/") ? base : ""}` : "",
    ...names.map((file) => tree.read(file, [])?.trim() ?? ""),
    ...(name && tree.sites.length === 1
      ? [`${owner}.github.io/${name}`, ...hosted.map((top) => `${name}.readthedocs.${top}`)]
      : []),
  ]
    .map((address) =>
      `${address.replace(/^https?:\/\/(www\.)?/, "")}/`.replace(/\/+/g, "/").toLowerCase(),
    )
    .filter(
      (address) => /^[\w-]+(\.[\w-]+)+\//.test(address) && !address.startsWith("github.com/"),
    );
}
