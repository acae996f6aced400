import { groupBy, unique } from "../../../domain/collections.js";
import { joined, nameOf } from "../../../domain/paths.js";
import type { Remote } from "../../../repo/head.js";
import type { Tree } from "../tree.js";
import { buildText } from "./build.js";
import { settingIn, type Site } from "./sites.js";

const DEEP_LINK = /https:\/\/(?:www\.)?([\w.-]+\/\w[\w/-]*)/g;
/** How many pages it takes to show that a site lies below the top of its host. */
const LEAST_PAGES = 3;

/** Where a site is published, each without a scheme and with a final slash. */
export function addressesOf(
  { folder, roots, settings, generator }: Site,
  tree: Tree,
  remote: Remote | undefined,
): string[] {
  const stated =
    ["site_url|html_baseurl|baseURL|hostname|site|cname", "url"]
      .map((key) => settingIn(settings, key))
      .find((value) => value?.includes(".")) ?? "";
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

/** The words, such as `nightly`, under which mike publishes the whole of an MkDocs site. */
export function versionAliases({ settings }: Site, tree: Tree): string[] {
  if (!/\bmike\b/.test(settings)) return [];
  const commands = buildText(tree).match(/(?<=\bmike (?:deploy|alias)) .*/g) ?? [];
  return commands.flatMap((command) => command.match(/(?<= ["']?)[a-z]+(?=["']?(\s|$))/g) ?? []);
}

/**
 * For settings that give no address: a host, or up to two folders on it, with the project's name, under which
 * at least half of the README's links are pages here. `paths` are those links.
 */
export function linkedStarts(
  tree: Tree,
  { repository, host: forge }: Remote,
  pageAt: (path: string) => string | undefined,
): { start: string; paths: string[] }[] {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const readme = tree.read("README.md", []) ?? tree.read("README.rst", []) ?? "";
  const links = [...readme.matchAll(DEEP_LINK)].map(([, link = ""]) =>
    link.toLowerCase().replace(/\/+$/, "").split("/"),
  );
  // A host leaves out the language or the editor at the end of a name.
  const name = letters(nameOf(repository).replace(/(?<=.{4})(\.\w+|-(rs|js|py|go|rb))$/, ""));
  const found: { start: string; paths: string[] }[] = [];
  for (const depth of [1, 2, 3]) {
    const below = links.filter((steps) => steps.length > depth && steps[0] !== forge);
    for (const [start, group] of groupBy(below, (steps) => `${steps.slice(0, depth).join("/")}/`)) {
      // A number is a version's, whose pages are not today's.
      if (!letters(start).includes(name) || /\d/.test(start)) continue;
      if (found.some((one) => start.startsWith(one.start))) continue;
      const all = unique(group.map((steps) => steps.slice(depth).join("/")));
      const paths = all.filter(pageAt);
      if (paths.length * 2 >= all.length && (depth === 1 || paths.length >= LEAST_PAGES))
        found.push({ start, paths });
    }
  }
  return found;
}
