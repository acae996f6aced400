import { pinned } from "./git-settings.js";
import { type ProcessOptions, runProcess } from "./process.js";

export { withoutGitLocation } from "./git-settings.js";

export interface GitOptions extends Pick<ProcessOptions, "input" | "signal"> {
  env?: NodeJS.ProcessEnv;
  /** Exit codes that are answers, not failures. Default: 0. */
  ok?: readonly number[];
  /** A partial clone may download the objects that it lacks. Never set it for an offline run. */
  mayFetch?: boolean;
}

export class GitError extends Error {
  override readonly name = "GitError";
}

export class NotFetched extends GitError {
  constructor(message = "This partial clone lacks part of the history, which was not fetched.") {
    super(message);
  }
}

/** Gives undefined where git cannot answer, as in a partial clone. */
export async function unlessGitFails<T>(answer: Promise<T>): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** The one way into git. It hands on the output as it arrives. */
export async function streamGit(
  cwd: string,
  args: readonly string[],
  onOutput: (chunk: Buffer) => void,
  { env, ok = [0], mayFetch = false, ...options }: GitOptions = {},
): Promise<void> {
  const call = pinned(args, mayFetch);
  // On SIGTERM git removes its lock files.
  const how = { cwd, onOutput, env: { ...call.env, ...env }, killSignal: "SIGTERM" } as const;
  const { code, stderr } = await runProcess("git", call.args, { ...options, ...how });
  if (code !== null && ok.includes(code)) return;
  if (/promisor remote|lazy fetching disabled/.test(stderr)) throw new NotFetched();
  throw new GitError(`git ${call.command} failed: ${stderr.slice(-4000).trim() || `exit ${code}`}`);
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
