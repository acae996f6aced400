import { groupBy, memoize } from "../../../domain/collections.js";
import { folderOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import { isProse } from "../documents.js";
import { basesOf, isAgentFile } from "../judge/bases.js";
import { absentEverywhere } from "../judge/living-names.js";
import { lostFacts } from "../judge/lost-facts.js";
import { judgeMissingPaths } from "../judge/missing-paths.js";
import { projectOf } from "../judge/project.js";
import { sentenceOf } from "../judge/wording.js";
import { isManifest, manifestOf } from "../manifests.js";
import { leadOf, locate } from "../read/words.js";
import { resolveFrom } from "../tree.js";

export interface Facts {
  /** It is the artifact of a Maven sample. */
  isArtifact?: boolean;
  /** Its sentence says that something uses it. */
  isUsed?: boolean;
  /** It is a plain word that starts an item, which only the heading above can make a dependency. */
  isItem?: boolean;
}

const PACKAGE = /^(@[\w-]+\/)?[A-Za-z][\w./-]{1,60}$/;
const MARKED = /(?:`|\*\*)([@\w./-]{2,60})(?:`|\*\*)/dg;
const ARTIFACT = /<artifactId>([\w.-]+)</dg;
const USES =
  /\b(dependenc(y|ies)|depends on|(tech|technology) stack|built (with|on)|powered by)\b/i;
const VERB =
  /\b(?:uses|[Ww]e use|[Bb]uilt (?:with|on)|[Pp]owered by|(?:[Dd]epends|[Rr]elies) on)\s/g;
/** One name of those that follow the verb, and what leads to the next. */
const USED =
  /[[`*]{0,3}(?!(?:an?|the|its?|your|this|these)\b)([@\w][\w./-]{0,58}\w)[\]`*]{0,3}(?:\([^)\s]*\))?(?: for(?: (?!and\b)\w+){1,3})?(,? and\s|,\s)?/dy;
const ANOTHER_USER = /\b(if|when|unless|you|your|which|that|who|like|unlike|examples?)\b/i;
const ITEM = /^(?:[-*+] |\|? ?)([@\w][\w./-]{0,58}\w)(?=$|:| [-–—(|]| for | v?[\d^~>])/dg;
const USES_HEADING = /dependenc|\bstack\b|technolog|built with|libraries used/i;

const SEARCH: Search<"own" | "other"> = {
  name: "dependencies",
  key: "",
  covers: isManifest,
  read(path, bytes) {
    const { name, dependencies } = manifestOf(path, readableText(bytes));
    const held = new Map<string, "own" | "other">(dependencies.map((one) => [plain(one), "other"]));
    return name ? held.set(plain(name), "own") : held;
  },
};

/** A package that a list names is a dependency of the project, or one of its modules. */
export const dependency: ClaimKind<Facts> = {
  read: {
    prose(prose, document, source) {
      if (!isProse(document.format)) return [];
      const marked = USES.test(prose)
        ? locate(source, MARKED, packageIn)
        : leadOf(source).filter(({ name }) => PACKAGE.test(name));
      if (!describesProject({ document })) return marked;
      const unmarked: Found<Facts>[] = [
        ...usedIn(source),
        ...locate(source.slice(0, 80), ITEM, (name) => ({ text: name, name, isItem: true })),
      ];
      return [
        ...marked,
        ...unmarked.filter(({ offset }) => !marked.some((one) => one.offset === offset)),
      ];
    },
    code: (text) => locate(text, ARTIFACT, (name) => ({ text: name, name, isArtifact: true })),
  },
  async judge(claims, evidence) {
    const manifests = [...projectOf(evidence).manifests.values()];
    const current = new Set(
      manifests.flatMap(({ name = "", dependencies }) => [name, ...dependencies]).map(plain),
    );
    const others = claims.filter(({ name }) => !current.has(plain(name)));
    const listed = groupBy(
      claims.filter(({ name }) => current.has(plain(name))),
      ({ document }) => document.path,
    );
    const isAmongOthers = ({ document, line }: Claim): boolean =>
      (listed.get(document.path)?.filter((one) => Math.abs(one.line - line) <= 4).length ?? 0) > 1;
    const modules = await removedModules(others, evidence);
    const open = others.filter((claim) => !modules.some((one) => one.claim === claim));
    return [...modules, ...(await droppedDependencies(open, isAmongOthers, evidence))];
  },
};

function packageIn(name: string): Found<Facts> | undefined {
  return PACKAGE.test(name) ? { text: name, name } : undefined;
}

function usedIn(source: string): Found<Facts>[] {
  const found: Found<Facts>[] = [];
  while (VERB.test(source)) {
    USED.lastIndex = VERB.lastIndex;
    for (let match = USED.exec(source); match; match = match[2] ? USED.exec(source) : null) {
      const name = match[1] ?? "";
      found.push({ text: name, name, offset: match.indices?.[1]?.[0], isUsed: true });
    }
  }
  return found;
}

function plain(name: string): string {
  return name.toLowerCase().replaceAll("_", "-");
}

/** Only these describe what the project itself is made of. A manual lists what its reader may install. */
function describesProject({ document: { path } }: Pick<Claim, "document">): boolean {
  return (
    isAgentFile(path) ||
    /(^|\/)(readme|contribut|develop|architecture|install)[^/]*$|^docs\/index\./i.test(path)
  );
}

/** A folder that had a manifest, named without a slash. */
async function removedModules(
  claims: readonly Claim<Facts>[],
  { tree, past }: Evidence,
): Promise<Candidate[]> {
  const removals = await past.removals();
  const missing = claims.flatMap((claim) => {
    if (
      claim.isArtifact ||
      claim.isUsed ||
      claim.isItem ||
      !/^\w+([-_]\w+)+$/.test(claim.name) ||
      removals.endingIn(claim.name).length === 0
    )
      return [];
    if (!describesProject(claim) || tree.endingIn(claim.name).length > 0) return [];
    return basesOf(claim, tree).flatMap((base) => {
      const path = resolveFrom(base, claim.name) ?? "";
      const wasModule = [
        "pom.xml",
        "build.gradle",
        "build.gradle.kts",
        "package.json",
        "Cargo.toml",
        "pyproject.toml",
        "go.mod",
      ].some((file) => removals.files.has(`${path}/${file}`));
      return wasModule
        ? { claim, path, base, commit: removals.commits.get(path), mustPredate: true }
        : [];
    });
  });
  return judgeMissingPaths(missing, tree, past);
}

async function droppedDependencies(
  claims: readonly Claim<Facts>[],
  isAmongOthers: (claim: Claim) => boolean,
  { tree, past, cache }: Evidence,
): Promise<Candidate[]> {
  // Most documents never speak of dependencies, and need not be read again.
  const mayState = memoize((path: string) =>
    cache.get(
      "tells of dependencies",
      path,
      (text) =>
        USES.test(text) || USES_HEADING.test(text.match(/^[#=].*|^.*\n[=~-]{3}/gm)?.join() ?? ""),
    ),
  );
  const isStated = (claim: Claim<Facts>): boolean => {
    if (claim.isUsed) return true;
    if (!mayState(claim.document.path)) return false;
    const { prose, headings } = claim.setting();
    return (!claim.isItem && USES.test(prose)) || USES_HEADING.test(headings.at(-1) ?? "");
  };
  const spellings = ({ name }: Claim): string[] => [
    name,
    plain(name),
    plain(name).replaceAll("-", "_"),
  ];
  const lineOf = ({ document, line }: Claim): string =>
    tree.read(document.path, [])?.split("\n")[line - 1] ?? "";
  // A package that was copied in keeps its name in the code, but has no range of versions any more.
  const hasRange = (claim: Claim): boolean =>
    /^[`* (]*(~>|>=|\^) ?\d/.test(lineOf(claim).split(claim.text)[1] ?? "");
  const lost = await lostFacts(
    claims.filter(
      (claim) =>
        claim.isArtifact || (describesProject(claim) && (isAmongOthers(claim) || isStated(claim))),
    ),
    {
      what: "Dropped dependencies",
      search: SEARCH,
      keyOf: ({ name }) => plain(name),
      pick(claim, losses) {
        if (claim.isArtifact) return losses.find(({ value }) => value === "own");
        const bases = basesOf(claim, tree);
        return losses.find(
          ({ path, value }) =>
            value === "other" && (bases.length === 1 || bases.includes(folderOf(path))),
        );
      },
      async sift(all) {
        const absent = await absentEverywhere(all.flatMap(spellings), tree, past, "dependencies");
        return all.filter(
          (claim) =>
            claim.isArtifact || hasRange(claim) || spellings(claim).every((one) => absent.has(one)),
        );
      },
    },
    past,
  );
  return lost.map(([claim, { path, commit }]) => {
    const isNested = /^\s+[-*+] /.test(lineOf(claim));
    // A module's own README gives that module's artifact. Any other page may tell of one that moved out.
    const isPublished =
      claim.isArtifact && !tree.has(path) && !tree.packages.has(folderOf(claim.document.path));
    return {
      claim,
      kind: "stale-dependency",
      subject: `dependency ${plain(claim.name)}`,
      message: `The ${claim.isArtifact ? "artifact" : "dependency"} \`${claim.name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Name what took its place, or remove the mention.",
      evidence: `${showCommand(commit)} takes it out of ${path}, and no manifest has it now.`,
      commit,
      mustPredate: true,
      doubt: isNested
        ? "it may be a dependency of the entry above it"
        : isPublished
          ? "it may be published from elsewhere now"
          : claim.isUsed && ANOTHER_USER.test(sentenceOf(claim.setting()).before)
            ? "it may be what another project uses"
            : undefined,
    };
  });
}
