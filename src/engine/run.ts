import { once } from "../domain/collections.js";
import { messageOf } from "../domain/errors.js";
import { type Report, type Since, summarised } from "../domain/report.js";
import { isBroken, type Result, type RuleSummary } from "../domain/result.js";
import type { BoundRule } from "../domain/rule.js";
import { masked, secretMasker } from "../domain/secrets.js";
import { readRuns, recordRuns } from "../schedule/runs.js";
import { applyAllowances, readAllowances } from "../trust/allowances.js";
import { readCounts } from "../trust/counts.js";
import { applyBaseline } from "./baseline/baseline.js";
import { strandedNotes } from "./baseline/stranded.js";
import type { CommandOptions } from "./command-gate.js";
import { evaluateAll, type Concurrency } from "./evaluate-all.js";
import type { RunContext } from "./evaluate.js";
import { withExcerpts } from "./excerpts.js";
import type { FixOptions } from "./fix/fix.js";
import { skipReason } from "./skip-reason.js";
import { identify } from "./identify.js";
import type { Judge } from "./agent/judge.js";
import { lastRunsOf } from "./last-runs.js";
import { recordFindings } from "./last-findings.js";
import { type Selection, selectRules } from "./select.js";
import type { Workspace } from "./workspace.js";

export interface RunOptions extends Selection, CommandOptions, Concurrency {
  /** Run only the rules that are due, and count this run towards their schedule. */
  due?: boolean;
  /** Report only the findings that the merge base with this ref did not have. */
  since?: string;
  /** Judges agent rules and prose rules. */
  judge?: Judge;
  fix?: FixOptions;
  /** Change nothing, whatever else is asked for, and use up no rule's period. */
  dryRun?: boolean;
  /** The last stage: brings the tracker in step with the report. */
  publish?: (report: Report) => Promise<Report>;
}

/** One run from end to end. Every trigger comes through here. */
export async function run(workspace: Workspace, options: RunOptions = {}): Promise<Report> {
  const { repo, harness, now, env, stateFolder } = workspace;
  const named = (options.rules ?? []).length > 0;
  const identifying = identify(workspace);
  identifying.catch(() => undefined);
  const [selected, allowances, counts, since] = await Promise.all([
    selectRules(workspace, options),
    readAllowances(repo),
    readCounts(repo),
    baseOf(workspace, options.since),
  ]);
  if (selected.some(({ runner }) => runner.kind === "attestation")) {
    // A malformed file stops the run before anything has happened.
    (await import("../trust/attestations.js")).readAttestations(repo);
  }
  const schedule = options.due && !named ? await lastRunsOf(workspace) : undefined;
  const mode = { named, lastRuns: schedule?.lastRuns, withAgent: options.judge !== undefined };
  const runContext: RunContext = {
    workspace,
    judge: options.judge,
    commands: once(async () =>
      (await import("./command-gate.js")).CommandGate.open(workspace, options),
    ),
  };
  // Git can look at the tree while checks do, but not while a command or a model is at work.
  if (options.judge || selected.some(({ runner }) => runner.kind === "command")) await identifying;
  const all = await evaluateAll(
    selected,
    (bound) => skipReason(bound, workspace, mode),
    runContext,
    options,
  );
  const identity = await identifying;
  const evaluations =
    harness || named ? all : all.filter(({ result }) => result.reason !== "not-applicable");

  const mask = secretMasker(env);
  const everyRule =
    harness !== undefined && workspace.rules.every((bound) => selected.includes(bound));
  const allowed = applyAllowances(
    evaluations.map(({ result }) => result),
    allowances,
    { now, everyRule },
  );
  const found = await withExcerpts(
    await applyBaseline(workspace, allowed.results, counts, mask),
    repo,
    mask,
  );
  const toFix = evaluations.map((evaluation, index) => ({
    ...evaluation,
    result: found[index] ?? evaluation.result,
  }));
  const comparison =
    since &&
    (await (
      await import("./since/since.js")
    ).compareWithBase(workspace, since, evaluations, options));
  const fixed =
    options.fix &&
    (await (
      await import("./fix/fix.js")
    ).fixAll(toFix, runContext, {
      only: comparison?.fresh,
      ...options.fix,
      dryRun: options.dryRun,
    }));

  const { byRule } = readRuns(stateFolder);
  const hasRun = ({ rule }: Result): boolean =>
    byRule.has(rule) || schedule?.lastRuns.has(rule) === true;
  const results = (fixed?.results ?? found).map((result) =>
    isBroken(result, hasRun(result)) ? { ...result, broken: true } : result,
  );
  const checked = summarised({
    schemaVersion: 1,
    ...identity,
    startedAt: now.toISOString(),
    harness: harness?.path ?? null,
    due: options.due === true && !options.dryRun,
    agent: mode.withAgent,
    ...(since && { since }),
    rules: [
      ...new Set<BoundRule["rule"]>([...workspace.rules, ...evaluations].map(({ rule }) => rule)),
    ].map(summaryOf),
    results: comparison ? results.map(comparison.narrow) : results,
    notes: [
      ...(comparison?.notes ?? []),
      ...notesOn(workspace, named, results),
      ...(schedule?.warnings ?? []),
      ...allowed.notes,
      ...(await strandedNotes(workspace, counts)),
      ...(fixed?.notes ?? []),
    ],
    failures: fixed?.failures ?? [],
  });
  const report = await (options.publish ?? ((same: Report) => same))(masked(checked, mask));
  try {
    await recordRuns(stateFolder, report);
    // `allow` must still know the findings that --since left out.
    await recordFindings(stateFolder, since ? masked({ ...report, results }, mask) : report);
  } catch (error) {
    report.notes.push(`This run could not be recorded, so its rules stay due: ${messageOf(error)}`);
  }
  return report;
}

async function baseOf({ repo }: Workspace, ref: string | undefined): Promise<Since | undefined> {
  if (ref === undefined) return undefined;
  const { mergeBaseWith } = await import("../repo/history/merge-base.js");
  return { ref, commit: await mergeBaseWith(repo, ref) };
}

function summaryOf({
  id,
  name,
  line,
  whatItChecks,
  frequency,
  enforcement,
  labels,
  owners,
  issues,
  enabled,
}: BoundRule["rule"]): RuleSummary {
  return { id, name, line, whatItChecks, frequency, enforcement, labels, owners, issues, enabled };
}

function notesOn(
  { harness, rules, problems, notes }: Workspace,
  named: boolean,
  results: Result[],
): string[] {
  if (!harness) {
    const what =
      results.length > 0
        ? "the built-in rules that apply were run"
        : "no built-in rule applies, so nothing was checked";
    return named
      ? notes
      : [...notes, `There is no HARNESS.md, and ${what}. \`harness-gc init\` writes one.`];
  }
  const fatal = new Set(rules.flatMap(({ rule }) => rule.problems.map(({ message }) => message)));
  const remarks = problems
    .filter(({ message }) => !fatal.has(message))
    .map(({ line, message, hint }) => `${harness.path}:${line}: ${message} ${hint ?? ""}`.trim());
  const empty =
    rules.length === 0 && !named
      ? [`${harness.path} declares no active rule, so nothing was checked.`]
      : [];
  return [...notes, ...remarks, ...empty];
}
