import { rmSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS } from "../domain/dates.js";
import { InputError } from "../domain/errors.js";
import { takeLock } from "../state/lock.js";
import { readStored, writeStored } from "../state/stored.js";
import { STORE_VERSION } from "./store.js";
import type { Shard } from "./system.js";

export interface Attempt {
  /** The time that labels every result of this run, and of the stopped one that it carries on. */
  startedAt: string;
  isResumed: boolean;
  /** Until a run ends as finished, the next one resumes it. */
  end: (isFinished: boolean) => void;
}

/** Starts a run of one shard, or takes up the one that stopped less than a day ago with the same settings. */
export async function beginAttempt(
  out: string,
  { index, count }: Shard,
  now: Date,
  settings: { offline: boolean; trustCommands: boolean; isPublic: boolean },
): Promise<Attempt> {
  const file = join(out, `unfinished-${index}-of-${count}.json`);
  const free = await takeLock(`${file}.lock`, 0);
  if (!free) {
    throw new InputError(`Another fleet run is writing to ${out}.`, "Wait for it, or stop it.");
  }
  const stopped = readMarker(file);
  const age = now.getTime() - Date.parse(String(stopped?.startedAt));
  const isResumed =
    age >= 0 &&
    age < DAY_MS &&
    stopped?.offline === settings.offline &&
    stopped.trustCommands === settings.trustCommands &&
    (stopped.isPublic ?? false) === settings.isPublic;
  const startedAt = new Date(now.getTime() - (isResumed ? age : 0)).toISOString();
  writeStored(file, { version: STORE_VERSION, startedAt, ...settings });
  const end = (isFinished: boolean): void => {
    if (isFinished) rmSync(file, { force: true });
    free();
  };
  return { startedAt, isResumed, end };
}

function readMarker(file: string): Record<string, unknown> | undefined {
  try {
    return readStored(file, STORE_VERSION);
  } catch {
    // Starting again loses nothing but time.
    return undefined;
  }
}
