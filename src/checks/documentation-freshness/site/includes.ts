import { groupBy, memoize, once } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import type { Tree } from "../tree.js";

const INCLUDE = /(?:^include::|\.\. include:: |\{include\} )([^\s[]+)/gm;

const known = new WeakMap<Tree, (page: string) => string[]>();

/** The AsciiDoc and Sphinx pages that take a file in, directly or through others. An attribute may give its folder, so only its name is compared. */
export function includersOf(page: string, tree: Tree): string[] {
  const find = known.get(tree) ?? finder(tree);
  known.set(tree, find);
  return find(page);
}

function finder(tree: Tree): (page: string) => string[] {
  const byName = once(() =>
    groupBy(
      tree.files.filter(isPage).flatMap((path) =>
        [...(tree.read(path, []) ?? "").matchAll(INCLUDE)].map(([, target = ""]) => ({
          path,
          name: nameOf(target).replace(/.*[$}]/, ""),
        })),
      ),
      ({ name }) => name,
    ),
  );
  return memoize((page: string) => {
    const found = new Set([page]);
    for (const one of found)
      for (const { path } of byName().get(nameOf(one)) ?? []) found.add(path);
    return [...found].slice(1);
  });
}
