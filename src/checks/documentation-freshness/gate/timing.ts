import { nameOf } from "../../../domain/paths.js";
import { isInstructions, isTemplate } from "../../../repo/document-kinds.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import type { Log } from "../../../repo/history/log.js";
import { languageOf } from "../../../repo/languages.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import { isForContributors, isProse } from "../documents.js";
import { unspokenPaths } from "../judge/living-names.js";
import { isAgentFile } from "../judge/bases.js";
import { isCommonPath, isTellingName } from "../judge/common-paths.js";
import { isNegated, soundsOld } from "../judge/wording.js";
import type { Tree } from "../tree.js";
import { writtenLater } from "./written-later.js";

const ROUTINE_REMOVALS = 4;
const WRITTEN_LATER = "it was written after the change, and may mean something else";

/**
 * Asks whether each claim was there when its commit broke it. One that was written afterwards never was true, or
 * means something else. Where history is short, or the text is not yet committed, a recent removal needs no such proof.
 */
export async function weighTiming(
  candidates: readonly Candidate[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree, past } = evidence;
  const [recent, log, { unchanged }] = await Promise.all([
    past.recentCommits(),
    past.log(),
    tree.repo.listing(),
  ]);
  const open = candidates.filter(({ commit, doubt }) => commit && commit !== UNCOMMITTED && !doubt);
  const old = new Set(open.filter(({ commit = "" }) => !recent.has(commit)));
  const isLong = (log?.commits.length ?? 0) > recent.size;
  const needsProof = (one: Candidate): boolean =>
    old.has(one) ||
    one.neverTrue !== undefined ||
    !isProse(one.claim.document.format) ||
    (isLong && unchanged.has(one.claim.document.path));
  const proved = new Set(open.filter(needsProof));
  const paths = new Set([...old].filter((one) => one.kind === "stale-path" && !isOwnSource(one)));
  const written = new Set(candidates.filter((one) => !one.doubt && mayBeWrittenForReader(one)));
  const [late, unspoken] = await Promise.all([
    writtenLater([...proved], evidence),
    unspokenPaths(
      [
        ...[...paths].map((one) => spokenAs(one, tree)),
        ...[...written].map(({ claim }) => nameOf(claim.name)),
      ],
      tree,
      past,
    ),
  ]);
  return candidates.map((candidate) => {
    const { claim, kind, subject, mustPredate, neverTrue } = candidate;
    const doubtful = (doubt: string): Candidate => ({ ...candidate, doubt });
    const isSpoken =
      (paths.has(candidate) && !unspoken.has(spokenAs(candidate, tree))) ||
      (written.has(candidate) && !unspoken.has(nameOf(claim.name)));
    if (isSpoken) {
      return doubtful("the code still names it, so it may be a file of the user's");
    }
    if (comesAndGoes(candidate, log))
      return doubtful("it is added and removed again as a matter of routine");
    if (proved.has(candidate) && !neverTrue && soundsOld(claim))
      return doubtful("the text around it tells of the past");
    if (!late.has(candidate)) return candidate;
    if (neverTrue) return { claim, kind, subject, ...neverTrue };
    // An agent writes from memory, and other agents then act on it.
    const isFromMemory =
      !mustPredate && late.get(candidate) === "later" && isAgentFile(claim.document.path);
    // A contributor's command has to run here, whenever it was written.
    const isRunHere =
      (kind === "stale-path"
        ? !mustPredate || !isInstructions(claim.document.path)
        : kind === "stale-script" && !mustPredate) &&
      claim.inCommand &&
      isForContributors(claim.document);
    const isOfThisCode = late.get(candidate) === "later" && namesThisCode(candidate);
    return isFromMemory || isRunHere || isOfThisCode || candidate.isOwnName
      ? { ...candidate, replacement: undefined }
      : doubtful(WRITTEN_LATER);
  });
}

/** A file such as the note for the next release, which each release takes away. */
function comesAndGoes({ kind, subject, doubt }: Candidate, log: Log | undefined): boolean {
  if (kind !== "stale-path" || doubt) return false;
  const removals = log
    ?.changesTo(subject.replace("path ", ""))
    .filter(({ status, commit }) => status === "deleted" && commit.isMainline);
  return (removals?.length ?? 0) >= ROUTINE_REMOVALS;
}

/** Code often goes on naming a source file that it had, in a comment or in an import of what it compiles to. No user has that file. */
function isOwnSource({ claim: { name, document }, subject, successors }: Candidate): boolean {
  return (
    languageOf(name) !== undefined &&
    !isCommonPath(name) &&
    !/^\.\w/.test(name) &&
    !isTemplate(subject) &&
    (isForContributors(document) || (successors !== undefined && isTellingName(nameOf(name))))
  );
}

/** A source file's path, on a page for those who work on the code. It means the same whenever it was written. */
function namesThisCode({ kind, claim }: Candidate): boolean {
  const { name, document } = claim;
  const isForSomeTask = isInstructions(document.path) && !isAgentFile(document.path);
  return (
    kind === "stale-path" &&
    isForContributors(document) &&
    !isForSomeTask &&
    name.includes("/") &&
    languageOf(name) !== undefined &&
    !isCommonPath(name) &&
    !isNegated(claim)
  );
}

/** A data file, at the top or in a hidden folder, that a page for users names. The project's own copy may have been one of many. */
function mayBeWrittenForReader({ kind, commit, claim: { name, document } }: Candidate): boolean {
  return (
    kind === "stale-path" &&
    commit !== undefined &&
    /^(\.\/)?(\.(?!github\/)\w.*\/)?[^/]*\.\w+$/.test(name) &&
    !languageOf(name) &&
    isProse(document.format) &&
    !isForContributors(document)
  );
}

/** A tool's own folder, hidden or long gone from here, is often named in its code by itself and joined to the rest. */
function spokenAs({ claim, successors, subject }: Candidate, tree: Tree): string {
  const name = claim.name.replace(/^[./]*\/|\/$/g, "");
  const top = /^[^/]+(?=\/)/.exec(name)?.[0];
  if (top === undefined || top === ".github") return name;
  // A page inside the hidden folder means this very one.
  if (top.startsWith(".") && claim.document.path.startsWith(`${top}/`)) return name;
  const isGone =
    !successors && subject === `path ${name}` && !tree.has(top) && !/\.\w+$/.test(name);
  return top.startsWith(".") || isGone ? top : name;
}
