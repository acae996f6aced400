import { setImmediate } from "node:timers/promises";

const TURN_MS = 4;

/** Visits items until `isDone`, with pauses in which git's output is drained and a timeout can take effect. */
export async function eachInTurns<T>(
  items: readonly T[],
  signal: AbortSignal,
  visit: (item: T) => void,
  isDone = (): boolean => false,
): Promise<void> {
  let turnEnds = Date.now() + TURN_MS;
  for (let at = 0; at < items.length && !isDone(); at++) {
    if (Date.now() > turnEnds) {
      await setImmediate();
      signal.throwIfAborted();
      turnEnds = Date.now() + TURN_MS;
    }
    visit(items[at] as T);
  }
}
