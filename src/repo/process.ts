import { spawn } from "node:child_process";
import { Readable } from "node:stream";
import { codeOf } from "../domain/errors.js";

export interface ProcessOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  input?: string | Uint8Array | Readable;
  /** Takes the standard output as it arrives, which is then not kept. */
  onOutput?: (chunk: Buffer) => void;
  /** How `signal` ends it. Default: SIGKILL. */
  killSignal?: NodeJS.Signals;
  /** Whatever it starts ends with it, and it ends with this process. */
  asGroup?: boolean;
}

export interface Finished {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, with no shell. It does not use execa, which the Stop hook has no time to load. */
export function runProcess(
  program: string,
  args: readonly string[],
  { input, onOutput, asGroup, killSignal = "SIGKILL", ...options }: ProcessOptions,
): Promise<Finished> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { ...options, killSignal, detached: asGroup });
    const { pid } = child;
    if (asGroup && pid) {
      const endGroup = (): void => ifRunning(() => process.kill(-pid, "SIGKILL"));
      process.on("exit", endGroup);
      child.on("exit", endGroup).on("close", () => process.off("exit", endGroup));
    }
    const stdout: Buffer[] = [];
    let stderr = "";
    child.stdout.on("data", onOutput ?? ((chunk: Buffer) => stdout.push(chunk)));
    child.stderr
      .setEncoding("utf8")
      .on("data", (text: string) => (stderr = (stderr + text).slice(-1e6)));
    child.on("close", (code) =>
      resolve({ code, stdout: Buffer.concat(stdout).toString(), stderr }),
    );
    child.on("error", (error) => {
      // A child of its own may hold these open, and this process with them.
      child.stdout.destroy();
      child.stderr.destroy();
      reject(error);
    });
    // It may exit before it has read its input; its exit code tells the rest.
    child.stdin.on("error", () => undefined);
    if (input instanceof Readable) input.pipe(child.stdin);
    else child.stdin.end(input);
  });
}

/** As `runProcess`, but undefined when the program is not installed. */
export function runProgram(...call: Parameters<typeof runProcess>): Promise<Finished | undefined> {
  return runProcess(...call).catch((error: unknown) => {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  });
}

function ifRunning(act: () => void): void {
  try {
    act();
  } catch {
    // It has ended already, or the system does not allow this.
  }
}
