import { spawn } from "node:child_process";
import { getPriority, setPriority } from "node:os";
import { pinned } from "./git-settings.js";

export { withoutGitLocation } from "./git-settings.js";

export interface GitOptions {
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Exit codes that are answers, not failures. Default: 0. */
  ok?: readonly number[];
  /** Where cores are few, let other work go first. */
  yields?: boolean;
  /** A partial clone may download the objects that it lacks. Never set it for an offline run. */
  mayFetch?: boolean;
}

export class GitError extends Error {
  override readonly name = "GitError";
}

/** The one way into git. It hands on the output as it arrives, and uses no execa, which the hook has no time to load. */
export function streamGit(
  cwd: string,
  args: readonly string[],
  onOutput: (chunk: Buffer) => void,
  { input, env, signal, ok = [0], yields, mayFetch = false }: GitOptions = {},
): Promise<void> {
  return new Promise((resolve, reject) => {
    const call = pinned(args, mayFetch);
    const child = spawn("git", call.args, { cwd, signal, env: { ...call.env, ...env } });
    if (yields && child.pid !== undefined) lowerPriority(child.pid);
    let complaint = "";
    child.stdout.on("data", onOutput);
    child.stderr.on(
      "data",
      (chunk: Buffer) => (complaint = (complaint + String(chunk)).slice(-4000)),
    );
    child.on("error", reject);
    child.on("close", (code) => {
      if (code !== null && ok.includes(code)) resolve();
      else
        reject(new GitError(`git ${call.command} failed: ${complaint.trim() || `exit ${code}`}`));
    });
    // Git may exit before it has read its input; its exit code tells the rest.
    child.stdin.on("error", () => undefined).end(input);
  });
}

// A small step, so that a busy machine does not starve it.
function lowerPriority(pid: number): void {
  try {
    setPriority(pid, Math.min(getPriority() + 6, 19));
  } catch {
    // It has ended, or the system does not allow this. Only time is at stake.
  }
}

export async function gitBytes(
  cwd: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<Buffer> {
  const output: Buffer[] = [];
  await streamGit(cwd, args, (chunk) => output.push(chunk), options);
  return Buffer.concat(output);
}

export async function git(
  cwd: string,
  args: readonly string[],
  options?: GitOptions,
): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString();
}

/** The entries of `-z` output. */
export function splitNul(output: string): string[] {
  return output.split("\0").filter(Boolean);
}
