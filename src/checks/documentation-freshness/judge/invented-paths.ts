import { groupBy } from "../../../domain/collections.js";
import { folderOf, foldersAbove, nameOf } from "../../../domain/paths.js";
import { isInstructions, isPage, isRootReadme } from "../../../repo/document-kinds.js";
import { languageOf } from "../../../repo/languages.js";
import type { Claim } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { isForContributors } from "../documents.js";
import { resolveFrom, type Tree } from "../tree.js";
import { basesOf, isAgentFile } from "./bases.js";
import { isInUsualFolder } from "./common-paths.js";
import { unspokenPaths } from "./living-names.js";
import type { MissingPath } from "./path-facts.js";
import { doubtFromWording, isGivenAsExample, isHowTo } from "./wording.js";

const FILE = /^(\.\/)?\w[\w./-]*\/[\w.-]+\.[a-z]{1,5}$/;
const STAND_IN =
  /(^|[^a-z])(my|your|foo|bar|baz|x+|xyz|example|sample|some|specific|new|name|file|path|feature|module|component)([^a-z]|$)/i;
const FOLDER = /^(\.\/)?\w[\w.-]*\/([\w.-]+\/)*[\w-]+\/$/;
const SCRIPT = /^\.\/.*\.(ba)?sh$/;
const ROOT_FILE = /^(AGENTS|CLAUDE|GEMINI)\.md$|^\.github\/copilot-instructions\.md$/;

/** The files and folders that an agent's instructions name or a guide runs, and that no commit ever had. */
export async function inventedPaths(
  claims: readonly Claim[],
  tree: Tree,
  past: DocHistory,
): Promise<MissingPath[]> {
  if ((await tree.repo.history()) !== "full") return [];
  const removals = await past.removals();
  const own = claims.filter((claim) => isAgentFile(claim.document.path) || isRunHere(claim));
  const missing = [...groupBy(own, ({ document }) => document)].flatMap(([document, all]) => {
    const shaped = all.filter(
      ({ name, folder }) =>
        folder === undefined && (FILE.test(name) || FOLDER.test(name) || SCRIPT.test(name)),
    );
    const never = shaped
      .filter((one) =>
        [tree, removals].every((paths) => paths.endingIn(endingOf(one)).length === 0),
      )
      .map((claim) => placed(claim, tree));
    // The root's own file is about this repository, as long as what it names would fit in here.
    const strange = never.filter((one) => !ROOT_FILE.test(document.path) || !fitsIn(one, tree));
    const isCopy = strange.length > 1 && never.length * 2 > shaped.length;
    const isAmongForeign = ({ line, name }: Claim): boolean =>
      all.some(
        (other) =>
          other.line === line &&
          other.name !== name &&
          /^\w[\w-]*\/\w/.test(other.name) &&
          tree.endingIn(endingOf(other)).length === 0 &&
          !never.some((one) => one.claim === other && !strange.includes(one)),
      );
    return never
      .filter(({ claim, path }) => !isStandIn(claim, path, tree))
      .filter((one) => isAgentFile(document.path) || fitsIn(one, tree))
      .map((one) => {
        const doubt =
          isCopy || isAmongForeign(one.claim)
            ? "the paths around it never existed either, so it may be about another project"
            : (doubtAboutPlace(one, tree) ?? doubtAboutWords(one.claim));
        return { ...one, doubt, isOwnName: !isAgentFile(document.path) };
      });
  });
  const unspoken = await unspokenPaths(
    missing.flatMap(({ path, doubt }) => (doubt ? [] : nameOf(path))),
    tree,
    past,
  );
  return missing.map((one) => {
    const doubt =
      one.doubt ??
      (unspoken.has(nameOf(one.path)) ? undefined : "the code names it, so a run may make it");
    return doubt ? { ...one, doubt, doubtGroup: one.claim.document.path } : one;
  });
}

/** A source file that a command is given, in the README or a guide for contributors. */
function isRunHere({ name, document, inCommand }: Claim): boolean {
  if (!inCommand || languageOf(name) === undefined) return false;
  const path = name.replace(/^\.\//, "");
  if (!path.includes("/") || isInUsualFolder(path) || isInstructions(document.path)) return false;
  return isRootReadme(document.path) || isForContributors(document);
}

export function endingOf({ name }: Claim): string {
  return name.replace(/^\.\/|\/$/g, "");
}

/** From the nearest folder that has the one which would hold it. */
function placed(claim: Claim, tree: Tree): MissingPath {
  const ending = endingOf(claim);
  const base =
    basesOf(claim, tree).find((one) => tree.has(resolveFrom(one, folderOf(ending)) ?? "\0")) ?? "";
  return { claim, path: resolveFrom(base, ending) ?? ending, base };
}

/** Its folder is here, and holds code, in its own language if it is a file. */
function fitsIn({ claim, path }: MissingPath, tree: Tree): boolean {
  const languages = tree.filesIn(folderOf(path)).flatMap((file) => languageOf(file) ?? []);
  return languages.some((one) => claim.name.endsWith("/") || one === languageOf(path));
}

function doubtAboutPlace(missing: MissingPath, tree: Tree): string | undefined {
  const { claim, path } = missing;
  if (claim.name.endsWith("/"))
    return fitsIn(missing, tree) ? undefined : "git keeps no empty folder, and a run may make it";
  if (SCRIPT.test(claim.name))
    return ROOT_FILE.test(claim.document.path) || (path.includes("/") && tree.has(folderOf(path)))
      ? undefined
      : "it may be run in another project";
  return tree.has(folderOf(path))
    ? undefined
    : "its folder is not here, so it may be in another project";
}

export function isStandIn(claim: Claim, path: string, tree: Tree): boolean {
  const words = nameOf(path).replace(/([a-z])([A-Z])/g, "$1-$2");
  // An import names `a.js` for `a.ts`, and a command that takes a test or a page names any.
  const isLoose =
    tree.hasModule(path.replace(/\.[cm]?js$/, "")) ||
    (claim.inCommand && (/test|spec/i.test(path) || isPage(path)));
  // A file is no folder: `go.mod/go.sum` is short for two files.
  const isPair = foldersAbove(path).some(
    (one) => nameOf(one).includes(".") && tree.endingIn(one).some((it) => !tree.folders.has(it)),
  );
  return isLoose || isPair || STAND_IN.test(words);
}

export function doubtAboutWords(claim: Claim): string | undefined {
  return isGivenAsExample(claim) || isHowTo(claim)
    ? "it is given as an example"
    : doubtFromWording(claim);
}
