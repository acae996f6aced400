import type { Evidence, Metric } from "../../domain/score.js";
import { mean, rounded } from "../evidence.js";
import type { Stack } from "../project-files.js";
import type { Tree } from "../tree.js";
import { COVERAGE_SETTINGS, OTHER_TOOLS, TOOLS } from "./coverage-tools.js";
import { measured, NO_SOURCE, notApplicable } from "./metric.js";
import { withoutScripts } from "../../repo/package-json.js";
import { blockingSteps } from "./pipeline.js";
import { mainStacks, sourcesOf, stackName, type TextFile } from "./sources.js";
import { cited, firstMatch, type Match, settingsFiles } from "./text-search.js";

const NAME = { id: "coverage-floor", name: "Coverage floor" };

const TASKS = /(?:^|\/)(?:package\.json|Makefile)$|^\.github\/workflows\//;
const RUNS_TESTS = /test|jest|\b(?:c8|nyc|cover\w*|tox|nox|rspec|verify|gradlew?)\b/;

interface Floor {
  score: number;
  summary: string;
  evidence: Evidence[];
  step: string;
}

/** Whether CI fails when coverage falls, and at what level, averaged over the stacks. */
export async function coverageFloor(tree: Tree): Promise<Metric> {
  const stacks = [...mainStacks(await sourcesOf(tree)).keys()];
  if (stacks.length === 0) return notApplicable(NAME, NO_SOURCE);
  const steps = await tree.repo.shared(blockingSteps);
  const floors = stacks.map((stack) => floorOf(stack, tree, steps));
  return measured(NAME, {
    score: mean(floors.map(({ score }) => score)),
    summary: floors.map(({ summary }) => summary).join(" "),
    evidence: floors.flatMap(({ evidence }) => evidence),
    nextStep: floors.toSorted((a, b) => a.score - b.score)[0]?.step ?? "",
    gaps: tree.gaps,
  });
}

function floorOf(stack: Stack, tree: Tree, steps: TextFile[]): Floor {
  const { tool, floor, example } = TOOLS[stack] ?? OTHER_TOOLS;
  const name = stackName(stack);
  // A floor in a script holds only if CI calls that script, in which case it is among the steps.
  const settings = settingsFiles(tree, COVERAGE_SETTINGS).map(({ path, text }) => ({
    path,
    text: path.endsWith("package.json") ? withoutScripts(text) : text,
  }));
  const codecov = settingsFiles(tree, /^(?:\.github\/)?\.?codecov\.ya?ml$/);
  const floorsIn = (files: TextFile[], pattern = floor): Match[] =>
    files.flatMap((file) => firstMatch([file], pattern) ?? []).filter((one) => levelOf(one) >= 0);
  // A floor on the command line overrides those in the settings, even to zero.
  const commanded = floorsIn(steps);
  const standing = [...floorsIn(settings), ...floorsIn(codecov, /\btarget: ?["']?([\d.]+)/)];
  const set = commanded.length > 0 || !firstMatch(steps, RUNS_TESTS) ? commanded : standing;
  const level = set.length > 0 ? rounded(mean(set.map(levelOf)), 1) : 0;
  const evidence = set.map((one) => cited(one, "Floor"));
  if (level > 0) {
    return {
      score: level >= 90 ? 5 : level >= 75 ? 4.25 : level >= 60 ? 3.5 : 2.5,
      summary: `CI holds ${name} to ${level}% coverage.`,
      evidence,
      step: `Raise the ${name} coverage floor to ${[60, 75, 90].find((tier) => level < tier)}%.`,
    };
  }
  const everywhere = [...steps, ...settings, ...settingsFiles(tree, TASKS)];
  const used = set[0] ?? firstMatch(everywhere, tool) ?? standing[0] ?? firstMatch(codecov, /\w+/);
  return {
    score: used ? 2 : 0,
    summary: `${name} coverage is ${used ? "measured, and CI enforces no floor" : "not measured"}.`,
    evidence: used ? [cited(used, "Measured")] : [],
    step: `Make CI fail when ${name} coverage falls, with ${example}.`,
  };
}

/** The mean of the percentages that a floor sets, or NaN where it states none. */
function levelOf({ groups }: Match): number {
  const text = groups.slice(1).find(Boolean) ?? groups.input;
  const named = [
    ...text.matchAll(/\b(?:lines|statements|branches|functions)\W{1,4}?(-?\d[\d.]*)/g),
  ];
  if (named.length > 0) return mean(named.map(([, value]) => Number(value)));
  if (/\b100["']?: ?true/.test(text)) return 100;
  // JaCoCo takes a ratio.
  return Number(text) * (/minimum[> ]/.test(groups[0]) && Number(text) <= 1 ? 100 : 1);
}
