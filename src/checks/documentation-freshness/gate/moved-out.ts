import { groupBy, memoize, once, unique } from "../../../domain/collections.js";
import { daysBetween } from "../../../domain/dates.js";
import { remembered } from "../../../repo/history/cache.js";
import { messagesOf } from "../../../repo/history/commits.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import { BY_PATH } from "../../../repo/path-kinds.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import { mayDefine } from "../definitions.js";
import type { DocHistory } from "../doc-history.js";
import { isForContributors, isProse, isSource } from "../documents.js";
import { isAgentFile } from "../judge/bases.js";
import { traceMoves } from "../judge/moves.js";

/** Readers report a manual that is wrong, so the longer it has stood, the more often it is right in a way that we cannot see. */
const DAYS = { forWeakProof: 180, forAnyProof: 730 };
/** A reader who follows one of these is stopped by it, whatever else is so. */
const FAILS_FOR_CERTAIN = /^(broken-link|broken-anchor|stale-script)$/;
/** Few other things come to have so long a name. */
const THREE_WORDS = /^[A-Za-z][a-z\d]+([A-Z_][a-z\d]+){2,}$/;
const TO_OWN_REPOSITORY =
  /\b(own|separate|dedicated|standalone|external|another) (git(hub)? )?repo(s|sitory|sitories)?\b/i;
const MOST_OF_THE_CODE = { files: 10, timesWhatIsLeft: 2 };

/** Code that leaves for another repository, and a name that comes to mean something else, look in history like code that is dropped. */
export async function weighMovedOut(
  candidates: readonly Candidate[],
  { tree, past }: Evidence,
): Promise<Candidate[]> {
  const [log, { files }] = await Promise.all([past.log(), past.removals()]);
  const removedBy = once(() => groupBy(files.keys(), (file) => files.get(file)));
  const tookMost = memoize(
    (commit: string): boolean =>
      (removedBy().get(commit) ?? []).filter(
        (file) => isSource(file) && mayDefine(file) && !tree.has(file),
      ).length >=
      Math.max(MOST_OF_THE_CODE.files, MOST_OF_THE_CODE.timesWhatIsLeft * tree.product().size),
  );
  const daysSince = (commit: string): number => {
    const [head, then] = [log?.commits[0], log?.commit(commit)?.landed];
    return head && then ? daysBetween(then.date, head.date) : 0;
  };
  const leftWithFile = ({ lostFrom, commit }: Candidate): string | undefined =>
    lostFrom && files.get(lostFrom.path) === commit ? lostFrom.path : undefined;
  const old = candidates.filter(
    ({ doubt, commit = "" }) => !doubt && daysSince(commit) > DAYS.forWeakProof,
  );
  const moves = await traceMoves(unique(old.flatMap((one) => leftWithFile(one) ?? [])), tree, past);
  const isToldOfMove = await toldOfMove(
    candidates.flatMap(
      (one) =>
        (!one.doubt && isProse(one.claim.document.format) && leftWithFile(one) && one.commit) || [],
    ),
    past,
  );
  const doubtAbout = (candidate: Candidate): string | undefined => {
    const { lostFrom, commit = "", claim, kind } = candidate;
    if (FAILS_FOR_CERTAIN.test(kind)) return undefined;
    const file = leftWithFile(candidate);
    const wentWithFile = file !== undefined && !moves.get(file)?.length;
    if (wentWithFile && tookMost(commit))
      return "most of the code left in that commit, so a dependency may have it now";
    if (wentWithFile && isToldOfMove.get(commit) && isProse(claim.document.format))
      return "the commit says that the code went to another repository";
    // An old version number is as often a note on one feature, whoever the page is for.
    const isManual =
      kind === "stale-version"
        ? !isAgentFile(claim.document.path)
        : isProse(claim.document.format) && !isForContributors(claim.document);
    const days = isManual && !hasOneMeaning(candidate) ? daysSince(commit) : 0;
    if (days > DAYS.forAnyProof && !(kind === "stale-identifier" && THREE_WORDS.test(claim.name)))
      return "the manual has kept it for over two years since, so it may mean something else";
    if (days <= DAYS.forWeakProof) return undefined;
    return wentWithFile && lostFrom?.mayBeAnothers
      ? "its whole file left long ago, so another package may have it now"
      : lostFrom?.doubtInTime;
  };
  return candidates.map((one) => {
    const doubt = one.doubt === undefined && doubtAbout(one);
    return doubt ? { ...one, doubt, doubtGroup: one.commit } : one;
  });
}

/** Whether each commit's subject says that code now has a repository of its own. */
async function toldOfMove(
  commits: string[],
  past: DocHistory,
): Promise<ReadonlyMap<string, boolean>> {
  const asked = unique(commits).filter((commit) => commit !== UNCOMMITTED);
  if (asked.length === 0) return new Map();
  const answers = await past.ask("Where files were moved to", () =>
    remembered(past, { name: "moved-out" }, asked, async (open) =>
      [...(await messagesOf(past, open))].map(
        ([hash, message]) =>
          [hash, TO_OWN_REPOSITORY.test(message.split("\n", 1)[0] ?? "")] as const,
      ),
    ),
  );
  return answers ?? new Map();
}

/** It cannot have come to mean something else, as a path from the root that a command is given. A sample's page may show a past run. */
function hasOneMeaning({ kind, claim, isOwnName, mustPredate }: Candidate): boolean {
  const isRun = kind === "stale-path" && claim.inCommand === true && !mustPredate;
  return (
    (isOwnName === true && (kind !== "stale-version" || !mustPredate)) ||
    (isRun && !BY_PATH.example(claim.document.path))
  );
}
