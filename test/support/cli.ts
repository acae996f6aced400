import { fileURLToPath } from "node:url";
import { execa } from "execa";
import type { Report } from "../../src/domain/report.js";

export const BIN = fileURLToPath(new URL("../../dist/harness-gc.cjs", import.meta.url));

export interface CliOptions {
  env?: Record<string, string | undefined>;
  input?: string;
}

/** Runs the built program in a repository. It never throws: look at `exitCode`. */
export function cli(repo: { root: string }, args: string[], { env, input = "" }: CliOptions = {}) {
  return execa(process.execPath, [BIN, ...args], { cwd: repo.root, env, input, reject: false });
}

/** The report of `run --format json`. */
export async function runJson(repo: { root: string }, args: string[] = [], options?: CliOptions) {
  const { stdout, stderr } = await cli(repo, ["run", "--format", "json", ...args], options);
  if (!stdout) throw new Error(`No report was printed:\n${stderr}`);
  return JSON.parse(stdout) as Report;
}
