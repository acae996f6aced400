import { groupBy, memoize, once } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import type { Tree } from "../tree.js";

const MIRROR = { pages: 5, share: 0.7 };

/** Whether a folder within a skill is made from the site's pages: most of its own have their names. */
export function mirrorsOf(tree: Tree): (folder: string) => boolean {
  const isInSkill = (path: string): boolean => tree.skillOf(path) !== undefined;
  const published = once(() =>
    groupBy(
      tree.files.filter((file) => isPage(file) && tree.siteOf(file) !== undefined),
      topicOf,
    ),
  );
  return memoize((folder) => {
    const pages = tree.filesIn(folder).filter(isPage);
    if (pages.length < MIRROR.pages || !isInSkill(`${folder}/.`)) return false;
    const repeated = pages.filter((page) =>
      published()
        .get(topicOf(page))
        ?.some((other) => !isInSkill(other)),
    );
    return repeated.length >= pages.length * MIRROR.share;
  });
}

function topicOf(page: string): string {
  const stem = nameOf(page).replace(/\.\w+$/, "");
  return stem === "index" ? nameOf(folderOf(page)) : stem;
}
