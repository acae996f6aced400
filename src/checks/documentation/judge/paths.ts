import { posix } from "node:path";
import { type Document, isForContributors, isForeign, isProse, isTemplate } from "../documents.js";
import type { Removals } from "../past.js";
import type { Reference } from "../reference.js";
import { folderOf, foldersAbove, isUnder, resolveFrom, type Tree } from "../tree.js";
import type { MissingPath } from "./missing-paths.js";
import { doubtFromWording, isGivenAsExample, speaksOfThePast } from "./wording.js";

// Any project may have files of these names, so a manual that uses one may mean its reader's.
const SETTINGS =
  /^\.[^/]+$|^[^/]*(config|rc|lock)\.[\w.]+$|^[^/]+\.(json|ya?ml|toml|ini|cfg|txt|lock|html)$|^([A-Z_]+\.md|[A-Z]\w+file|go\.(mod|sum))$/;
const COMMON =
  /^\.[^/]+\/[^/]+$|^\.(cursor|claude|vscode)\/|^((src|lib|app|tests?)\/)?(index|main|app|server|cli|config|settings|utils?|test|setup|conftest|lib|mod|__\w+__)\.[\w.]+$/;
const SAMPLE = /(^|\/)(examples?|samples?|demos?|playground|tests?|docs?|\.[^/]+)\//;

interface Place {
  path: string;
  base: string;
}

/** The path that a span or a command names, if it is not there and git shows that it was. */
export function findRemovedPath(
  reference: Reference,
  tree: Tree,
  removals: Removals,
  recent: ReadonlySet<string>,
): MissingPath | undefined {
  const { document, name, folder, inCommand, isPage } = reference;
  if (removals.endingIn(posix.basename(name)).length === 0) return undefined;
  const ending = posix.normalize(name).replace(/^\/|\/$/g, "");
  const places = basesOf(reference, tree).flatMap((base) => {
    const path = resolveFrom(base, name);
    return path === undefined ? [] : { base, path };
  });
  const exists = ({ path }: Place): boolean =>
    tree.hasModule(isPage ? path.replace(/\.rst$/, "") : path);
  if (places.length === 0 || places.some(exists)) return undefined;

  const home = tree.packageOf(document.path);
  const direct = places.find(({ path }) => removals.commits.has(path));
  const isAnchored = folder !== undefined || /^\.{0,2}\//.test(name);
  const place = direct ?? (isAnchored ? undefined : inferPlace(ending, home, tree, removals));
  const commit = place && removals.commits.get(place.path);
  if (!place || !commit || speaksOfThePast(reference, recent.has(commit))) return undefined;
  const isFile = removals.files.has(place.path);
  if (name.startsWith("/") && !isFile) return undefined;

  // It may be meant from a workspace package, or be the end of a longer path.
  const scope = direct && !isUnder(direct.path, home) ? "" : home;
  const namesakes = folder === undefined ? placesOf(ending, tree.endingIn(ending), scope) : [];
  if (namesakes.length > 0 && !direct) return undefined;
  if (namesakes.some(({ base }) => tree.packages.has(base))) return undefined;
  const isShortened = namesakes.length > 0 && !inCommand && !recent.has(commit);

  const isBare = !ending.includes("/") && !isPage;
  const inManual = isManual(document, tree);
  const isCommon = recent.has(commit)
    ? inManual && SETTINGS.test(ending)
    : (isBare && (inManual || !isFile)) || SETTINGS.test(ending) || COMMON.test(ending);
  const isSure = direct !== undefined && !isBare && !isCommon && namesakes.length === 0;
  const doubt = isShortened
    ? `it may be short for ${namesakes[0]?.path}`
    : (doubtFromWording(reference) ??
      (isSure
        ? undefined
        : doubtAboutPlace(reference, place, { isCommon, isDirect: !!direct }, tree)));
  return { reference, ...place, commit, mustPredate: !isSure, doubt };
}

/** The folders that a reference may be meant from, nearest first. */
export function basesOf({ document, folder }: Reference, tree: Tree): string[] {
  const above = foldersAbove(document.path);
  if (folder === undefined) return above;
  const entered = above.flatMap((base) => resolveFrom(base, folder) ?? []);
  return entered.filter((base) => tree.has(base));
}

function isManual({ path, format }: Document, tree: Tree): boolean {
  return isProse(format) && (tree.siteOf(path) !== undefined || /(^|\/)docs?\//.test(path));
}

function placesOf(ending: string, paths: readonly string[], home: string): Place[] {
  return paths
    .filter((path) => isUnder(path, home) && !isForeign(path))
    .map((path) => ({ path, base: path.slice(0, -ending.length - 1) }));
}

/** A removed path that ends so, in the document's package or where that package used to be. */
function inferPlace(
  ending: string,
  home: string,
  tree: Tree,
  removals: Removals,
): Place | undefined {
  const formerHomes = home === "" ? [] : removals.endingIn(posix.basename(home));
  return [home, ...formerHomes.filter((folder) => !tree.has(folder))]
    .flatMap((folder) => placesOf(ending, removals.endingIn(ending), folder))
    .find(({ path }) => !tree.has(path));
}

function doubtAboutPlace(
  reference: Reference,
  { path, base }: Place,
  { isCommon, isDirect }: { isCommon: boolean; isDirect: boolean },
  tree: Tree,
): string | undefined {
  const { document } = reference;
  const folder = folderOf(document.path);
  const isBeside = folder !== "" && `/${path}`.includes(`/${posix.basename(folder)}/`);

  if (isGivenAsExample(reference)) return "it is given as an example";
  if (isBeside && !isManual(document, tree) && isProse(document.format)) return undefined;
  if (isTemplate(document.path)) return "it may exist where the template is copied";
  if (isCommon && !isForContributors(document)) return "it may be in the reader's project";
  return !isDirect && SAMPLE.test(`${base}/`) ? "only a sample had that name" : undefined;
}
