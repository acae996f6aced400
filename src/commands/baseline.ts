import { join } from "node:path";
import { isoDay } from "../domain/dates.js";
import { type Finding, isOpen, placeOf } from "../domain/finding.js";
import { didRun, type Result } from "../domain/result.js";
import { count } from "../domain/text.js";
import { countable, lowered, SECRET, whyNotBaselined } from "../engine/baseline/apply.js";
import { followMoves } from "../engine/baseline/moves.js";
import { strandedNotes } from "../engine/baseline/stranded.js";
import { run } from "../engine/run.js";
import type { Workspace } from "../engine/workspace.js";
import { whileLocked } from "../state/lock.js";
import { COUNTS, type Counts, readCounts, totalOf, writeCounts } from "../trust/counts.js";

export interface BaselineOptions {
  trustCommands?: boolean;
  dryRun?: boolean;
}

export interface Recorded {
  /** What became of each rule, and of each finding that was left out. */
  lines: string[];
  hasChanged: boolean;
  /** False when a rule that was asked for by name did not run. */
  isComplete: boolean;
}

/** Records today's counts for a rule that has none, and otherwise only lowers them. */
export async function recordBaseline(
  workspace: Workspace,
  rules: readonly string[],
  { trustCommands, dryRun }: BaselineOptions = {},
): Promise<Recorded> {
  const { results } = await run(workspace, { rules, trustCommands });
  const lines: string[] = [];
  let hasChanged = false;
  await whileLocked(join(workspace.stateFolder, "counts"), async () => {
    const counts = await readCounts(workspace.repo);
    const before = spelled(counts);
    for (const result of results) {
      if (didRun(result)) lines.push(...(await record(workspace, result, counts)));
      else if (rules.length > 0 || result.status === "unknown" || result.reason === "offline")
        lines.push(`${result.name} did not run (${result.reason}), so nothing of it was recorded.`);
    }
    lines.push(...(await strandedNotes(workspace, counts)));
    hasChanged = spelled(counts) !== before;
    if (hasChanged && !dryRun) writeCounts(workspace.repo, counts);
  });
  return { lines, hasChanged, isComplete: rules.length === 0 || results.every(didRun) };
}

async function record(workspace: Workspace, result: Result, counts: Counts): Promise<string[]> {
  const today = countable(result);
  const earlier = counts.get(result.rule);
  const followed = earlier && (await followMoves(workspace, earlier, today));
  const files = followed
    ? lowered(result, followed.files)
    : new Map([...today].map(([path, { length }]) => [path, length]));
  const total = totalOf(files);
  const open = result.findings.filter(isOpen);
  // Any count that would fall may be that of a moved file, and a count never rises again.
  if (followed?.missingHistory && total < totalOf(followed.files)) {
    return [
      `${result.name}: the counts were kept, since following a moved file needs the history: ${followed.missingHistory}`,
      ...open.filter((finding) => whyNotBaselined(finding)).map(leftOut),
    ];
  }
  // A rule that is clean today is recorded too, so that a later run cannot take in what is new.
  counts.set(result.rule, { since: isoDay(workspace.now), first: total, ...earlier, files });
  const was =
    earlier && totalOf(earlier.files) > total ? `, down from ${totalOf(earlier.files)}` : "";
  const left = open.filter((finding) => earlier ?? whyNotBaselined(finding));
  const rest = left.length > 0 ? `; ${left.length} not recorded` : "";
  const hasNew = followed && left.some((finding) => !whyNotBaselined(finding));
  return [
    `${result.name}: ${count(total, "finding")} recorded in ${count(files.size, "file")}${was}${rest}.`,
    ...left.map(leftOut),
    ...(hasNew ? fallWarning(earlier.files, followed.moves, files) : []),
  ];
}

/** A finding that moved unnoticed looks like one fixed and one new, and a count never rises again. */
function fallWarning(
  before: ReadonlyMap<string, number>,
  moves: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, number>,
): string[] {
  const taken = new Set(moves.values());
  const falls = [...before].flatMap(([path, was]) => {
    const isOverwritten = taken.has(path) && !moves.has(path);
    const now = isOverwritten ? 0 : (after.get(moves.get(path) ?? path) ?? 0);
    return now < was ? `    ${path}: from ${was} to ${now}` : [];
  });
  if (falls.length === 0) return [];
  return [
    "  Warning: these counts fall while other findings are new:",
    ...falls,
    `  If the findings only moved, add the difference to the count of their present file in ${COUNTS}.`,
  ];
}

function leftOut(finding: Finding): string {
  const why = whyNotBaselined(finding) ?? "it is new, and counts may only fall";
  const wayOut =
    why === SECRET
      ? ` If it is not one: harness-gc allow ${finding.fingerprint} --reason "Not a secret"`
      : "";
  return `  ${placeOf(finding) || finding.fingerprint} was not recorded: ${why}.${wayOut}`;
}

function spelled(counts: Counts): string {
  return JSON.stringify([...counts].map(([id, { files }]) => [id, [...files].sort()]));
}
