import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { execa } from "execa";
import { readableText, shellWord } from "../domain/text.js";
import { inScratchFolder } from "../state/scratch.js";

export interface ShellOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal: AbortSignal;
  /** A program and arguments to run bash under. */
  sandbox: readonly string[];
  /** Its standard input, which is otherwise closed. */
  input?: string;
}

export interface ShellRun {
  /** Undefined when a signal ended it. */
  exitCode?: number;
  signal?: string;
  timedOut: boolean;
  stdout: string;
  stderr: string;
  /** The middle of the output was dropped. */
  cut: boolean;
  /** Programs that bash looked for and did not find, even where the command hid the error. */
  notFound: string[];
  /** The exit code of each stage of the last pipeline. */
  stageCodes: number[];
}

export const MAX_OUTPUT_BYTES = 8 * 1024 * 1024;
const TAIL_BYTES = 16 * 1024;

/** Runs the exact text with bash, in a process group of its own that ends with it. */
export async function runShell(command: string, options: ShellOptions): Promise<ShellRun> {
  options.signal.throwIfAborted();
  return inScratchFolder("shell", async (folder) => {
    const [prelude, trace] = [join(folder, "prelude.sh"), join(folder, "trace")];
    writeFileSync(trace, "");
    writeFileSync(prelude, preludeFor(trace));
    const run = await spawnGroup(command, {
      ...options,
      env: { ...options.env, BASH_ENV: prelude },
    });
    options.signal.throwIfAborted();
    const traced = readFileSync(trace, "utf8");
    const notFound = [...traced.matchAll(/^missing (.+)$/gm)].map((match) => match[1] ?? "");
    const stageCodes = /^stages (.+)$/m.exec(traced)?.[1]?.split(" ").map(Number) ?? [];
    return { ...run, notFound: [...run.notFound, ...notFound], stageCodes };
  });
}

// Bash reads this before the command, so the command's own text stays untouched.
function preludeFor(trace: string): string {
  const file = shellWord(trace);
  return `unset BASH_ENV
command_not_found_handle() { echo "missing $1" >>${file}; echo "$1: command not found" >&2; return 127; }
trap 'echo "stages \${PIPESTATUS[*]}" >>'${shellWord(file)} EXIT
`;
}

async function spawnGroup(
  command: string,
  { cwd, env, timeoutMs, signal, sandbox, input }: ShellOptions,
): Promise<Omit<ShellRun, "stageCodes">> {
  const [program = "bash", ...args] = [...sandbox, "bash", "--norc", "-c", "--", command];
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    detached: true,
    ...(input === undefined ? { stdin: "ignore" } : { input }),
    buffer: false,
    reject: false,
  });
  const [stdout, stderr] = [bounded(child.stdout), bounded(child.stderr)];
  const endGroup = (): void => killGroup(child.pid);
  let timedOut = false;
  let timer = setTimeout(() => {
    timedOut = true;
    endGroup();
  }, timeoutMs);
  signal.addEventListener("abort", endGroup);
  process.on("exit", endGroup);
  child.on("exit", () => {
    endGroup();
    clearTimeout(timer);
    // A child that left the group may hold the pipes open for ever.
    timer = setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), 500);
  });
  const done = await child;
  clearTimeout(timer);
  signal.removeEventListener("abort", endGroup);
  process.off("exit", endGroup);
  const [out, err] = [stdout(), stderr()];
  return {
    exitCode: done.exitCode,
    signal: done.signal,
    timedOut,
    stdout: out.text,
    stderr: child.pid === undefined ? (done.shortMessage ?? "") : err.text,
    cut: out.cut || err.cut,
    notFound: done.code === "ENOENT" ? [program] : [],
  };
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}

/** Keeps the start and the end of a stream, and gives them as plain text. */
function bounded(stream: Readable): () => { text: string; cut: boolean } {
  const head: Buffer[] = [];
  let [size, tail] = [0, Buffer.alloc(0)];
  stream.on("data", (chunk: Buffer) => {
    if (size < MAX_OUTPUT_BYTES) head.push(chunk);
    else tail = Buffer.concat([tail, chunk]).subarray(-TAIL_BYTES);
    size += chunk.length;
  });
  return () => {
    const kept = Buffer.concat([...head, tail]);
    return { text: stripVTControlCharacters(readableText(kept)), cut: kept.length < size };
  };
}
