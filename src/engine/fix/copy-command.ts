import { secretMasker } from "../../domain/secrets.js";
import { FixStopped } from "../../fixes/file-change.js";
import type { Repo } from "../../repo/repo.js";
import { redirected } from "../../runners/environment.js";
import { runShell, type ShellOptions, type ShellRun } from "../../runners/shell.js";
import { guarded, type GuardOptions } from "../../trust/guard.js";

const LAST_WORDS_CHARS = 1500;

export interface CopyRun extends ShellRun {
  /** The end of its output, masked. */
  lastWords: string;
  /** How it failed, as the end of a sentence. */
  failure?: string;
}

/** Runs an agent or a Verify command in a copy, inside the boundary. Only its exit code is an answer. */
export async function runInsideBoundary(
  command: string,
  copy: Repo,
  guard: GuardOptions,
  options: Omit<ShellOptions, "cwd" | "sandbox">,
): Promise<CopyRun> {
  const env = redirected(options.env, guard.repo, copy);
  const { value: run, violation } = await guarded({ ...guard, elsewhere: true }, (sandbox) =>
    runShell(command, { ...options, env, cwd: copy.root, sandbox }),
  );
  if (violation) throw new FixStopped("refused", violation);
  const output = secretMasker(guard.env)(`${run.stdout.trim()}\n${run.stderr.trim()}`).replaceAll(
    `${copy.root}/`,
    "",
  );
  return {
    ...run,
    lastWords: output.trim().slice(-LAST_WORDS_CHARS),
    failure: failureOf(run, options.timeoutMs),
  };
}

function failureOf(
  { timedOut, exitCode, signal }: ShellRun,
  timeoutMs: number,
): string | undefined {
  if (timedOut) return `was stopped after ${timeoutMs / 1000} s (see --timeout)`;
  if (exitCode === undefined) return `was ended by ${signal ?? "a signal"}`;
  return exitCode === 0 ? undefined : `exited with ${exitCode}`;
}
