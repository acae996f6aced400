import { posix } from "node:path";
import { folderOf, joined, nameOf } from "../../../domain/paths.js";
import { isTemplate, isRootReadme } from "../../../repo/document-kinds.js";
import { languageOf } from "../../../repo/languages.js";
import type { Claim as AnyClaim } from "../claim.js";
import type { Removals } from "../doc-history.js";
import { type Document, isForContributors, isProse } from "../documents.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";
import { basesOf } from "./bases.js";
import {
  isCommonPath,
  isHostSettings,
  isInUsualFolder,
  isOwnPath,
  isTellingName,
  SETTINGS,
} from "./common-paths.js";
import type { MissingPath, PathFacts } from "./path-facts.js";
import { doubtFromWording, isGivenAsExample, isNegated, sentenceOf } from "./wording.js";

type Claim = AnyClaim<PathFacts>;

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
  claim: Claim,
  tree: Tree,
  removals: Removals,
  recent: ReadonlySet<string>,
): MissingPath | undefined {
  const match = matchRemoval(claim, tree, removals);
  if (!match || (claim.name.startsWith("/") && !match.isFile)) return undefined;
  const { path, base, commit, isDirect } = match;
  const isRecent = recent.has(commit);
  const namesakes = namesakesOf(claim, match, tree);
  if (namesakes.some((one) => !isDirect || tree.packages.has(one.base))) return undefined;
  return {
    claim,
    path,
    base,
    commit,
    ...weigh(claim, match, namesakes[0], isRecent, tree),
  };
}

function matchRemoval(claim: Claim, tree: Tree, removals: Removals): Match | undefined {
  const { document, name, folder } = claim;
  if (removals.endingIn(posix.basename(name)).length === 0) return undefined;
  const places = vacantPlaces(claim, tree);
  if (places.length === 0) return undefined;
  const ending = posix.normalize(name).replace(/^\/|\/$/g, "");
  const direct = places.find(({ path }) => removals.commits.has(path));
  const isAnchored =
    claim.isUnmarked || claim.isListed || folder !== undefined || /^\.{0,2}\//.test(name);
  const home = tree.packageOf(document.path);
  const own = folderOf(document.path);
  const place = direct ?? (isAnchored ? undefined : inferPlace(ending, own, home, tree, removals));
  const commit = place && removals.commits.get(place.path);
  if (!place || !commit) return undefined;
  return { ...place, commit, ending, isDirect: !!direct, isFile: removals.files.has(place.path) };
}

/** Where a reference may lead. Empty if something is at any of those places. */
function vacantPlaces(claim: Claim, tree: Tree): Place[] {
  const places = basesOf(claim, tree).flatMap((base) => {
    const path = resolveFrom(base, claim.name);
    return path === undefined ? [] : { base, path };
  });
  const exists = ({ path }: Place): boolean =>
    tree.hasModule(claim.isPage ? path.replace(/\.rst$/, "") : path);
  return places.some(exists) ? [] : places;
}

/** It may be meant from a workspace package, or be the end of a longer path. */
function namesakesOf({ document, folder }: Claim, match: Match, tree: Tree): Place[] {
  if (folder !== undefined) return [];
  const home = tree.packageOf(document.path);
  const scope = match.isDirect && !isUnder(match.path, home) ? "" : home;
  return placesOf(match.ending, tree.endingIn(match.ending), scope, tree);
}

function weigh(
  claim: Claim,
  match: Match,
  namesake: Place | undefined,
  isRecent: boolean,
  tree: Tree,
): Pick<MissingPath, "mustPredate" | "isOwnName" | "doubt"> {
  if (namesake && !claim.inCommand && !isRecent) {
    return { mustPredate: true, doubt: `it may be short for ${namesake.path}` };
  }
  const isBare = !match.ending.includes("/") && !claim.isPage;
  const [elsewhere] =
    isBare && !claim.inCommand && !claim.name.startsWith(".")
      ? placesOf(match.ending, tree.endingIn(match.ending), "", tree)
      : [];
  // A bare name says nothing of where the file is, so it stays true while any file has it.
  if (
    elsewhere &&
    (!isRecent || !namesake || match.path !== match.ending || isListedUnder(claim, elsewhere, tree))
  )
    return { doubt: `it may be short for ${elsewhere.path}` };
  const isFrontPage = isRootReadme(claim.document.path) && !claim.inCommand;
  const inManual = isManual(claim.document, tree);
  // A tool makes its hidden folder in each project, and a plugin is set up in its host's settings.
  const isReaders = match.isFile
    ? isFrontPage && isBare && isHostSettings(match.ending, tree)
    : (isFrontPage || inManual) && /^\.(?!github\b)/.test(match.ending);
  if ((isReaders || isSitesOwn(claim, match, tree)) && !isForContributors(claim.document))
    return { doubt: "it may be in the reader's project" };
  // Go and Cargo name a program after its folder.
  if (
    match.isFile &&
    nameOf(match.path) === nameOf(folderOf(match.path)) &&
    tree.has(folderOf(match.path))
  )
    return { doubt: "a build may make it" };
  const isCommon = isCommonName(match, { isBare, inManual, isRecent });
  const isSure = match.isDirect && !(isBare || isCommon || namesake);
  const isOwnName =
    isSure &&
    isProse(claim.document.format) &&
    isOwnPath(match.ending, match.isFile, tree) &&
    !isNegated(claim);
  // An example for users may be of their own files, even if the project once had one like it.
  const mayBeExample =
    !isSure ||
    (!isForContributors(claim.document) && (!isOwnName || isInUsualFolder(match.ending)));
  if (mayBeExample && isGivenAsExample(claim)) return { doubt: "it is given as an example" };
  const doubt = isSure ? undefined : doubtAboutPlace(claim, match, isCommon, tree);
  return { mustPredate: !isSure, isOwnName, doubt: doubtFromWording(claim) ?? doubt };
}

/** A manual has no cause to name the settings or assets of its own site, unless its readers' sites have them too. */
function isSitesOwn({ document }: Claim, { path, isFile }: Match, tree: Tree): boolean {
  const site = tree.siteOf(document.path);
  const isPart = /(^|\/)(\.\w[\w-]*|public|static)\//.test(path.slice(site?.length));
  return !!site && isFile && isUnder(path, site) && isPart;
}

function isCommonName(
  { ending, isFile }: Match,
  { isBare, inManual, isRecent }: Record<"isBare" | "inManual" | "isRecent", boolean>,
): boolean {
  if (isRecent) return inManual && SETTINGS.test(ending);
  const isOwnSource = languageOf(ending) !== undefined && isTellingName(ending);
  return (isBare && (!isFile || (inManual && !isOwnSource))) || isCommonPath(ending);
}

export function isManual({ path, format }: Document, tree: Tree): boolean {
  return isProse(format) && (tree.siteOf(path) !== undefined || /(^|\/)docs?\//.test(path));
}

function placesOf(ending: string, paths: readonly string[], home: string, tree: Tree): Place[] {
  return paths
    .filter((path) => isUnder(path, home) && !tree.isForeign(path))
    .map((path) => ({ path, base: path.slice(0, -ending.length - 1) }));
}

/** A removed path that ends so, below the document, in its package or where that package used to be. */
function inferPlace(
  ending: string,
  own: string,
  home: string,
  tree: Tree,
  removals: Removals,
): Place | undefined {
  const formerHomes = home === "" ? [] : removals.endingIn(posix.basename(home));
  return [own, home, ...formerHomes.filter((folder) => !tree.has(folder))]
    .flatMap((folder) => placesOf(ending, removals.endingIn(ending), folder, tree))
    .find(({ path }) => !tree.has(path));
}

function doubtAboutPlace(
  claim: Claim,
  { path, base, isDirect, ending }: Match,
  isCommon: boolean,
  tree: Tree,
): string | undefined {
  const { document } = claim;
  const isPlaced = isInNamedFolder(claim, path);
  // Programs write data files of any name, and seldom source files.
  if (
    !isDirect &&
    !isPlaced &&
    !ending.includes("/") &&
    !languageOf(path) &&
    !isTellingName(ending)
  )
    return "only a file in another folder had that name";
  if (SETTINGS.test(ending) && /\byour\b/i.test(sentenceOf(claim.setting()).before))
    return "it may be in the reader's project";
  const isFoldersReadme =
    document.path === joined(folderOf(path), "README.md") && path.includes("/");
  if (isBeside(path, document) && (isFoldersReadme || !isManual(document, tree))) return undefined;
  // Many folders have a `handler.ts`.
  if (!isDirect && !isPlaced && /^[a-z]+\.\w+$/.test(ending))
    return "only a file in another folder had that name";
  if (isTemplate(document.path)) return "it may exist where the template is copied";
  if (isCommon && !isForContributors(document)) return "it may be in the reader's project";
  return !isDirect && SAMPLE.test(`${base}/`) ? "only a sample had that name" : undefined;
}

/** Whether a heading above it names the folder that held it, as `## Server (app/server/)` does. */
function isInNamedFolder({ setting }: Claim, path: string): boolean {
  return setting().headings.some((heading) => heading.includes(`${folderOf(path)}/`));
}

/** Whether its item is nested in one that names the folder of `place`. */
function isListedUnder({ document, line }: Claim, place: Place, tree: Tree): boolean {
  const lines = tree.read(document.path, [])?.split("\n", line) ?? [];
  const depth = lines.at(-1)?.search(/\S/) ?? 0;
  const parent = lines.findLast((one) => /\S/.test(one) && one.search(/\S/) < depth);
  return parent?.includes(`${nameOf(place.base)}/`) ?? false;
}

/** Whether a page stands in a folder of the same name as one that held the path. */
function isBeside(path: string, page: Document): boolean {
  const folder = posix.basename(folderOf(page.path));
  return isProse(page.format) && folder !== "" && `/${path}`.includes(`/${folder}/`);
}
