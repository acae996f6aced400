import { InputError } from "../domain/errors.js";
import { pathMatcher, ruleScope } from "../domain/globs.js";
import { HARNESS_PLACES } from "../domain/harness.js";
import type { Checkup, Diagnosis } from "../domain/listing.js";
import type { LastRuns } from "../domain/period.js";
import type { BoundRule, Problem, Rule } from "../domain/rule.js";
import { count } from "../domain/text.js";
import { MISSING_HISTORY } from "../repo/history.js";
import { checkOf } from "../runners/bind.js";
import { runBuiltin } from "../runners/builtin.js";
import { isOnPath } from "../runners/inspect.js";
import { scheduleStatus } from "../schedule/due.js";
import { readAllowances } from "../trust/allowances.js";
import { attestedOutcome, readAttestations } from "../trust/attestations.js";
import { readCounts } from "../trust/counts.js";
import { describeProtection, hasSandbox } from "../trust/sandbox.js";
import { BUILTINS } from "../checks/registry.js";
import { diagnoseCommands, diagnoseProse } from "./doctor-commands.js";
import { diagnoseIdleFields, diagnoseReading, suggestBuiltin } from "./doctor-fields.js";
import { lastRunsOf } from "../engine/last-runs.js";
import { contextFor, type Workspace } from "../engine/workspace.js";

/** Says what would keep any rule from running or from failing, and how to fix it. It runs no command. */
export async function examine(workspace: Workspace): Promise<Checkup> {
  const { rules, harness, env } = workspace;
  const { lastRuns, warnings } = await lastRunsOf(workspace);
  const diagnoses = await diagnoseFiles(workspace);
  for (const bound of rules.filter(({ rule }) => rule.enabled)) {
    const { id, name, line } = bound.rule;
    for await (const found of diagnoseRule(bound, workspace, lastRuns))
      diagnoses.push({ rule: id, name, line, ...found });
  }
  const needModel = rules.filter(
    ({ rule, runner }) => rule.enabled && runner.kind === "agent" && !runner.check,
  );
  const modelNote = `${count(needModel.length, "rule")} can run only with a model (\`run --agent\`, or \`brief\` and \`submit\`): ${needModel.map(({ rule }) => rule.name).join(", ")}.`;
  return {
    schemaVersion: 1,
    harness: harness?.path ?? null,
    rules: rules.length,
    diagnoses,
    protection: hasSandbox(env) ? "bubblewrap" : "detection",
    notes: [
      ...workspace.notes,
      ...warnings,
      ...(needModel.length > 0 ? [modelNote] : []),
      describeProtection(env),
    ],
  };
}

async function diagnoseFiles({ repo, harness, rules, problems }: Workspace): Promise<Diagnosis[]> {
  const fatal = new Set(rules.flatMap(({ rule }) => rule.problems.map(({ message }) => message)));
  const found = problems
    .filter(({ message }) => !fatal.has(message))
    .map((problem) => fromProblem(problem, "advice"));
  const advise = (message: string, remedy: string): number =>
    found.push({ level: "advice", message, remedy });
  const other = HARNESS_PLACES.find(
    (place) =>
      place !== harness?.path &&
      repo.realPath(place) &&
      repo.realPath(place) !== repo.realPath(harness?.path ?? ""),
  );
  const history = await repo.history();
  if (!harness)
    advise(
      "There is no HARNESS.md, so only the default built-in rules run.",
      "Run: harness-gc init",
    );
  else if (rules.length === 0)
    advise("No rule is active.", "`harness-gc rules --catalog` lists rules to paste.");
  if (other && harness && HARNESS_PLACES.some((place) => place === harness.path)) {
    advise(`${other} is not read, because ${harness.path} wins.`, "Merge the two into one.");
  }
  if (history !== "full")
    advise(
      `Checks that read history cannot: ${MISSING_HISTORY[history].cause}.`,
      MISSING_HISTORY[history].remedy,
    );
  try {
    await Promise.all([readAllowances(repo), readCounts(repo)]);
  } catch (error) {
    found.push(fromError(error));
  }
  return found;
}

async function* diagnoseRule(
  bound: BoundRule,
  workspace: Workspace,
  lastRuns: LastRuns,
): AsyncGenerator<Diagnosis> {
  const { rule, runner } = bound;
  const { repo, now, env } = workspace;
  yield* rule.problems.map((problem) => fromProblem(problem, "cannot-run"));
  if (rule.problems.length > 0) return;
  if (runner.kind === "none") yield diagnoseProse(rule, workspace);
  yield* diagnoseCommands(bound, workspace);
  const obstacles = await diagnoseGeneralCheck(bound, workspace);
  yield* obstacles;
  yield* diagnoseIdleFields(bound);
  if (obstacles.length === 0) yield* diagnoseReading(bound, workspace);
  yield* suggestBuiltin(bound, workspace);
  const program = BUILTINS.get(checkOf(runner) ?? "")?.program;
  if (program && !isOnPath(program, env, repo.root)) {
    yield {
      level: "advice",
      message: `${program} is not on PATH, which this rule will report.`,
      remedy: `Install ${program}.`,
    };
  }
  if (runner.kind === "attestation") yield* diagnoseAttestation(rule, workspace);
  if (rule.paths.length > 0) yield* diagnosePaths(rule, await repo.files());
  if (rule.appearsIn) yield* diagnoseAppearsIn(rule.appearsIn, await repo.files());
  if (isVague(rule) && !checkOf(runner)) {
    yield {
      level: "advice",
      message: rule.whatItChecks
        ? `Its description is vague: "${rule.whatItChecks}". Could a reviewer verify the check from it?`
        : "It has no description.",
      remedy: "Say what is looked at, and what counts as drift.",
      write: "- **What it checks**: Whether <these files> still <agree with this>",
    };
  }
  if (rule.frequency === "daily") {
    yield {
      level: "advice",
      message: "It runs daily. Does this drift build up within a day?",
      remedy:
        "If one change can cause it, a constraint on pull requests catches it sooner. If not, weekly is quieter.",
      write: "- **Frequency**: weekly",
    };
  }
  const { overdue, lastRun } = scheduleStatus(rule, lastRuns.get(rule.id), now);
  if (overdue) {
    yield {
      level: "advice",
      message: `It is overdue: its last scheduled run was on ${lastRun?.slice(0, 10)}.`,
      remedy: "See that the workflow or the daemon still runs, or run: harness-gc run --due",
    };
  }
}

/** The general checks only read files, and what keeps them from running shows only when they do. */
async function diagnoseGeneralCheck(
  { rule, runner }: BoundRule,
  workspace: Workspace,
): Promise<Diagnosis[]> {
  const check = checkOf(runner) ?? "";
  if (!BUILTINS.get(check)?.isGeneral) return [];
  const outcome = await runBuiltin(check, contextFor(workspace, rule));
  return outcome.status === "unknown"
    ? [{ level: "cannot-run", message: outcome.detail, remedy: outcome.remedy }]
    : [];
}

function diagnosePaths(rule: Rule, files: readonly string[]): Diagnosis[] {
  const isEmpty = !files.some(ruleScope(rule));
  const unmatched = isEmpty
    ? rule.paths
    : rule.paths.filter((glob) => !files.some(pathMatcher([glob])));
  if (unmatched.length === 0) return [];
  return [
    {
      level: isEmpty ? "cannot-run" : "advice",
      message: `${isEmpty ? "Its" : "Some of its"} Paths (${unmatched.join(", ")}) match no file.`,
      remedy: "Correct Paths, or remove it.",
    },
  ];
}

/** Where none of them matches, the check itself says so. */
function diagnoseAppearsIn(globs: readonly string[], files: readonly string[]): Diagnosis[] {
  const unmatched = globs.filter((glob) => !files.some(pathMatcher([glob])));
  if (unmatched.length === 0 || unmatched.length === globs.length) return [];
  const message = `Part of its Appears in (${unmatched.join(", ")}) matches no file.`;
  return [{ level: "advice", message, remedy: "Correct that part, or remove it." }];
}

function diagnoseAttestation(rule: Rule, { repo, now }: Workspace): Diagnosis[] {
  try {
    const outcome = attestedOutcome(rule, readAttestations(repo), now);
    return outcome.status === "unknown"
      ? [{ level: "cannot-run", message: outcome.detail, remedy: outcome.remedy }]
      : [];
  } catch (error) {
    return [fromError(error)];
  }
}

const FILLER = new RegExp(
  String.raw`\b(?:whether|checks?|that|the|is|are|in|of|and|our|all|overall|general` +
    "|code(?:base)?|quality|good|clean|healthy?|best|practices?|looks?|fine" +
    String.raw`|everything|things|stuff|tech(?:nical)?|debt|issues|problems)\b`,
  "gi",
);

// Counted in letters, since not every script puts spaces between its words.
function isVague({ whatItChecks }: Rule): boolean {
  const substance = whatItChecks.replace(FILLER, "").replace(/[^\p{L}\p{N}]/gu, "");
  return Buffer.byteLength(substance) < 15;
}

function fromProblem({ hint = "", ...problem }: Problem, level: Diagnosis["level"]): Diagnosis {
  return { level, ...problem, remedy: hint };
}

function fromError(error: unknown): Diagnosis {
  if (!(error instanceof InputError)) throw error;
  return { level: "cannot-run", message: error.message, remedy: error.remedy };
}
