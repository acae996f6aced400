import { posix } from "node:path";
import { type Document, isForContributors, isForeign, isProse, isTemplate } from "../documents.js";
import type { Removals } from "../doc-history.js";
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

/** A removed path that a reference may mean. */
interface Match extends Place {
  commit: string;
  /** The reference, as the end of a path. */
  ending: string;
  /** It resolves so from one of the reference's own folders. */
  isDirect: boolean;
  isFile: boolean;
}

/** The path that a span or a command names, if it is not there and git shows that it was. */
export function findRemovedPath(
  reference: Reference,
  tree: Tree,
  removals: Removals,
  recent: ReadonlySet<string>,
): MissingPath | undefined {
  const match = matchRemoval(reference, tree, removals);
  if (!match || (reference.name.startsWith("/") && !match.isFile)) return undefined;
  const { path, base, commit, isDirect } = match;
  const isRecent = recent.has(commit);
  if (speaksOfThePast(reference, isRecent)) return undefined;
  const namesakes = namesakesOf(reference, match, tree);
  if (namesakes.some((one) => !isDirect || tree.packages.has(one.base))) return undefined;
  return {
    reference,
    path,
    base,
    commit,
    ...weigh(reference, match, namesakes[0], isRecent, tree),
  };
}

function matchRemoval(reference: Reference, tree: Tree, removals: Removals): Match | undefined {
  const { document, name, folder } = reference;
  if (removals.endingIn(posix.basename(name)).length === 0) return undefined;
  const places = vacantPlaces(reference, tree);
  if (places.length === 0) return undefined;
  const ending = posix.normalize(name).replace(/^\/|\/$/g, "");
  const direct = places.find(({ path }) => removals.commits.has(path));
  const isAnchored = folder !== undefined || /^\.{0,2}\//.test(name);
  const home = tree.packageOf(document.path);
  const place = direct ?? (isAnchored ? undefined : inferPlace(ending, home, tree, removals));
  const commit = place && removals.commits.get(place.path);
  if (!place || !commit) return undefined;
  return { ...place, commit, ending, isDirect: !!direct, isFile: removals.files.has(place.path) };
}

/** Where a reference may lead. Empty if something is at any of those places. */
function vacantPlaces(reference: Reference, tree: Tree): Place[] {
  const places = basesOf(reference, tree).flatMap((base) => {
    const path = resolveFrom(base, reference.name);
    return path === undefined ? [] : { base, path };
  });
  const exists = ({ path }: Place): boolean =>
    tree.hasModule(reference.isPage ? path.replace(/\.rst$/, "") : path);
  return places.some(exists) ? [] : places;
}

/** It may be meant from a workspace package, or be the end of a longer path. */
function namesakesOf({ document, folder }: Reference, match: Match, tree: Tree): Place[] {
  if (folder !== undefined) return [];
  const home = tree.packageOf(document.path);
  const scope = match.isDirect && !isUnder(match.path, home) ? "" : home;
  return placesOf(match.ending, tree.endingIn(match.ending), scope);
}

function weigh(
  reference: Reference,
  match: Match,
  namesake: Place | undefined,
  isRecent: boolean,
  tree: Tree,
): Pick<MissingPath, "mustPredate" | "doubt"> {
  if (namesake && !reference.inCommand && !isRecent) {
    return { mustPredate: true, doubt: `it may be short for ${namesake.path}` };
  }
  const isBare = !match.ending.includes("/") && !reference.isPage;
  const inManual = isManual(reference.document, tree);
  const isCommon = isCommonName(match, { isBare, inManual, isRecent });
  const isSure = match.isDirect && !(isBare || isCommon || namesake);
  const doubt = isSure ? undefined : doubtAboutPlace(reference, match, isCommon, tree);
  return { mustPredate: !isSure, doubt: doubtFromWording(reference) ?? doubt };
}

function isCommonName(
  { ending, isFile }: Match,
  { isBare, inManual, isRecent }: Record<"isBare" | "inManual" | "isRecent", boolean>,
): boolean {
  if (isRecent) return inManual && SETTINGS.test(ending);
  return (isBare && (inManual || !isFile)) || SETTINGS.test(ending) || COMMON.test(ending);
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
  { path, base, isDirect }: Match,
  isCommon: boolean,
  tree: Tree,
): string | undefined {
  const { document } = reference;
  if (isGivenAsExample(reference)) return "it is given as an example";
  if (isBeside(path, document) && !isManual(document, tree)) return undefined;
  if (isTemplate(document.path)) return "it may exist where the template is copied";
  if (isCommon && !isForContributors(document)) return "it may be in the reader's project";
  return !isDirect && SAMPLE.test(`${base}/`) ? "only a sample had that name" : undefined;
}

/** Whether a page stands in a folder of the same name as one that held the path. */
function isBeside(path: string, page: Document): boolean {
  const folder = posix.basename(folderOf(page.path));
  return isProse(page.format) && folder !== "" && `/${path}`.includes(`/${folder}/`);
}
