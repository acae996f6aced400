import { memoize } from "../../../domain/collections.js";
import { splitFrontMatter } from "../../../domain/front-matter.js";
import { folderOf, foldersAbove, joined, nameOf } from "../../../domain/paths.js";
import { isFragment, isPage } from "../../../repo/document-kinds.js";
import { isUnder, type Tree } from "../tree.js";
import { includersOf } from "./includes.js";
import type { Site } from "./sites.js";

const MENU =
  /(^|\/)(SUMMARY\.md|_?(sidebars?|nav|navigation|menus?|toc|toctree|meta)[\w.-]*\.\w+|\.pages|\.nav\.yml|(index|contents)\.(rst|md))$/;

/** Tells whether a site's navigation lists a page, by name or because it lists every page. */
export function navigation(tree: Tree): (path: string) => boolean {
  const menusOf = memoize((site: Site) => {
    const menus = tree.files.filter(
      (file) =>
        MENU.test(file) &&
        [site.folder, ...site.roots].some((folder) => isUnder(file, folder)) &&
        !tree.isForeign(file),
    );
    const text = [site.settings, ...menus.map((file) => tree.read(file, []))].join("\n");
    return {
      text,
      words: new Set(text.match(/[\w./-]+/g)?.map((word) => nameOf(word).replace(/\.\w+$/, ""))),
    };
  });
  return memoize((path) => {
    const site = tree.siteAround(path);
    if (!site) return false;
    const { text, words } = menusOf(site);
    if (
      words.has(
        nameOf(path)
          .replace(/\.\w+$/, "")
          .replace(/^\d+-/, ""),
      ) ||
      words.has(nameOf(path).replace(/\.\w+$/, ""))
    )
      return true;
    if (tree.publisherOf(path) !== site) return false;
    if (site.generator === "mkdocs") return !/^nav\b/m.test(site.settings);
    if (site.generator === "starlight" || /autogenerate|:glob:/.test(text)) return true;
    return (
      site.generator === "other" &&
      /^title\b/m.test(splitFrontMatter(tree.read(path, []) ?? "").frontMatter ?? "")
    );
  });
}

/** Mintlify's menu names every page that it shows, so a page that is not there is reached only by a link. */
export function isOffMenu(path: string, tree: Tree): boolean {
  const site = tree.publisherOf(path);
  if (site?.generator !== "mintlify" || !path.endsWith(".mdx") || isFragment(path)) return false;
  const page = path.slice(site.folder.length).replace(/^\/|(\/?\bindex)?\.mdx$/g, "");
  const { settings } = site;
  return settings.includes('"pages"') && !settings.includes('"$ref"') && !settings.includes(page);
}

/** mdBook builds only the pages that its summary lists, and what those include. */
export function isLeftOutOfBook(path: string, tree: Tree): boolean {
  const site = tree.publisherOf(path);
  const root = site?.generator === "mdbook" && site.roots.find((one) => isUnder(path, one));
  const summary = root && tree.read(joined(root, "SUMMARY.md"), []);
  if (!summary || /^(README|SUMMARY)\.md$/.test(nameOf(path))) return false;
  const isListed = (page: string): boolean =>
    summary.replaceAll("%20", " ").includes(page.slice(root.length + 1));
  return !isListed(path) && !includersOf(path, tree).some(isListed);
}

const VERSION = /^(?:v|version[-_]?)(\d+)(?:\.(\d+))?(?:\.[\dx]+)*$|^(\d+)\.(\d+|x)(?:\.[\dx]+)*$/i;

function versionOf(name: string): number | undefined {
  const [, ...parts] = VERSION.exec(name) ?? [];
  const [major, minor] = parts.filter(Boolean);
  return major === undefined ? undefined : Number(major) * 1000 + (Number(minor) || 0);
}

/** Gives the folder of an older version's manual that holds a page: one named for a version, beside a later one or the pages that followed it. */
export function olderManuals(tree: Tree): (page: string) => string | undefined {
  // Old manuals may be gathered in `versions/`, beside the current pages.
  const hasSuccessor = (page: string, folder: string): boolean =>
    nameOf(page) !== "README.md" &&
    [folderOf(folder), folderOf(folder).replace(/(^|\/)versions$/, "")].some((current) =>
      tree.has(joined(current, page.slice(folder.length + 1))),
    );
  const namesIn = memoize((parent: string): string[] =>
    [...tree.folders].filter((folder) => folderOf(folder) === parent).map(nameOf),
  );
  // The current manual may have no number, and may have dropped some pages.
  const wasFollowed = memoize((folder: string): boolean => {
    const pages = tree.files.filter((file) => isUnder(file, folder) && isPage(file));
    const followed = pages.filter((page) => hasSuccessor(page, folder));
    return followed.length > Math.max(pages.length / 2, 2);
  });
  const isOlder = (folder: string, page: string): boolean => {
    // `docs-v3` beside `docs`.
    const current = /^(.*(?:docs?|site))[-_]v?\d+(?:\.[\dx]+)?$/.exec(folder)?.[1];
    if (current !== undefined) return tree.has(current);
    // The next release overwrites it with the pages beside it.
    if (/^(latest|stable)$/.test(nameOf(folder)))
      return tree.has(joined(folderOf(folder), `next${page.slice(folder.length)}`));
    const version = versionOf(nameOf(folder));
    if (version === undefined) return false;
    const siblings = namesIn(folderOf(folder));
    const isLater = (name: string): boolean =>
      (versionOf(name) ?? 0) > version || /^(latest|current|next|stable)$/.test(name);
    const isOnly = siblings.filter((name) => versionOf(name) !== undefined).length === 1;
    return siblings.some(isLater) || (isOnly && hasSuccessor(page, folder)) || wasFollowed(folder);
  };
  return (page) => {
    const folder = foldersAbove(page).find((one) => isOlder(one, page));
    return folder && `${folder}/`;
  };
}

/** The folder of translations that holds a page, where a service writes them. */
export function translationOf(path: string, tree: Tree): string | undefined {
  const isServed = ["crowdin.yml", "crowdin.yaml", ".weblate", ".tx/config"].some(
    (name) => tree.endingIn(name).length > 0,
  );
  const locale = isServed
    ? foldersAbove(path).find((folder) =>
        /^(?!en)([a-z]{2}|[a-z]{2,3}[-_][A-Z][A-Za-z]{1,3}|[a-z]{2}[-_][a-z]{2})$/.test(
          nameOf(folder),
        ),
      )
    : undefined;
  return locale && `${folderOf(locale) || "."}/`;
}
