import { writeSync } from "node:fs";
import { readStopEvent } from "./event.js";
import { checkoutAround, existing, hasHarness, placesOf } from "./place.js";
import { openSession, readWatch, type Session } from "./session.js";

export interface HookFlags {
  directory?: string;
  harness?: string;
  now?: string;
  /** Pass broken references to the model, which continues its turn once. */
  tellModel?: boolean;
}

/** What the worker is asked, and what it answers. */
export type Request = HookFlags & { session: Session };
export interface Advice {
  message: string;
  forModel?: string;
}

/** The Stop hook. It ends the process, within five seconds and with exit code 0. */
export async function stopHook(flags: HookFlags, workerFile: string): Promise<never> {
  try {
    const { message, forModel } = (await adviceFor(flags, workerFile)) ?? {};
    const toModel = flags.tellModel && forModel && { decision: "block", reason: forModel };
    if (message) writeSync(1, `${JSON.stringify({ systemMessage: message, ...toModel })}\n`);
  } catch {
    // Any other exit code would show as an error in the conversation, and 2 would block it.
  }
  process.exit(0);
}

async function adviceFor(flags: HookFlags, workerFile: string): Promise<Advice | undefined> {
  const event = await readStopEvent(process.stdin);
  // Silence after a turn that a hook caused is what rules out a loop.
  if (!event || event.isContinuation) return undefined;
  const { env } = process;
  const places = flags.directory
    ? existing([flags.directory])
    : placesOf(env.CLAUDE_PROJECT_DIR, event.cwd ?? ".");
  const directory = places.find((place) => flags.harness !== undefined || hasHarness(place));
  const session = directory && openSession(event.session, directory, env);
  if (!session || !(session.isFirstTurn || (await hasChanged(session, directory))))
    return undefined;
  const { supervise } = await import("./supervise.js");
  const request: Request = {
    ...flags,
    directory,
    session: { ...session, transcript: event.transcript },
  };
  const answer = await supervise([workerFile, JSON.stringify(request)]);
  return answer ? (JSON.parse(answer) as Advice) : undefined;
}

async function hasChanged({ file }: Session, directory: string): Promise<boolean> {
  const watch = readWatch(file);
  if (!watch) return false;
  const { readTreeState } = await import("./tree-state.js");
  return (await readTreeState(checkoutAround(directory) ?? directory)).stamp !== watch.stamp;
}
