import { setImmediate } from "node:timers/promises";

const TURN_MS = 4;

/** Hands out items, with pauses in which git's output is drained and a timeout can take effect. */
export async function* yieldingToEventLoop<T>(
  items: Iterable<T>,
  signal: AbortSignal,
): AsyncGenerator<T> {
  let turnEnds = Date.now() + TURN_MS;
  for (const item of items) {
    if (Date.now() > turnEnds) {
      await setImmediate();
      signal.throwIfAborted();
      turnEnds = Date.now() + TURN_MS;
    }
    yield item;
  }
}
