import { spawn } from "node:child_process";
import { codeOf } from "../../domain/errors.js";

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  input?: string;
}

export interface Finished {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, with no shell. Undefined when it is not installed. */
export function runProgram(
  program: string,
  args: readonly string[],
  { input, ...options }: ProgramOptions,
): Promise<Finished | undefined> {
  return new Promise((resolve, reject) => {
    // Not execa, which the Stop hook has no time to load.
    const child = spawn(program, args, { ...options, killSignal: "SIGKILL" });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text: string) => (output[name] += text));
    }
    child.on("close", (code) => resolve({ code, ...output }));
    child.on("error", (error) => {
      // A child of its own may hold these open, and this process with them.
      child.stdout.destroy();
      child.stderr.destroy();
      if (codeOf(error) === "ENOENT") resolve(undefined);
      else reject(error);
    });
    child.stdin.on("error", () => undefined).end(input);
  });
}
