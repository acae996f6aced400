import { existsSync, realpathSync, writeSync } from "node:fs";
import { readStopEvent } from "./event.js";
import { claimSession, hasHarness } from "./session.js";

export interface HookFlags {
  directory?: string;
  harness?: string;
  now?: string;
}

/** The Stop hook. It ends the process, within five seconds and with exit code 0. */
export async function stopHook(flags: HookFlags, workerFile: string): Promise<never> {
  try {
    const message = await adviceFor(flags, workerFile);
    if (message) writeSync(1, `${JSON.stringify({ systemMessage: message })}\n`);
  } catch {
    // Any other exit code would show as an error in the conversation, and 2 would block it.
  }
  process.exit(0);
}

async function adviceFor(flags: HookFlags, workerFile: string): Promise<string | undefined> {
  const event = await readStopEvent(process.stdin);
  if (!event || event.isContinuation) return undefined;
  const { env } = process;
  // The session may have started above the repository, or wandered out of it since.
  const places = flags.directory ? [flags.directory] : [env.CLAUDE_PROJECT_DIR, event.cwd ?? "."];
  const directory = places
    .flatMap((place) => (place && existsSync(place) ? [realpathSync.native(place)] : []))
    .find((place) => flags.harness !== undefined || hasHarness(place));
  if (!directory || !claimSession(event.session, directory, env)) return undefined;
  const { supervise } = await import("./supervise.js");
  return supervise([workerFile, JSON.stringify({ ...flags, directory })]);
}
