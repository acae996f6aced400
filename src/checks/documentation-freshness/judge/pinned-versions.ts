import { groupBy, unique } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { type Candidate, showCommand } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim } from "../claim.js";
import { isSample, mayDefine } from "../definitions.js";
import { mayPin, type Pin, pinnedName, pinsIn } from "../pins.js";
import type { Facts } from "../read/runtimes.js";
import { lostFacts } from "./lost-facts.js";
import { projectOf } from "./project.js";
import {
  allows,
  describesProject,
  isAboutAnother,
  isAboutBuilding,
  listsNeeds,
  listsStack,
  statesNeed,
} from "./runtime-doubts.js";

type Claim = AnyClaim<Facts>;

/** The claims of one exact version that a file such as `.nvmrc` once pinned, and that none pins now. */
export async function unpinnedVersions(
  claims: readonly Claim[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree, past, cache } = evidence;
  const exact = claims.filter(
    ({ form, document }) => (form === "bare" || form === "command") && describesProject(document),
  );
  if (exact.length === 0) return [];
  const pins = tree.files
    .filter((path) => mayPin(path) && mayDefine(path) && !isSample(path))
    .flatMap((path) =>
      (cache.get("pins", path, (text) => pinsIn(path, text)) ?? []).map((pin) => ({
        ...pin,
        path,
      })),
    );
  const byPage = groupBy(exact, ({ document, runtime }) => `${document.path} ${runtime}`);
  const moved = [...byPage.values()].flatMap((onPage) => {
    const own = pins.filter(({ name }) => name === pinnedName(onPage[0]?.runtime ?? ""));
    // A page that has today's version as well names the other for a reason.
    if (own.length === 0 || own.some((pin) => onPage.some((one) => agrees(pin, one)))) return [];
    const lines = tree.read(onPage[0]?.document.path ?? "", [])?.split("\n") ?? [];
    return onPage
      .filter((claim) => isMeantAsPin(claim, lines[claim.line - 1] ?? "", own, evidence))
      .map((claim) => ({ claim, own }));
  });
  const keyOf = ({ claim }: { claim: Claim }): string => `${claim.runtime} ${claim.name}`;
  const paths = unique(moved.flatMap(({ own }) => own.map(({ path }) => path)));
  const search: Search<0> = {
    name: "pins",
    key: JSON.stringify([paths, unique(moved.map(keyOf)).sort()]),
    covers: (path) => paths.includes(path),
    read(path, bytes) {
      const then = pinsIn(path, readableText(bytes));
      const held = moved.filter(({ claim }) => then.some((pin) => agrees(pin, claim)));
      return new Map(held.map((one) => [keyOf(one), 0]));
    },
  };
  const lost = await lostFacts(
    moved,
    {
      what: "Pinned versions",
      search,
      keyOf,
      pick: (_, losses) => losses.find(({ path }) => !path.includes("/")) ?? losses[0],
    },
    past,
  );
  return lost.flatMap(([{ claim, own }, { path, commit }]) => {
    const now = own.find((pin) => pin.path === path)?.version;
    if (now === undefined) return [];
    return {
      claim,
      kind: "stale-version",
      subject: `runtime ${keyOf({ claim })}`,
      message: `It names ${keyOf({ claim })}, but ${path} pins ${now}.`,
      remedy: `State ${now}, or refer to ${path} and leave the number out.`,
      evidence: `${showCommand(commit)} changes the version in ${path} from ${claim.name}.`,
      commit,
      mustPredate: !listsNeeds(claim) && claim.runtime !== ".net sdk",
      isOwnName: true,
      doubt: isAboutAnother(claim, projectOf(evidence))
        ? "it may be about the reader's code, or another program"
        : undefined,
    };
  });
}

/** "Node 20" is true of 20.19, and "Node 20.19" of a pin of 20. */
function agrees({ name, version }: Pin, claim: Claim): boolean {
  const [pinned, stated] = [`${version}.`, `${claim.name}.`];
  return (
    name === pinnedName(claim.runtime) && (pinned.startsWith(stated) || stated.startsWith(pinned))
  );
}

/** A version that a manifest still allows may be stated as the oldest, unless its line names the file that pins it. */
function isMeantAsPin(
  claim: Claim,
  line: string,
  pins: readonly { path: string }[],
  evidence: Evidence,
): boolean {
  if (/\bpinned\b/.test(line) || pins.some(({ path }) => line.includes(nameOf(path)))) return true;
  // Its users may have an older SDK than the one that builds it.
  if (claim.runtime === ".net sdk") return isAboutBuilding(claim);
  const isAllowed = [...projectOf(evidence).manifests.values()].some(
    ({ runtime }) => runtime?.name === claim.runtime && allows(runtime.least, claim),
  );
  return !isAllowed && (claim.form === "command" || statesNeed(claim) || listsStack(claim));
}
