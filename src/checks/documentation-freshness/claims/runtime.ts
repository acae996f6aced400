import { isRootReadme } from "../../../repo/document-kinds.js";
import { groupBy, memoize, unique } from "../../../domain/collections.js";
import { folderOf, foldersAbove, nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim } from "../claim.js";
import { isSample, mayDefine } from "../definitions.js";
import { isProse } from "../documents.js";
import { BUILD_FILE_NAMES, DOTNET_PROJECT, type Floors, floorsOf } from "../floors.js";
import { isAgentFile } from "../judge/bases.js";
import { lostFacts } from "../judge/lost-facts.js";
import { unpinnedVersions } from "../judge/pinned-versions.js";
import { projectOf } from "../judge/project.js";
import {
  allows,
  describesProject,
  doubtAbout,
  isInstallNeed,
  LANGUAGES,
  listsNeeds,
  listsStack,
  statesNeed,
} from "../judge/runtime-doubts.js";
import { compareVersions } from "../manifests.js";
import { type Facts, runtimeSetUpBy, runtimesIn } from "../read/runtimes.js";
import { isUnder } from "../tree.js";

type Claim = AnyClaim<Facts>;

/** A claim whose version is older than the `least` that the manifest at `path` allows. */
interface Behind {
  claim: Claim;
  path: string;
  least: string;
}

/** The project runs on a stated version of its language or of a package. */
export const runtime: ClaimKind<Facts> = {
  read: {
    prose: (_, document, source) =>
      isProse(document.format) ? runtimesIn(source, () => describesProject(document)) : [],
    command: runtimeSetUpBy,
  },
  async judge(claims, evidence) {
    const project = projectOf(evidence);
    const isNeed = (claim: Claim): boolean =>
      claim.form !== "bare" || (claim.isAlone === true && listsNeeds(claim));
    const behind = leftBehind(claims, evidence).filter(
      ({ claim }) =>
        isNeed(claim) ||
        (isOfProject(claim) &&
          (listsStack(claim) || (LANGUAGES.test(claim.runtime) && statesNeed(claim)))),
    );
    const keyOf = ({ claim, path }: Behind): string =>
      `${path} ${claim.runtime} ${claim.name} ${claim.form}`;
    const search: Search<string> = {
      name: "runtimes",
      key: JSON.stringify(unique(behind.map(keyOf)).sort()),
      covers: (path) => behind.some((one) => one.path === path),
      read(path, bytes) {
        const floors = floorsOf(path, readableText(bytes));
        const then = ({ claim }: Behind): string => floorOf(claim, floors) ?? "0";
        const held = behind.filter((one) => one.path === path && allows(then(one), one.claim));
        return new Map(held.map((one) => [keyOf(one), then(one)]));
      },
    };
    const lost = new Map(
      await lostFacts(behind, { what: "Runtime versions", search, keyOf }, evidence.past),
    );
    const isOfAddOn = ({ document, line }: Claim): boolean =>
      claims.some(
        (one) =>
          one.document === document &&
          Math.abs(one.line - line) === 1 &&
          (one.form !== "bare" || one.isAlone) &&
          project.packages.has(one.runtime),
      );
    const tooOld = behind.flatMap((one) => {
      const [{ claim, path, least }, { commit, value = "0" } = {}] = [one, lost.get(one)];
      const { runtime: name, document } = claim;
      // Only the manifest's past shows that a number after a name was its version.
      const isAskedFor = LANGUAGES.test(name) && commit !== undefined && statesNeed(claim);
      if (!isNeed(claim) && !isAskedFor && parseInt(value) !== parseInt(claim.name)) return [];
      // A library for .NET Standard runs on frameworks that it never targeted.
      if (isDotnet(claim) && !commit) return [];
      const isPlain =
        LANGUAGES.test(name) &&
        (describesProject(document)
          ? claim.isAlone || listsNeeds(claim)
          : commit !== undefined && isInstallNeed(claim));
      const isStack =
        LANGUAGES.test(name) &&
        (claim.isLabelled || (describesProject(document) && listsStack(claim)));
      return {
        claim,
        kind: "stale-version",
        subject: `runtime ${name} ${claim.name}`,
        message: `It ${isNeed(claim) ? `says that ${name} ${claim.name} is enough` : `names ${name} ${claim.name}`}, but ${path} asks for ${least}.`,
        remedy: `State ${least}${isNeed(claim) ? " as the oldest version" : ", or leave the number out"}.`,
        evidence: commit
          ? `${showCommand(commit)} raises the oldest version in ${path} above ${claim.name}.`
          : `No version of ${path} was found that allowed ${claim.name}.`,
        commit,
        // The front page speaks of this project, whenever it was written.
        isOwnName: isPlain || isRootReadme(document.path) || isStack,
        mustPredate: !isPlain && !isAgentFile(document.path),
        doubt: isOfAddOn(claim)
          ? "its list asks for this project too, so it may be a plugin's"
          : isOfNamedPackage(claim, evidence)
            ? "it may be about a package that it names, which allows it"
            : doubtAbout(claim, path, project),
      };
    });
    const judged = new Set<AnyClaim>(tooOld.map(({ claim }) => claim));
    const others = claims.filter((claim) => !judged.has(claim));
    return [...tooOld, ...(await unpinnedVersions(others, evidence))];
  },
};

/** Whether its sentence names the folder of another manifest, and that one allows the version. */
function isOfNamedPackage(claim: Claim, evidence: Evidence): boolean {
  const lines = evidence.tree.read(claim.document.path, [])?.split("\n", claim.line) ?? [];
  // A wrapped sentence starts on the line above. An item or a row starts on its own.
  const near = lines.slice(/^\s*([-*|]|\d+\.) /.test(lines.at(-1) ?? "") ? -1 : -2).join("\n");
  return [...projectOf(evidence).manifests].some(
    ([path, { runtime: own }]) =>
      own?.name === claim.runtime &&
      allows(own.least, claim) &&
      path.includes("/") &&
      [`${folderOf(path)}/`, `\`${folderOf(path)}\``].some((folder) => near.includes(folder)),
  );
}

/** Each of a solution's projects may have targets of its own, whatever those above it say. */
function isDotnet({ runtime: name }: Claim): boolean {
  return name.startsWith(".net");
}

function isOfProject({ document, isLabelled }: Claim): boolean {
  return isLabelled === true || describesProject(document);
}

/** "React 18+" is true of a project that brings React 19, and "React 18" is not. */
function floorOf({ runtime: name, form }: Claim, floors?: Floors): string | undefined {
  const tables = form === "bare" ? [floors?.needed, floors?.used] : [floors?.needed];
  return tables.find((table) => table && Object.hasOwn(table, name))?.[name];
}

/** A document speaks of the nearest manifest above it that has the name, or else of all those below. */
function leftBehind(claims: readonly Claim[], evidence: Evidence): Behind[] {
  const { tree, cache } = evidence;
  const { manifests } = projectOf(evidence);
  const paths = [
    ...manifests.keys(),
    ...BUILD_FILE_NAMES.filter((file) => tree.has(file) && !manifests.has(file)),
    ...(claims.some(isDotnet) ? tree.files : []).filter(
      (path) => DOTNET_PROJECT.test(path) && mayDefine(path) && !isSample(path),
    ),
  ];
  const floorsAt = memoize((path: string) =>
    cache.get("floors", path, (text) => floorsOf(path, text)),
  );
  const byFolder = groupBy(paths, folderOf);
  const above = memoize((path: string) =>
    foldersAbove(path).flatMap((folder) => byFolder.get(folder) ?? []),
  );
  const found = new Map<string, Omit<Behind, "claim">[]>();
  const floorsFor = (claim: Claim, among: readonly string[]): Omit<Behind, "claim">[] =>
    among.flatMap((path) => {
      const least = floorOf(claim, floorsAt(path));
      return least ? { path, least } : [];
    });
  return claims.flatMap((claim) => {
    const { document, form, runtime: name } = claim;
    const [nearest] = floorsFor(claim, above(document.path));
    if (nearest && allows(nearest.least, claim)) return [];
    if (nearest && form !== "bare" && !isDotnet(claim)) return { claim, ...nearest };
    if (!nearest && !(isOfProject(claim) && (form === "bare" || LANGUAGES.test(name)))) return [];
    const key = `${name} ${form}`;
    if (!found.has(key)) found.set(key, floorsFor(claim, paths));
    const top = folderOf(nearest?.path ?? above(document.path)[0] ?? "");
    const below = (found.get(key) ?? []).filter(({ path }) => isUnder(path, top));
    const [lowest] = below.sort((a, b) => compareVersions(a.least, b.least));
    if (!lowest || allows(lowest.least, claim)) return [];
    // A package that sets no limit may be the one that is meant.
    const isOpen = (path: string): boolean =>
      nameOf(path) === nameOf(lowest.path) &&
      !manifests.get(path)?.isPrivate &&
      (manifests.get(path)?.name !== undefined || !path.endsWith(".toml")) &&
      !floorOf(claim, floorsAt(path));
    return !nearest && LANGUAGES.test(name) && paths.some(isOpen)
      ? []
      : { claim, ...(nearest ?? lowest) };
  });
}
