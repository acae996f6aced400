import type { CriterionId } from "../../../src/domain/score.js";
import { openRepo } from "../../../src/repo/repo.js";
import { scoreCriteria } from "../../../src/score/scorecard/scorecard.js";
import type { ScorecardInputs } from "../../../src/score/scorecard/survey.js";
import { type Files, plainFolder, tempFolder, TestRepo } from "../../support/repo.js";

const nothing = async () =>
  ({ status: "not-applicable", reason: "None.", nextStep: null }) as const;

/** One criterion, with its metrics by id. No scanner is on PATH unless `env` puts one there. */
export async function measure(
  id: CriterionId,
  subject: Files | TestRepo,
  overrides: Partial<ScorecardInputs> = {},
) {
  const { root } = subject instanceof TestRepo ? subject : plainFolder(subject);
  const scorecard = await scoreCriteria(
    {
      repo: await openRepo(root),
      env: { PATH: "" },
      signal: new AbortController().signal,
      now: new Date("2026-06-30"),
      offline: true,
      stateFolder: tempFolder(),
      inScope: () => true,
      secrets: nothing,
      vulnerabilities: nothing,
      standingOf: () => ({}),
      ...overrides,
    },
    [id],
  );
  const criterion = scorecard.criteria[0]!;
  const by = Object.fromEntries(criterion.metrics.map((metric) => [metric.id, metric]));
  return { ...criterion, by, scanners: scorecard.scanners };
}

/** A workflow of these steps, each a command or the lines of a step. */
export function workflow(...steps: string[]) {
  const listed = steps.map((step) => `      - run: ${step.replaceAll("\n", "\n        ")}\n`);
  return {
    ".github/workflows/ci.yml": `on: pull_request\njobs:\n  a:\n    steps:\n${listed.join("")}`,
  };
}

/** A script of exactly `lines` lines, the first of which is a function of this complexity. */
export function script(complexity: number, lines = 1) {
  return `export function f(a) { ${"if (a) a--; ".repeat(complexity - 1)}}\n${"f(1);\n".repeat(lines - 1)}`;
}
