import { runInNewContext } from "node:vm";
import { isObject } from "../domain/json.js";
import { pathMatcher } from "../domain/globs.js";
import { Refusal } from "./view.js";

const PATTERN_MS = 3000;

/** Runs work that tests a model's pattern. Only the VM's watchdog can stop one that backtracks without end. */
export function withinTime<T>(work: () => T): T {
  try {
    return runInNewContext("work()", { work }, { timeout: PATTERN_MS }) as T;
  } catch (error) {
    if (!isObject(error) || error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new Refusal("The pattern took too long. Use a simpler one, or a narrower path.");
  }
}

export function matchingGlob(files: Iterable<string>, glob: string): string[] {
  return withinTime(() => [...files].filter(pathMatcher([glob])));
}
