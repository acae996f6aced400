import type { Observation } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import { type Outcome, unknown } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { listSome } from "../../domain/text.js";
import { Copy } from "../../fixes/copy.js";
import { type FileChange, FixStopped } from "../../fixes/file-change.js";
import { observe } from "../../fixes/observe.js";
import type { Repo } from "../../repo/repo.js";
import type { CommandGate } from "../command-gate.js";

/** The subject of the finding for a file that the Tool changes. */
export const REWRITTEN = "changed by the tool";

export interface Rewrite {
  outcome: Outcome;
  rewrites: FileChange[];
}

/** Runs the Tool of an Auto-fix rule, which may write, in a copy. Each file that it changes is a finding. */
export async function runRewritingTool(
  command: string,
  rule: Rule,
  repo: Repo,
  gate: CommandGate,
): Promise<Rewrite> {
  try {
    return await Copy.of(repo, (copy) => rewriteIn(copy, command, rule, gate));
  } catch (error) {
    if (!(error instanceof FixStopped) || error.state !== "refused") throw error;
    return { outcome: trustViolation(error.message), rewrites: [] };
  }
}

/** As `runRewritingTool`, in a copy that it leaves changed. */
export async function rewriteIn(
  copy: Copy,
  command: string,
  rule: Rule,
  gate: CommandGate,
): Promise<Rewrite> {
  const runTool = (view: Repo): Promise<Outcome> => gate.run(command, rule, view);
  const { value, changes } = await observe(copy, gate.boundary, runTool);
  const rewrites =
    value.status === "ran" ? changes.filter(({ path }) => ruleScope(rule)(path)) : [];
  let outcome = value;
  if (rewrites.length > 0 && value.observations.length > 0) {
    await copy.commit(changes);
    outcome = unfixed(value, await runTool(copy.view()));
  }
  const observations = [
    ...rewrites.map((change) => toObservation(change, rule)),
    ...outcome.observations,
  ];
  return { outcome: { ...withLeftOut(outcome, copy), observations }, rewrites };
}

/** Some fixers list what they have fixed, and others what they could not. Only the latter is said twice. */
function unfixed(first: Outcome, second: Outcome): Outcome {
  if (second.status !== "ran") return first;
  const keyOf = ({ path, subject }: Observation): string => JSON.stringify([path, subject]);
  const again = new Set(second.observations.map(keyOf));
  const observations = first.observations.filter((each) => again.has(keyOf(each)));
  return { ...first, observations, gaps: second.gaps };
}

function withLeftOut(outcome: Outcome, { leftOut }: Copy): Outcome {
  const passed = outcome.status === "ran" && outcome.observations.length === 0;
  if (passed || leftOut.length === 0) return outcome;
  const note = `The Tool ran in a copy without these, which are too large: ${listSome(leftOut)}.`;
  return { ...outcome, notes: [...(outcome.notes ?? []), note] };
}

function toObservation({ path, before, after }: FileChange, rule: Rule): Observation {
  const verb = !before ? "creates" : after ? "rewrites" : "removes";
  const [old, updated] = [before, after].map((state) => state?.content.toString().split("\n"));
  const differing = old && updated ? old.findIndex((line, index) => line !== updated[index]) : -1;
  return {
    subject: REWRITTEN,
    path,
    ...(differing !== -1 && { line: differing + 1 }),
    message: `The rule's Tool ${verb} this file.`,
    evidence: `Run in a copy of the repository, the Tool ${verb} ${path}.`,
    remedy: `Apply it with: harness-gc run ${rule.id} --fix`,
  };
}

export function trustViolation(cause: string): Extract<Outcome, { status: "unknown" }> {
  const remedy =
    "Keep it within bounds, as with the tool's own ignore file, or make this change yourself.";
  return unknown("trust-violation", `The fix was refused whole. ${cause}`, remedy);
}
