import { unique } from "../domain/collections.js";
import { InputError } from "../domain/errors.js";
import { findByPrefix, resolvePrefix } from "../domain/fingerprint-prefix.js";
import type { Finding } from "../domain/finding.js";
import type { CommandOptions } from "../engine/command-gate.js";
import { openIn, whyNotForAgent } from "../engine/fix/targets.js";
import { fixTask } from "../engine/fix/task.js";
import { lastFindings } from "../engine/last-findings.js";
import { run } from "../engine/run.js";
import { findRule } from "../engine/select.js";
import type { Workspace } from "../engine/workspace.js";
import { boundaryOf } from "../trust/boundary.js";

const FINGERPRINT = /^[\da-f]{1,16}$/i;
const MAX_BRIEFED = 50;

export interface FixRequest {
  /** Rule ids. None means every rule. */
  rules: string[];
  /** The rules of which only some findings were named. */
  only?: Map<string, string[]>;
}

/** Tells the rules from the fingerprints among a person's arguments. A rule's name wins. */
export async function readRequest(
  workspace: Workspace,
  names: readonly string[],
  options: CommandOptions,
): Promise<FixRequest> {
  const [whole, prefixes]: [string[], string[]] = [[], []];
  for (const name of names) {
    try {
      whole.push((await findRule(workspace, name)).rule.id);
    } catch (error) {
      if (!FINGERPRINT.test(name)) throw error;
      prefixes.push(name);
    }
  }
  if (prefixes.length === 0) return { rules: whole };
  // A fingerprint from an issue or from CI is unknown here until its rule has run.
  if (prefixes.some((prefix) => !findByPrefix(prefix, lastFindings(workspace.stateFolder))))
    await run(workspace, options);
  const only = new Map<string, string[]>();
  for (const prefix of prefixes) {
    const { rule, fingerprint } = resolvePrefix(prefix, lastFindings(workspace.stateFolder));
    if (!whole.includes(rule)) only.set(rule, [...(only.get(rule) ?? []), fingerprint]);
  }
  return { rules: unique([...whole, ...only.keys()]), only };
}

export interface FixBriefing {
  rule: string;
  findings: Finding[];
  /** How many more there are than one task holds. */
  more: number;
  /** Empty when there is nothing to hand over. */
  briefing: string;
}

/** Runs a rule, and gives the task that an agent would get for its findings. */
export async function briefFix(
  workspace: Workspace,
  name: string,
  options: CommandOptions,
): Promise<FixBriefing> {
  const bound = await findRule(workspace, name);
  const { rule } = bound;
  const [result] = (await run(workspace, { ...options, rules: [rule.id] })).results;
  if (!result || (result.status === "unknown" && result.findings.length === 0)) {
    throw new InputError(
      `The rule "${rule.name}" could not run. ${result?.detail ?? ""}`,
      result?.remedy ?? "Run `harness-gc doctor`.",
    );
  }
  const boundary = await boundaryOf(workspace.repo, workspace.rules, workspace.harness?.path);
  const open = openIn({ result }, true).filter(
    (finding) => !whyNotForAgent(bound, finding, boundary),
  );
  const targets = open.slice(0, MAX_BRIEFED);
  const verify = rule.verify === undefined ? [] : [rule.verify];
  const briefing =
    targets.length > 0 ? await fixTask(workspace, { rule, targets, boundary, verify }) : "";
  return { rule: rule.id, findings: targets, more: open.length - targets.length, briefing };
}
