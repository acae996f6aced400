import type { Evidence, Metric } from "../../domain/score.js";
import { mean, rounded } from "../evidence.js";
import type { Language } from "../file-kinds.js";
import type { Tree } from "../tree.js";
import { measured, NO_SOURCE, notApplicable } from "./metric.js";
import { blockingSteps, SCRIPTS_BLOCK } from "./pipeline.js";
import { mainStacks, sourcesOf, stackName, type TextFile } from "./sources.js";
import { firstMatch, type Match, settingsFiles } from "./text-search.js";

const NAME = { id: "coverage-floor", name: "Coverage floor" };

interface CoverageTools {
  /** Names a tool that measures coverage. */
  tool: RegExp;
  /** Sets a floor. The numbers in the first group are percentages. */
  floor: RegExp;
  example: string;
}

const TOOLS: Partial<Record<Language, CoverageTools>> = {
  JavaScript: {
    tool: /\b(?:c8|nyc|istanbul|collectCoverage|coverageThreshold)\b|@vitest\/coverage-\w+|--(?:experimental-test-|check-)?coverage\b|\bcoverage: ?\{/,
    floor:
      /(?:\b(?:coverageThreshold|thresholds|check-coverage)\b[^}]{0,200}?|--(?:test-coverage-|coverage\.thresholds\.)?)\b((?:lines|statements|branches|functions)["']?[ :=]{1,3}\d[^}&\n]{0,200}(?:\n[ \t"']{0,20}(?:lines|statements|branches|functions)\b.{0,20}){0,3}|100(?=["']?: ?true|[\s"]|$)(?<=--100|100(?=["']?:)))/,
    example: "`coverage.thresholds` in Vitest, or `c8 --check-coverage --lines 80`",
  },
  Python: {
    tool: /\bpytest-cov\b|--cov\b|\bcoverage(?: run| report|\[toml\]|[=>~]=)|\[(?:tool\.)?coverage[.:]|\bfail_under\b/,
    floor: /(?:--(?:cov-)?fail-under|\bfail_under)[ =]{1,3}([\d.]+)/,
    example: "`pytest --cov --cov-fail-under=80`",
  },
  Go: {
    tool: /(?<!-)-cover(?:profile|mode|pkg)?\b|\bgo-test-coverage\b/,
    floor: /(?:\bthreshold-total:|\bthreshold:[^]{0,200}?\btotal:|--threshold-total[ =]) ?([\d.]+)/,
    example: "`threshold.total` in go-test-coverage",
  },
  Rust: {
    tool: /\b(?:tarpaulin|llvm-cov|grcov)\b/,
    floor: /--fail-under(?:-lines)?[ =]([\d.]+)/,
    example: "`cargo llvm-cov --fail-under-lines 80`",
  },
};
const OTHER_TOOLS: CoverageTools = {
  tool: /\b(?:simplecov|excoveralls|jacoco|kover|scoverage|coverlet|gcovr?|lcov|minimum_coverage)\b|--coverage/i,
  floor:
    /(?:\bminimum_coverage["':( ]{1,4}(?:line: )?|<minimum>|\bminimum = |\/p:Threshold=|--fail-under-line )([\d.]+)/,
  example: "the coverage tool's own minimum, or a `target` in codecov.yml",
};

const SETTINGS =
  /(?:^|\/)(?:package\.json|(?:jest|vitest|vite|nyc)\.config\.\w+|\.(?:c8|nyc|coverage)rc(?:\.\w+)?|pyproject\.toml|setup\.cfg|(?:tox|pytest)\.ini|requirements[^/]*\.txt|\.testcoverage\.ya?ml|Gemfile|\.simplecov|mix\.exs|coveralls\.json|pom\.xml|build\.gradle(?:\.kts)?)$/;
const TASKS = /(?:^|\/)(?:package\.json|Makefile)$|^\.github\/workflows\//;
const RUNS_TESTS = /test|jest|\b(?:c8|nyc|cover\w*|tox|nox|rspec|verify|gradlew?)\b/;

interface Floor {
  score: number;
  evidence: Evidence;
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
    summary: floors.map(({ evidence }) => evidence.message).join(" "),
    evidence: floors.map(({ evidence }) => evidence).filter(({ path }) => path !== undefined),
    nextStep: floors.toSorted((a, b) => a.score - b.score)[0]?.step ?? "",
    gaps: tree.gaps,
  });
}

function floorOf(stack: Language, tree: Tree, steps: TextFile[]): Floor {
  const { tool, floor, example } = TOOLS[stack] ?? OTHER_TOOLS;
  const name = stackName(stack);
  // A floor in a script holds only if CI calls that script, in which case it is among the steps.
  const settings = settingsFiles(tree, SETTINGS).map(({ path, text }) => ({
    path,
    text: text.replace(SCRIPTS_BLOCK, (block) => block.replace(/[^\n]+/g, "")),
  }));
  const codecov = settingsFiles(tree, /^(?:\.github\/)?\.?codecov\.ya?ml$/);
  const inForce = firstMatch(steps, RUNS_TESTS) ? [...steps, ...settings] : [];
  const set = [
    ...inForce.flatMap((file) => firstMatch([file], floor) ?? []),
    ...(steps.length > 0 ? [firstMatch(codecov, /\btarget: ?["']?([\d.]+)/) ?? []].flat() : []),
  ];
  const [first] = set;
  const level = first ? rounded(mean(set.map(levelOf)), 1) : 0;
  if (first && level > 0) {
    const { path, line } = first;
    const next = [60, 75, 90].find((tier) => level < tier);
    return {
      score: level >= 90 ? 5 : level >= 75 ? 4.25 : level >= 60 ? 3.5 : 2.5,
      evidence: { path, line, message: `CI holds ${name} to ${level}% coverage.` },
      step: `Raise the ${name} coverage floor to ${next}%.`,
    };
  }
  const everywhere = [...steps, ...settings, ...settingsFiles(tree, TASKS)];
  const used =
    firstMatch(everywhere, tool) ?? firstMatch(settings, floor) ?? firstMatch(codecov, /\w+/);
  const step = `Make CI fail when ${name} coverage falls, with ${example}.`;
  if (!used) return { score: 0, evidence: { message: `${name} coverage is not measured.` }, step };
  const message = `${name} coverage is measured, and CI enforces no floor.`;
  return { score: 2, evidence: { path: used.path, line: used.line, message }, step };
}

function levelOf({ groups }: Match): number {
  const text = groups[1] ?? "";
  const named = [...text.matchAll(/(?:lines|statements|branches|functions)\W{1,4}?(\d[\d.]*)/g)];
  const level = named.length > 0 ? mean(named.map(([, value]) => Number(value))) : Number(text);
  // JaCoCo takes a ratio.
  const scale = /minimum[> ]/.test(groups[0]) && level <= 1 ? 100 : 1;
  return Number.isFinite(level) ? level * scale : 0;
}
