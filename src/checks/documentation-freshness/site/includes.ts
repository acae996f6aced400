import { groupBy, memoize, memoizeWeakly } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { isPage } from "../../../repo/document-kinds.js";
import type { Tree } from "../tree.js";

const INCLUDE =
  /(?:^include::|\.\. include:: |\{include\} |\{\{ ?#include |\{%-? *include(?:-markdown|_relative)? +["']?|-8<-+ +"|@include: *)([^\s["']+?(?=-->|\}\}|:\w+\}\})|[^\s["']+)/gm;

/** The pages that take a file in, directly or through others. An attribute may give its folder, so only its name is compared. */
export function includersOf(page: string, tree: Tree): string[] {
  return finderOf(tree)(page);
}

const finderOf = memoizeWeakly((tree: Tree): ((page: string) => string[]) => {
  const byName = groupBy(
    tree.files.filter(isPage).flatMap((path) =>
      [...(tree.read(path, []) ?? "").matchAll(INCLUDE)].map(([, target = ""]) => ({
        path,
        name: nameOf(target).replace(/.*[$}]/, ""),
      })),
    ),
    ({ name }) => name,
  );
  return memoize((page: string) => {
    const found = new Set([page]);
    for (const one of found) for (const { path } of byName.get(nameOf(one)) ?? []) found.add(path);
    return [...found].slice(1);
  });
});
