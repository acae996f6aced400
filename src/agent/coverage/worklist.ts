import { count } from "../../domain/text.js";
import type { CommitWithPaths } from "../../repo/history.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Assignment, WorkItem } from "../assignment.js";
import type { ReviewSize } from "../settings.js";
import { isEntryPoint, likelihood, type Signals } from "./likelihood.js";
import { survey } from "./survey.js";

const RECENT_COMMITS = 1500;
// Kept for files that were never read, so that a busy repository is still covered in the end.
const UNREAD_SHARE = 1 / 3;
// What a file costs beyond its text, in look-ups and in one of the list's places.
const CHARACTERS_PER_FILE = 6000;

interface Candidate extends WorkItem {
  tier: number;
  value: number;
}

type Grounds = Omit<Assignment, "worklist">;

/** The files to read in this review, best first. Empty once all have been read and nothing has changed. */
export async function worklistOf(grounds: Grounds, size: ReviewSize): Promise<WorkItem[]> {
  const ranked = (await signalsOf(grounds)).map(toCandidate);
  const byYield = ranked.sort((a, b) => yieldOf(b) - yieldOf(a));
  const chosen = new Set<Candidate>();
  let characters = 0;
  const fill = (candidates: Candidate[], share: number): void => {
    for (const file of candidates) {
      const fits =
        chosen.size < size.files * share && characters + file.size <= size.characters * share;
      if (chosen.has(file) || (!fits && chosen.size > 0)) continue;
      chosen.add(file);
      characters += file.size;
    }
  };
  const unread = byYield.filter(({ state }) => state === "unread");
  if (unread.length < byYield.length) fill(unread, UNREAD_SHARE);
  fill(byYield, 1);
  return [...chosen].sort((a, b) => a.tier - b.tier || b.value - a.value);
}

function yieldOf({ value, size }: Candidate): number {
  return value / (size + CHARACTERS_PER_FILE);
}

/** Each file that is due to be read, with what is known of it. */
async function signalsOf({
  view,
  rule,
  proved,
  reviews,
  carried,
  subjects,
}: Grounds): Promise<Signals[]> {
  const inDoubt = new Set(
    carried.filter(({ isInDoubt }) => isInDoubt).map(({ kept }) => kept.path),
  );
  const due = survey(await subjects(), rule, reviews)
    .map((file) =>
      file.state === "read" && inDoubt.has(file.path)
        ? { ...file, state: "code-changed" as const }
        : file,
    )
    .filter(({ state, obstacle }) => state !== "read" && !obstacle);
  if (due.length === 0) return [];
  const log = await readLog({ repo: view.repo });
  const commits = log.commits.filter(({ isMerge }) => !isMerge).slice(0, RECENT_COMMITS);
  const touches = touchesByPath(commits);
  const flagged = [...(proved?.observations ?? []), ...(proved?.doubtful ?? [])];
  const flags = new Map<string | undefined, number>();
  for (const { path } of flagged) flags.set(path, (flags.get(path) ?? 0) + 1);
  const words = `${rule.name} ${rule.whatItChecks}`;
  return due.map((file) => {
    const edits = touches.get(file.path) ?? [];
    const written = edits[0] ?? commits.length - 1;
    const hasChanged = ({ path }: { path: string }): boolean =>
      (touches.get(path)?.[0] ?? Infinity) < written;
    return {
      file,
      edits,
      writtenAt: commits[written]?.hash,
      changedCode: file.code.filter(hasChanged).length,
      flags: flags.get(file.path) ?? 0,
      isNamed: words.includes(file.path),
    };
  });
}

/** For each path, how many commits ago each commit that touched it was. */
function touchesByPath(commits: CommitWithPaths[]): Map<string, number[]> {
  const touches = new Map<string, number[]>();
  for (const [ago, { paths }] of commits.entries()) {
    for (const path of paths) {
      const earlier = touches.get(path);
      if (earlier) earlier.push(ago);
      else touches.set(path, [ago]);
    }
  }
  return touches;
}

function toCandidate(signals: Signals): Candidate {
  const { file, changedCode, flags, writtenAt, isNamed } = signals;
  const isUnread = file.state === "unread";
  const urgent = [
    file.state === "changed" && "it changed since it was last read",
    file.state === "code-changed" && "its code changed since it was last read",
    isUnread && changedCode > 0 && "its code changed since it was written",
    flags > 0 && `it has ${count(flags, "proved or doubtful finding")}`,
  ].filter((reason) => reason !== false);
  const tier = urgent.length > 0 ? 0 : isNamed || isEntryPoint(file.path) ? 1 : 2;
  const reasons = isUnread ? [...urgent, "it was never read"] : urgent;
  return { ...file, reasons, since: file.readAt ?? writtenAt, tier, value: likelihood(signals) };
}
