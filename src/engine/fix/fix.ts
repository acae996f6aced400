import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { unique } from "../../domain/collections.js";
import { messageOf } from "../../domain/errors.js";
import { isOpen } from "../../domain/finding.js";
import type { Result } from "../../domain/result.js";
import { pointsAtSecret } from "../../domain/secret-places.js";
import { count } from "../../domain/text.js";
import { patchOf } from "../../fixes/diff.js";
import type { FileChange } from "../../fixes/file-change.js";
import { readHeader, withHeader } from "../../fixes/patch-header.js";
import { writeAtomically } from "../../state/stored.js";
import { isPublicWorkflow } from "../../tracker/visibility.js";
import type { RunContext } from "../evaluate.js";
import type { Evaluation } from "../to-result.js";
import { fixRule } from "./fix-rule.js";
import type { FixOptions } from "./options.js";
import { Session } from "./session.js";
import { hasOwnFix, openIn, whyNotForAgent } from "./targets.js";

export type { FixOptions };

export interface Fixed {
  results: Result[];
  notes: string[];
  failures: string[];
}

/** Fixes each rule's findings in turn, and commits the fixes or writes them as patches. */
export async function fixAll(
  evaluations: readonly Evaluation[],
  runContext: RunContext,
  options: FixOptions,
): Promise<Fixed> {
  const { apply, patch, patchDir, dryRun } = options;
  const session = await Session.open(runContext, options);
  if ((patch ?? patchDir) !== undefined && isPublicWorkflow(runContext.workspace.env)) {
    const secrets = evaluations.flatMap(({ result }) => result.findings.filter(pointsAtSecret));
    session.withheld = new Set(secrets.map(({ path }) => path));
  }
  const fixed: Fixed = { results: [], notes: [], failures: [] };
  if (patchDir && !dryRun) await writing(patchDir, fixed, () => clearPatches(patchDir));
  for (const evaluation of evaluations) {
    let result = await fixRule(evaluation, session);
    const { rule, fix } = result;
    if (patchDir && !dryRun && fix && session.hasPending()) {
      const name = `${rule}.patch`;
      const file = join(patchDir, name);
      if (await writing(file, fixed, () => writePatch(file, session.changes(), [result])))
        result = { ...result, fix: { ...fix, patch: name } };
    }
    if (patchDir) session.startOver();
    fixed.results.push({
      ...result,
      notes: [...result.notes, ...notesOn(evaluation, result, session)],
    });
    const isFailure = fix && !["applied", "verified"].includes(fix.state) && !dryRun;
    if (isFailure && (apply === true || options.requested))
      fixed.failures.push(`The fix for "${result.name}" was not applied.`);
  }
  if (patch && !dryRun) {
    // An empty patch is written too, so that last week's is never taken for this week's.
    await writing(patch, fixed, () => writePatch(patch, session.changes(), fixed.results));
    if (session.changes().length === 0)
      fixed.notes.push(`There is nothing to fix, so ${patch} is empty.`);
  }
  const unfixed = fixed.results
    .flatMap(({ findings }) => findings)
    .filter((finding) => isOpen(finding) && !finding.fixable);
  if (options.requested && !options.agent && !options.only && unfixed.length > 0) {
    fixed.notes.push(
      `${count(unfixed.length, "finding is", "findings are")} left. To hand the rest to a coding agent, add --with COMMAND or --agent.`,
    );
  }
  return fixed;
}

/** Says why findings that were asked for got no try. */
function notesOn(
  evaluation: Evaluation,
  { findings }: Result,
  { options, gate }: Session,
): string[] {
  const { rule } = evaluation;
  const asked = options.only?.get(rule.id);
  const untried = openIn(evaluation, options.requested).filter(
    (finding) => (asked?.includes(finding.fingerprint) ?? true) && !hasOwnFix(evaluation, finding),
  );
  const isAgentWanted = options.requested ?? (rule.autoFix && rule.fixByAgent);
  if (untried.length === 0 || !isAgentWanted || !findings.some(isOpen)) return [];
  if (options.agent) {
    const reasons = unique(
      untried.flatMap((finding) => whyNotForAgent(evaluation, finding, gate.boundary) ?? []),
    );
    return reasons.map((reason) => `Not handed to the agent: ${reason}`);
  }
  if (!options.requested) return ["Its Fix is agent, which needs --agent."];
  return asked ? ["It has no fix of its own. Add --with COMMAND or --agent."] : [];
}

async function writePatch(file: string, changes: FileChange[], results: Result[]): Promise<void> {
  const made = results.filter(({ fix }) => fix && fix.paths.length > 0);
  const header = {
    rules: made.map(({ rule }) => rule),
    models: unique(made.flatMap(({ fix }) => fix?.model ?? [])),
  };
  writeAtomically(
    resolve(file),
    changes.length > 0 ? withHeader(await patchOf(changes), header) : "",
  );
}

/** Removes the patches of an earlier run, and no other file. */
function clearPatches(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder).filter((each) => each.endsWith(".patch"))) {
    const [rule] = readHeader(readFileSync(join(folder, name))).rules;
    if (name === `${rule}.patch`) rmSync(join(folder, name));
  }
}

async function writing(
  file: string,
  { failures }: Fixed,
  write: () => Promise<void> | void,
): Promise<boolean> {
  try {
    await write();
    return true;
  } catch (error) {
    failures.push(`The patch could not be written to ${file}: ${messageOf(error)}`);
    return false;
  }
}
