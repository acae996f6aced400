import { type ChildProcess, execFileSync, fork } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { secretMasker } from "../domain/secrets.js";
import { withoutGitLocation } from "../repo/git.js";
import { packageFile } from "../state/package-files.js";
import { withoutJob } from "./github-host.js";
import type { Job, Reply, Scan } from "./job.js";

// Starting a worker costs more than scanning a small system, and keeping one for ever lets it grow.
const MOST_JOBS = 25;
const GRACE_MS = 2000;

interface Worker {
  child: ChildProcess;
  folder: string;
  /** Settles when the process has ended, with how. */
  ended: Promise<string>;
  jobs: number;
}

/** Scans one system at a time in another process, so that a hang or a crash costs only that system. */
export class Scanner {
  readonly #env: NodeJS.ProcessEnv;
  #worker: Worker | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  /** Throws only when `signal` aborts. */
  async scan(job: Job, timeoutMs: number, signal: AbortSignal): Promise<Scan> {
    signal.throwIfAborted();
    const worker = (this.#worker ??= startWorker(this.#env));
    const timer = new AbortController();
    const stop = (): void => timer.abort();
    signal.addEventListener("abort", stop);
    try {
      const reply = await Promise.race([
        new Promise<Reply>((resolve) => worker.child.once("message", resolve).send(job, () => {})),
        worker.ended.then((how) => crashed(secretMasker(this.#env)(how))),
        sleep(timeoutMs, timedOut(timeoutMs), { signal: timer.signal }),
      ]);
      if (++worker.jobs >= MOST_JOBS || reply.isSpent) await this.close();
      else remove(join(worker.folder, job.system.id));
      return reply.scan;
    } finally {
      signal.removeEventListener("abort", stop);
      stop();
    }
  }

  /** Ends the worker and all that it started, and removes its files. */
  async close(): Promise<void> {
    const worker = this.#worker;
    if (!worker) return;
    this.#worker = undefined;
    worker.child.kill("SIGTERM");
    await Promise.race([worker.ended, sleep(GRACE_MS, undefined, { ref: false })]);
    try {
      if (worker.child.pid) process.kill(-worker.child.pid, "SIGKILL");
    } catch {
      // Nothing of its process group is left.
    }
    await worker.ended;
    remove(worker.folder);
  }
}

function startWorker(env: NodeJS.ProcessEnv): Worker {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "harness-gc-fleet-")));
  const child = fork(packageFile("dist/fleet-worker.js"), {
    // A group of its own can be ended whole, and has no terminal on which ssh could wait for an answer.
    detached: true,
    stdio: ["ignore", "ignore", "pipe", "ipc"],
    env: {
      ...withoutJob(withoutGitLocation(env)),
      TMPDIR: folder,
      GIT_CEILING_DIRECTORIES: folder,
    },
  });
  let complaint = "";
  child.stderr?.on(
    "data",
    (chunk: Buffer) => (complaint = (complaint + String(chunk)).slice(-4000)),
  );
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("exit", (code, signal) => {
      const cause = /^.*error\b.*$/im.exec(complaint)?.[0] ?? "";
      resolve(`${signal ?? `exit ${code}`}. ${cause}`.trim());
    });
  });
  return { child, folder, ended, jobs: 0 };
}

function remove(folder: string): void {
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    rmSync(folder, options);
  } catch {
    // Commands leave read-only folders behind, as Go's module cache is.
    execFileSync("chmod", ["-R", "u+rwX", folder]);
    rmSync(folder, options);
  }
}

function failure(detail: string, remedy: string): Reply {
  return { scan: { status: "unknown", detail, remedy }, isSpent: true };
}

function crashed(how: string): Reply {
  return failure(`The scan crashed: ${how}`, "Run `harness-gc` in that repository to see more.");
}

function timedOut(ms: number): Reply {
  return failure(`The scan was stopped after ${ms / 1000} s.`, "Pass a longer --timeout.");
}
