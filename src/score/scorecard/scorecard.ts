import { once } from "../../domain/collections.js";
import { messageOf } from "../../domain/errors.js";
import {
  colourOf,
  CRITERIA,
  type Criterion,
  CRITERION_IDS,
  type CriterionId,
  type Metric,
  type Scorecard,
  totalOf,
} from "../../domain/score.js";
import { VERSION } from "../../domain/version.js";
import { codeGraph } from "../../graph/graph.js";
import { isBuildOutput, isFixture } from "../project-files.js";
import { openTree, type Tree } from "../tree.js";
import { apis } from "./apis.js";
import { undeclaredCoupling } from "./change-coupling.js";
import { complexityGate } from "./complexity-gate.js";
import { complexity } from "./complexity.js";
import { coverageFloor } from "./coverage-floor.js";
import { criterionOf } from "./criterion.js";
import { deployment } from "./deployment.js";
import { duplication } from "./duplication.js";
import { notMeasured } from "./metric.js";
import { moduleGraph } from "./module-graph.js";
import { observability } from "./observability.js";
import { security } from "./security.js";
import type { ScorecardInputs, Survey } from "./survey.js";
import { testBreadth } from "./test-breadth.js";

type Measure = (tree: Tree, survey: Survey) => Promise<Metric | Metric[]>;

const MEASURES: Record<CriterionId, Measure[]> = {
  boundaries: [moduleGraph, undeclaredCoupling],
  apis: [apis],
  observability: [observability],
  tests: [testBreadth, coverageFloor],
  deployment: [deployment],
  simplicity: [complexity, complexityGate, duplication],
  security: [security],
};

export async function scoreCriteria(
  instruments: ScorecardInputs,
  ids: readonly CriterionId[],
): Promise<Scorecard> {
  const { repo, stateFolder, signal } = instruments;
  const include = (path: string): boolean => !isBuildOutput(path) && !isFixture(path);
  const graph = once(() => codeGraph(repo, { stateFolder, signal, include }));
  const survey: Survey = { ...instruments, graph, versions: new Map() };
  const criteria: Criterion[] = [];
  for (const id of ids) {
    const metrics: Metric[] = [];
    for (const measure of MEASURES[id]) metrics.push(...(await attempt(id, measure, survey)));
    criteria.push(criterionOf(id, metrics));
  }
  return composite(criteria, survey.versions);
}

/** A measurement that fails is withheld, and costs no other. */
async function attempt(id: CriterionId, measure: Measure, survey: Survey): Promise<Metric[]> {
  survey.signal.throwIfAborted();
  try {
    return [await measure(await openTree(survey.repo, survey.inScope), survey)].flat();
  } catch (error) {
    survey.signal.throwIfAborted();
    const step = "Fix the cause if it is yours; if not, report it to harness-gc.";
    return [
      notMeasured({ id, name: CRITERIA[id].name }, `Measuring failed: ${messageOf(error)}`, step),
    ];
  }
}

export function composite(criteria: Criterion[], versions: ReadonlyMap<string, string>): Scorecard {
  const scores = criteria.flatMap(({ score }) => score ?? []);
  const capped = criteria.some(({ critical }) => critical);
  const score = totalOf(scores, capped);
  const metrics = criteria.flatMap((criterion) => criterion.metrics);
  const [weakest] = criteria
    .filter((criterion) => criterion.score !== null && criterion.nextStep)
    .sort((a, b) => Number(b.critical) - Number(a.critical) || (a.score ?? 0) - (b.score ?? 0));
  return {
    score,
    colour: score === null ? null : colourOf(score),
    capped,
    coverage: {
      criteria: scores.length,
      ofCriteria: CRITERION_IDS.length,
      metrics: metrics.filter((metric) => metric.score !== null).length,
      ofMetrics: metrics.length,
    },
    scanners: [
      { name: "harness-gc", version: VERSION },
      ...["secretlint", "jscpd", "semgrep"].map((name) => ({
        name,
        version: versions.get(name) ?? null,
      })),
    ],
    criteria,
    nextStep: weakest?.nextStep ?? null,
  };
}
