import { join } from "node:path";
import { DAY_MS, daysBetween } from "../domain/dates.js";
import { isObject, jsonText } from "../domain/json.js";
import { whileLocked } from "../state/lock.js";
import { readStored, writeDisposable } from "../state/stored.js";

/** What the Stop hook remembers of one repository. Times are ISO times. */
export interface Rotation {
  /** Rule ids, the one tried longest ago first. */
  tried: string[];
  /** When each rule that did not finish was started. */
  slow: Map<string, string>;
  /** When each piece of news was told, by its digest. */
  told: Map<string, string>;
}

/** The rule that was tried longest ago. Among those never tried, the day of the year chooses. */
export function nextInRotation(
  ids: readonly string[],
  { tried, slow }: Rotation,
  now: Date,
): string | undefined {
  const ready = ids.filter((id) => !slow.has(id));
  const untried = ready.filter((id) => !tried.includes(id));
  if (untried.length === 0) return tried.find((id) => ready.includes(id));
  const dayOfYear = daysBetween(new Date(Date.UTC(now.getUTCFullYear(), 0, 0)), now);
  return untried[dayOfYear % untried.length];
}

/** Lets `change` alter the rotation, and saves it. What is slow or told is forgotten after a week. */
export function updateRotation<T>(
  stateFolder: string,
  now: Date,
  change: (rotation: Rotation) => T,
): Promise<T> {
  const file = join(stateFolder, "rotation.json");
  return whileLocked(file, () => {
    const rotation = readRotation(file, now);
    const answer = change(rotation);
    const [slow, told] = [rotation.slow, rotation.told].map((times) => Object.fromEntries(times));
    writeDisposable(file, [jsonText({ version: 1, tried: rotation.tried, slow, told })]);
    return answer;
  });
}

function readRotation(file: string, now: Date): Rotation {
  let stored: Record<string, unknown> = {};
  try {
    stored = readStored(file, 1) ?? {};
  } catch {
    // The rotation starts again.
  }
  const isRecent = (entry: [string, unknown]): entry is [string, string] =>
    Math.abs(now.getTime() - Date.parse(String(entry[1]))) < 7 * DAY_MS;
  const recent = (times: unknown): Map<string, string> =>
    new Map(Object.entries(isObject(times) ? times : {}).filter(isRecent));
  return {
    tried: Array.isArray(stored.tried) ? stored.tried.map(String) : [],
    slow: recent(stored.slow),
    told: recent(stored.told),
  };
}
