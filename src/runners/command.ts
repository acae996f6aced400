import { ruleScope } from "../domain/globs.js";
import { type Outcome, unknown } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import { secretMasker } from "../domain/secrets.js";
import { listSome } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import { guarded, type GuardOptions } from "../trust/guard.js";
import { commandEnvironment, redirected } from "./environment.js";
import { readRun } from "./reading.js";
import { runShell } from "./shell.js";
import { timeoutOf } from "./timeout.js";

export interface CommandContext extends Omit<GuardOptions, "elsewhere"> {
  rule: Rule;
  signal: AbortSignal;
  /** A copy of the repository to run in. */
  copy?: Repo;
}

/** Runs one of a rule's commands inside the trust boundary, and reads what it found. */
export async function runCommand(command: string, context: CommandContext): Promise<Outcome> {
  const { rule, env, signal, copy } = context;
  const place = copy ?? context.repo;
  if (rule.paths.length > 0 && !(await context.repo.files()).some(ruleScope(rule))) {
    return unknown(
      "nothing-to-check",
      `The rule's Paths (${rule.paths.join(", ")}) match no file.`,
      "Correct Paths, or remove it.",
    );
  }
  const given = commandEnvironment(rule, env);
  const {
    value: run,
    violation,
    sideEffects,
  } = await guarded({ ...context, elsewhere: copy !== undefined }, (sandbox) =>
    runShell(command, {
      cwd: place.root,
      env: copy ? redirected(given, context.repo, copy) : given,
      timeoutMs: timeoutOf(rule),
      signal,
      sandbox,
    }),
  );
  // Masked before any line is clipped, since half a secret no longer looks like one.
  const mask = secretMasker(
    commandEnvironment({ ...rule, env: [...Object.keys(env), ...rule.env] }, env),
  );
  const plain = (text: string): string => mask(copy ? text.replaceAll(`${copy.root}/`, "") : text);
  const outcome = violation
    ? unknown(
        "trust-violation",
        violation,
        "Make the command leave those files alone. Only a person may change them.",
      )
    : readRun(
        rule,
        command,
        { ...run, stdout: plain(run.stdout), stderr: plain(run.stderr) },
        place,
      );
  if (sideEffects.length === 0) return outcome;
  const note = `Tracked files changed while the command ran, and were left so: ${listSome(sideEffects, 10)}.`;
  return { ...outcome, notes: [...(outcome.notes ?? []), note] };
}
