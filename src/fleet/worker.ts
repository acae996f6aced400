// The process that scans systems, one after another. Its TMPDIR is its own, and its parent's to remove.
import { mkdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Job, Reply } from "./job.js";
import { scan } from "./scan.js";

const MOST_BYTES = 512 * 1024 * 1024;

async function serve(job: Job): Promise<void> {
  const scratch = join(tmpdir(), job.system.id);
  mkdirSync(join(scratch, "tree"), { recursive: true });
  const done = await scan(job, scratch, process.env);
  // A check that ran out of time may still be at work, and would slow the next system.
  const isBusy =
    done.status === "scanned" && done.report.results.some(({ reason }) => reason === "timeout");
  const reply: Reply = { scan: done, isSpent: isBusy || process.memoryUsage.rss() > MOST_BYTES };
  process.send?.(reply);
}

process.on("message", (job: Job) => void serve(job));
// Exiting, unlike dying of the signal, ends the process groups of running commands.
process.on("SIGTERM", () => process.exit(1));
// The parent was killed, so nobody else will end our children or remove the clone.
process.on("disconnect", () => {
  process.on("exit", () => {
    process.once("SIGHUP", () => undefined).kill(-process.pid, "SIGHUP");
    rmSync(tmpdir(), { recursive: true, force: true, maxRetries: 5 });
  });
  process.exit(1);
});
