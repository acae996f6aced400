import type { Observation } from "../domain/finding.js";
import { type Outcome, unknown } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import { ruleScope } from "../domain/globs.js";
import { Copy } from "../fixes/copy.js";
import { type FileChange, FixStopped } from "../fixes/file-change.js";
import type { Repo } from "../repo/repo.js";
import type { CommandGate } from "./commands.js";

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

export async function rewriteIn(
  copy: Copy,
  command: string,
  rule: Rule,
  gate: CommandGate,
): Promise<Rewrite> {
  const { value: outcome, changes } = await copy.observe(gate.boundary, (view) =>
    gate.run(command, rule, view),
  );
  if (outcome.status !== "ran") return { outcome, rewrites: [] };
  const rewrites = changes.filter(({ path }) => ruleScope(rule)(path));
  // Such tools list what they mend and exit 1 to say that they did; the files say it better.
  const reported = outcome.observations.filter(
    ({ path }) =>
      rewrites.length === 0 ||
      (path !== undefined && !rewrites.some((change) => change.path === path)),
  );
  const observations = [...rewrites.map((change) => toObservation(change, rule)), ...reported];
  return { outcome: { ...outcome, observations }, rewrites };
}

function toObservation({ path, before, after }: FileChange, rule: Rule): Observation {
  const verb = !before ? "creates" : after ? "rewrites" : "removes";
  const [old, updated] = [before, after].map((state) => state?.content.toString().split("\n"));
  const differing = old && updated ? old.findIndex((line, index) => line !== updated[index]) : -1;
  return {
    subject: "changed by the tool",
    path,
    ...(differing !== -1 && { line: differing + 1 }),
    message: `The rule's Tool ${verb} this file.`,
    evidence: `Run in a copy of the repository, the Tool ${verb} ${path}.`,
    remedy: `Apply it with: harness-gc run ${rule.id} --fix`,
  };
}

export function trustViolation(cause: string): Extract<Outcome, { status: "unknown" }> {
  const remedy = "Make it leave those files alone, for example through the tool's own ignore file.";
  return unknown("trust-violation", `The fix was refused whole. ${cause}`, remedy);
}
