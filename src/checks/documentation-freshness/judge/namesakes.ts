import { posix } from "node:path";
import { folderOf, joined, nameOf } from "../../../domain/paths.js";
import { textsAt } from "../../../repo/history/contents.js";
import { revisionBefore } from "../../../repo/history/context.js";
import type { DocHistory } from "../doc-history.js";
import { isUnder, type Tree } from "../tree.js";
import { spellingsOf } from "./living-names.js";

export interface Removed {
  path: string;
  commit: string;
}

/** A namesake may have taken a file's place if it holds this share of its lines. */
const LEAST_SHARE = 0.3;

function onlyNamesake(path: string, tree: Tree): string | undefined {
  const [namesake, another] = tree.endingIn(nameOf(path));
  return namesake === undefined || another !== undefined || tree.isForeign(namesake)
    ? undefined
    : namesake;
}

/** The one file of that name, if its folder has the same name, or is just above or somewhere below the one given. */
export function nearNamesake(path: string, tree: Tree): string | undefined {
  const namesake = onlyNamesake(path, tree);
  if (namesake === undefined) return undefined;
  const [given, real] = [folderOf(path), folderOf(namesake)];
  const isNear =
    nameOf(given) === nameOf(real) ||
    folderOf(given) === real ||
    (given === "" ? folderOf(real) === "" : isUnder(real, given));
  return isNear ? namesake : undefined;
}

/** For each removed file, the one file of that name, if it holds much of the old text. Git sees no move where a file is copied first. */
export async function namesakesWithText(
  removed: readonly Removed[],
  tree: Tree,
  past: DocHistory,
): Promise<Map<string, string>> {
  const pairs = removed.flatMap(({ path, commit }) => {
    const namesake = onlyNamesake(path, tree);
    const old = `${revisionBefore(commit)}:${path}`;
    return namesake === undefined || tree.folders.has(namesake) ? [] : { path, namesake, old };
  });
  if (pairs.length === 0) return new Map();
  const texts = await past.ask("Where files were moved to", () =>
    textsAt(
      past,
      pairs.map(({ old }) => old),
    ),
  );
  const linesOf = (text = ""): string[] =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => line.length > 12);
  const alike = pairs.filter(({ path, namesake, old }) => {
    // Its folders went with it, which is all that an image can show.
    if (namesake.includes("/") && path.endsWith(`/${namesake}`)) return true;
    const [then, now] = [linesOf(texts?.get(old)), new Set(linesOf(tree.read(namesake, [])))];
    return then.filter((line) => now.has(line)).length > then.length * LEAST_SHARE;
  });
  return new Map(alike.map(({ path, namesake }) => [path, namesake]));
}

/** Where the commit put it with its words joined in another style, as `treeSitter` for `tree-sitter`, or with an ordering prefix. */
export async function inOtherStyle(
  { path, commit }: Removed,
  tree: Tree,
  past: DocHistory,
): Promise<string[]> {
  const places = path.split("/").reduce(
    (folders, part) => {
      const extension = posix.extname(part);
      const names = spellingsOf(posix.basename(part, extension)).map((stem) => stem + extension);
      return folders
        .flatMap((folder) => names.map((name) => joined(folder, name)))
        .filter((place) => tree.has(place));
    },
    [""],
  );
  const isNumbered = (file: string): boolean =>
    nameOf(file).replace(/^\d+[-_.]/, "") === nameOf(path);
  places.push(...tree.filesIn(folderOf(path)).filter(isNumbered));
  if (places.length === 0) return [];
  const changes = (await past.log())?.commit(commit)?.changes ?? [];
  return places.filter((place) =>
    changes.some(
      (one) => one.status === "added" && (one.path === place || isUnder(one.path, place)),
    ),
  );
}
