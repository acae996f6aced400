import { type Finding, fingerprint, isOpen } from "../../domain/finding.js";
import { pathMatcher } from "../../domain/globs.js";
import type { Copy } from "../../fixes/copy.js";
import {
  type FileChange,
  FixStopped,
  isSameState,
  readState,
  reversed,
  writeChanges,
} from "../../fixes/file-change.js";
import { observe } from "../../fixes/observe.js";
import { pathsIn, planChanges } from "../../fixes/plan.js";
import type { CommandGate } from "../command-gate.js";
import type { FixGate } from "./gate.js";
import { REWRITTEN } from "./rewriting.js";
import type { Evaluation } from "../to-result.js";

/** The open findings that the rule has a way to fix. */
export function fixableIn({ rule, result, fixes, rewrites = [] }: Evaluation): Finding[] {
  if (!rule.autoFix || result.status !== "findings") return [];
  const rewritten = new Set(rewrites.map(({ path }) => fingerprint(rule.id, path, REWRITTEN)));
  const hasFix = (finding: Finding): boolean =>
    rule.fix !== undefined || fixes.has(finding.fingerprint) || rewritten.has(finding.fingerprint);
  return result.findings.filter((finding) => isOpen(finding) && hasFix(finding));
}

/** What a rule's fix would change in a copy: by its Fix command, its Tool's rewrites, or its findings' own steps. */
export async function makeFix(
  evaluation: Evaluation,
  copy: Copy,
  gate: FixGate,
  commands: CommandGate,
): Promise<FileChange[]> {
  const { rule, fixes, rewrites } = evaluation;
  if (rule.fix !== undefined) return runFixCommand(rule.fix, evaluation, copy, commands);
  const fixable = fixableIn(evaluation);
  if (!rewrites) {
    const steps = fixable.flatMap((finding) => fixes.get(finding.fingerprint) ?? []);
    await gate.checkPaths(pathsIn(steps));
    return planChanges(copy.view(), steps);
  }
  const paths = new Set(fixable.map(({ path }) => path));
  const changes = rewrites.filter(({ path }) => paths.has(path));
  const overtaken = changes.find(
    ({ path, before }) => !isSameState(readState(copy.root, path), before),
  );
  if (overtaken)
    throw new FixStopped("declined", `${overtaken.path} changed after the rule ran. Run it again.`);
  return changes;
}

async function runFixCommand(
  command: string,
  evaluation: Evaluation,
  copy: Copy,
  commands: CommandGate,
): Promise<FileChange[]> {
  const { rule } = evaluation;
  const refusal = await commands.refusal(evaluation);
  if (refusal?.status === "unknown")
    throw new FixStopped("declined", `${refusal.detail}\n${refusal.remedy}`);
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
  writeChanges(copy.root, reversed(changes.filter(({ path }) => isExcluded(path))));
  return changes.filter(({ path }) => !isExcluded(path));
}
