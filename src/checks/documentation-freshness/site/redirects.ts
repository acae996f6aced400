import { splitFrontMatter } from "../../../domain/front-matter.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { FRONT_LINK } from "../read/inline.js";
import type { Tree } from "../tree.js";
import type { Site } from "./sites.js";

/** The title of a menu's entry is often the last step of its address, and serves nothing. */
export const MENU_TITLE =
  /^ *- ["']?[A-Z][\w -]*["']?:(?= |$)|\b(text|label|title|group|name|tab|anchor)["']?: *["'][^"'/\n]*["']/gm;
const SERVES =
  /(^|\/)(_redirects|redirects\.txt|\.htaccess|[^/]*\.(json|ya?ml|toml|[cm]?[jt]s|py|conf))$/;

/** Everything that could give one of a site's pages another address, as one text in lower case. */
export function rulesOf(site: Site, pages: readonly string[], tree: Tree): string {
  const isNear = (file: string): boolean =>
    /redirect/i.test(file) || folderOf(file) === site.folder || !file.includes("/");
  const servers = tree.files.filter(
    (file) => SERVES.test(file) && isNear(file) && !/lock|sidebar/.test(file),
  );
  const fronts = pages
    .map((page) => splitFrontMatter(tree.read(page, []) ?? "").frontMatter ?? "")
    .map((front) => front.replace(FRONT_LINK, ""))
    .map((front) => front.replace(/^(?:slug|id) ?[:=] *["']?([\w-]+)["']?$/gm, "slug $1"));
  const texts = [site.settings, ...servers.map((file) => servedBy(file, tree))]
    .map((text) => text.replace(MENU_TITLE, ""))
    .concat(fronts);
  return `${texts.join("\n").toLowerCase()}\n`;
}

/** Whether `rules` name a route, or all that is in a folder above it. The end of another page's path does not count. */
export function mayRedirect(
  rules: string,
  route: string,
  isPage: (route: string) => boolean,
): boolean {
  const mentions = (path: string, after: string): RegExpExecArray[] => [
    ...rules.matchAll(new RegExp(`(?<![\\w-])${path.replace(/[^\w/-]/g, "\\$&")}${after}`, "g")),
  ];
  const startOf = (index: number): string =>
    /[\w./-]*$/.exec(rules.slice(Math.max(index - 100, 0), index))?.[0] ?? "";
  const steps = route.split("/");
  return (
    mentions(route, "(?![\\w-]|/(?!index\\b)\\w)").some(
      ({ index }) => !isPage(startOf(index) + route),
    ) ||
    rules.includes(`slug ${nameOf(route)}\n`) ||
    steps.some(
      (_, end) =>
        end > 0 &&
        mentions(steps.slice(0, end).join("/"), "/(?:[*:(]|\\.\\*|[\"'`]\\))").length > 0,
    )
  );
}

/** The address to which a rule sends the reader is not served by that rule. */
function servedBy(file: string, tree: Tree): string {
  const text = tree.read(file, []) ?? "";
  return /^_redirects$|\.txt$/.test(nameOf(file)) ? text.replace(/^(\S+) .*/gm, "$1") : text;
}
