import type { Finding } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import type { Copy } from "../../fixes/copy.js";
import { type FileChange, FixStopped, isSameState, readState } from "../../fixes/file-change.js";
import { observe } from "../../fixes/observe.js";
import { pathsIn } from "../../fixes/plan.js";
import type { CommandGate } from "../command-gate.js";
import type { Evaluation } from "../to-result.js";
import { type Edit, editFromSteps, type Rejection, rejectionOf } from "./edits.js";
import type { FixGate } from "./gate.js";

/** The edits that the findings' own steps make. A model's step that is out of bounds refuses them all. */
export async function plannedEdits(
  { fixes }: Evaluation,
  targets: readonly Finding[],
  copy: Copy,
  gate: FixGate,
): Promise<(Edit | Rejection)[]> {
  const planned = targets.map((finding) => ({
    finding,
    steps: fixes.get(finding.fingerprint) ?? [],
  }));
  const check = (some: typeof planned): Promise<Rejection | undefined> =>
    gate.checkPaths(pathsIn(some.flatMap(({ steps }) => steps))).then(
      () => undefined,
      (error: unknown) => ({
        ...rejectionOf([], error),
        findings: some.map(({ finding }) => finding),
      }),
    );
  const refusal = await check(planned);
  if (refusal && !targets.every(({ hasFix }) => hasFix)) throw refusal.error;
  const edits: (Edit | Rejection)[] = [];
  for (const each of planned) {
    const own = refusal && (await check([each]));
    // The check did nothing wrong in finding drift in a file that only a person may change.
    if (own) edits.push({ ...own, error: new FixStopped("declined", own.error.message) });
    else edits.push(editFromSteps(each.finding, each.steps, copy.view()));
  }
  return edits;
}

/** What the rule's Tool rewrote in the targets' files. */
export function rewritesOf(
  { rewrites = [] }: Evaluation,
  targets: readonly Finding[],
  copy: Copy,
): FileChange[] {
  const paths = new Set(targets.map(({ path }) => path));
  const changes = rewrites.filter(({ path }) => paths.has(path));
  const overtaken = changes.find(
    ({ path, before }) => !isSameState(readState(copy.root, path), before),
  );
  if (overtaken)
    throw new FixStopped("declined", `${overtaken.path} changed after the rule ran. Run it again.`);
  return changes;
}

/** What the rule's Fix command changes outside the rule's Exclude. The copy is left changed. */
export async function runFixCommand(
  command: string,
  evaluation: Evaluation,
  copy: Copy,
  commands: CommandGate,
): Promise<FileChange[]> {
  const { rule } = evaluation;
  await assertApproved(evaluation, commands);
  // Many fixers exit 1 when they have fixed something, so the second run of the rule decides.
  const fixer = { ...rule, findingsWhen: "exit-code" as const };
  const { value, changes } = await observe(copy, commands.boundary, (view) =>
    commands.run(command, fixer, view),
  );
  if (value.status === "unknown") {
    throw new FixStopped(
      value.reason === "trust-violation" ? "refused" : "failed",
      `The Fix command failed. ${value.detail}`,
    );
  }
  const [failure] = value.observations;
  if (changes.length === 0 && failure)
    throw new FixStopped(
      "failed",
      `The Fix command failed. ${failure.message}\n${failure.evidence ?? ""}`.trim(),
    );
  const isExcluded = pathMatcher(rule.exclude);
  return changes.filter(({ path }) => !isExcluded(path));
}

export async function assertApproved(evaluation: Evaluation, commands: CommandGate): Promise<void> {
  const refusal = await commands.refusal(evaluation);
  if (refusal?.status === "unknown")
    throw new FixStopped("declined", `${refusal.detail}\n${refusal.remedy}`);
}
