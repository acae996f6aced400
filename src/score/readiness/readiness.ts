import { groupBy } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import {
  bandOf,
  type Readiness,
  type ReadinessCheck,
  type ReadinessId,
  type Tier,
} from "../../domain/score.js";
import type { Repo } from "../../repo/repo.js";
import { listed, rounded, sum } from "../evidence.js";
import { isProjectMarker } from "../project-files.js";
import { openTree, type Tree } from "../tree.js";
import { agentSkills } from "./agent-skills.js";
import { agentsMd } from "./agents-md.js";
import type { Assess, Assessment } from "./assessment.js";
import { ciPipeline } from "./ci-pipeline.js";
import { documentation } from "./documentation.js";
import { repoStructure } from "./repo-structure.js";
import { rootReadme } from "./root-readme.js";
import { sourceOfTruth } from "./source-of-truth.js";
import { testingProvision } from "./testing-provision.js";

export const PASS_MARK = 0.75;
const WEIGHTS: Record<Tier, number> = { critical: 3, important: 2, "nice-to-have": 1 };
const SOFTWARE_ONLY: ReadinessId[] = ["ci-pipeline", "repo-structure", "testing-provision"];

const CHECKS: Record<ReadinessId, [name: string, category: string, tier: Tier, assess: Assess]> = {
  "agents-md": ["Agents guidance", "agent-readiness", "critical", agentsMd],
  "agent-skills": ["Agent skills", "agent-readiness", "important", agentSkills],
  "ci-pipeline": ["CI pipeline", "quality-gates", "important", ciPipeline],
  "root-readme": ["Root README", "documentation", "critical", rootReadme],
  documentation: ["Documentation", "documentation", "important", documentation],
  "repo-structure": ["Repo structure", "infrastructure", "important", repoStructure],
  "source-of-truth": ["Source of truth", "organization", "important", sourceOfTruth],
  "testing-provision": ["Testing provision", "quality", "important", testingProvision],
};

export interface Assessed extends Assessment {
  id: ReadinessId;
  name: string;
  category: string;
  tier: Tier;
  gaps: Gap[];
}

/** Runs those of the checks that apply. `assessed` has what a rule needs to make findings. */
export async function scoreReadiness(
  repo: Repo,
  ids: readonly ReadinessId[],
  inScope?: Tree["inScope"],
): Promise<{ readiness: Readiness; assessed: Assessed[] }> {
  const software = (await openTree(repo)).files.some(isProjectMarker);
  const notApplicable = ids.filter((id) => !software && SOFTWARE_ONLY.includes(id));
  const assessed: Assessed[] = [];
  for (const id of ids.filter((asked) => !notApplicable.includes(asked))) {
    const [name, category, tier, assess] = CHECKS[id];
    const tree = await openTree(repo, inScope);
    const seen = await assess(tree);
    const score = rounded(seen.score, 4);
    assessed.push({ ...seen, id, name, category, tier, score, gaps: tree.gaps });
  }
  const score = assessed.length > 0 ? weightedPercent(assessed) : null;
  const readiness: Readiness = {
    score,
    band: score === null ? null : bandOf(score),
    software,
    checks: assessed.map(reported),
    notApplicable,
    categories: [...groupBy(assessed, ({ category }) => category)].map(([id, checks]) => ({
      id,
      score: weightedPercent(checks),
    })),
    recommendations: assessed
      .toSorted(byValue)
      .flatMap(({ id, nextStep }) => (nextStep ? [{ check: id, nextStep }] : []))
      .slice(0, 3),
  };
  return { readiness, assessed };
}

function weightedPercent(checks: Assessed[]): number {
  const earned = sum(checks.map(({ tier, score }) => WEIGHTS[tier] * score));
  return rounded((100 * earned) / sum(checks.map(({ tier }) => WEIGHTS[tier])));
}

function byValue(a: Assessed, b: Assessed): number {
  return (
    WEIGHTS[b.tier] - WEIGHTS[a.tier] || a.score - b.score || a.name.localeCompare(b.name, "en")
  );
}

function reported(check: Assessed): ReadinessCheck {
  const { id, name, category, tier, score, summary, evidence, gaps, nextStep } = check;
  const status = score >= PASS_MARK ? "pass" : score >= 0.25 ? "partial" : "fail";
  return {
    id,
    name,
    category,
    tier,
    score,
    status,
    summary,
    ...listed([...gaps, ...evidence]),
    nextStep,
  };
}
