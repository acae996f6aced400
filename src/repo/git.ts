import { spawn } from "node:child_process";
import { getPriority, setPriority } from "node:os";

export interface GitOptions {
  input?: string | Uint8Array;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Exit codes that are answers, not failures. Default: 0. */
  ok?: readonly number[];
  /** Where cores are few, let other work go first. */
  yields?: boolean;
}

export class GitError extends Error {
  override readonly name = "GitError";
}

// A repository's own configuration must not start programs or change what is parsed.
const SETTINGS = [
  "core.fsmonitor=false",
  "core.quotePath=false",
  "color.ui=false",
  "log.showSignature=false",
  "log.follow=false",
  "log.showRoot=true",
].flatMap((setting) => ["-c", setting]);

/** The environment less what a git hook sets, which would point git at another repository. */
export function withoutGitLocation(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const location = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR|OBJECT_DIRECTORY)$/;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !location.test(name)));
}

/** Runs git in `cwd` and hands on its output as it arrives. Uses no execa, which the hook has no time to load. */
export function streamGit(
  cwd: string,
  args: readonly string[],
  onOutput: (chunk: Buffer) => void,
  { input, env, signal, ok = [0], yields }: GitOptions = {},
): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn("git", [...SETTINGS, ...args], {
      cwd,
      signal,
      env: {
        ...withoutGitLocation(process.env),
        LC_ALL: "C",
        GIT_OPTIONAL_LOCKS: "0",
        GIT_TERMINAL_PROMPT: "0",
        // Into a pipe, git would otherwise write once for each commit.
        GIT_FLUSH: "0",
        ...env,
      },
    });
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
      else reject(new GitError(`git ${args[0]} failed: ${complaint.trim() || `exit ${code}`}`));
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
