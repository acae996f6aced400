import type { Evidence, Metric } from "../../domain/score.js";
import { sum } from "../evidence.js";
import type { Stack } from "../project-files.js";
import type { Tree } from "../tree.js";
import { type Linter, LINTERS } from "./linters.js";
import { measured, NO_SOURCE, notApplicable, notMeasured } from "./metric.js";
import { blockingSteps } from "./pipeline.js";
import { linesIn, mainStacks, sourcesOf, stackName, type TextFile } from "./sources.js";
import { cited, firstMatch, settingsFiles } from "./text-search.js";

const NAME = { id: "complexity-gate", name: "Complexity gate" };

interface Gate {
  score: number;
  summary: string;
  evidence: Evidence[];
  step: string;
}

/** Whether CI refuses complex functions, weighted by each stack's lines. */
export async function complexityGate(tree: Tree): Promise<Metric> {
  const stacks = [...mainStacks(await sourcesOf(tree))];
  if (stacks.length === 0) return notApplicable(NAME, NO_SOURCE);
  const steps = await tree.repo.shared(blockingSteps);
  const gates = stacks.flatMap(([stack, files]) => {
    const known = (LINTERS[stack] ?? []).map((linter) => gateOf(stack, linter, tree, steps));
    const [best] = known.sort((a, b) => b.score - a.score);
    return best ? [{ ...best, lines: linesIn(files) }] : [];
  });
  const unknown = stacks
    .filter(([stack]) => !LINTERS[stack])
    .map(([stack]) => ({ message: `No complexity linter for ${stack} is recognised.` }));
  if (gates.length === 0) return notMeasured(NAME, unknown[0]?.message ?? "", null);
  return measured(NAME, {
    score:
      sum(gates.map(({ score, lines }) => score * lines)) / sum(gates.map(({ lines }) => lines)),
    summary: gates.map(({ summary }) => summary).join(" "),
    evidence: gates.flatMap(({ evidence }) => evidence),
    nextStep: gates.find(({ score }) => score < 5)?.step ?? "",
    gaps: [...unknown, ...tree.gaps],
  });
}

function gateOf(stack: Stack, linter: Linter, tree: Tree, steps: TextFile[]): Gate {
  const { name, settings, rule, flag, limit, defaultLimit, command, onlyWarns, example } = linter;
  const calls = steps.filter(({ text }) => command.test(text));
  const files = settingsFiles(tree, settings);
  const found = firstMatch(files, rule) ?? (flag && firstMatch(calls, flag));
  if (!found) {
    const summary = `Nothing limits the complexity of ${stackName(stack)}.`;
    return { score: 0, summary, evidence: [], step: `Set ${example}, and run ${name} in CI.` };
  }
  const { path, groups } = found;
  const evidence = [cited(found, "Rule")];
  const most = Number(firstMatch([...calls, ...files], limit)?.groups[1] ?? defaultLimit);
  const warns =
    onlyWarns?.test(groups[0]) &&
    !firstMatch(calls, /--max-warnings[ =]0|--(?:deny|error-on)-warnings/);
  if (calls.length === 0 || warns) {
    const summary = `${name} limits complexity to ${most}, but does not fail CI on it.`;
    const step = warns
      ? "Make the complexity rule an error."
      : `Run ${name} in a CI step that can fail.`;
    return { score: 2, summary, evidence, step };
  }
  return {
    score: most <= 10 ? 5 : 3.5,
    summary: `CI runs ${name}, which limits complexity to ${most}.`,
    evidence,
    step: `Lower the complexity limit in ${path} to 10.`,
  };
}
