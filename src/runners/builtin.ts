import { setMaxListeners } from "node:events";
import type { CheckContext } from "../checks/check.js";
import { BUILTINS } from "../checks/registry.js";
import { InputError, messageOf } from "../domain/errors.js";
import { type Outcome, unknown } from "../domain/outcome.js";
import { NotFetched } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { timedOut, timeoutOf } from "./timeout.js";

/** Runs a built-in check. Whatever goes wrong in it is that rule's outcome, and no other's. */
export async function runBuiltin(id: string, context: CheckContext): Promise<Outcome> {
  const builtin = BUILTINS.get(id);
  if (!builtin) throw new Error(`There is no built-in check "${id}".`);
  const stop = new AbortController();
  const signal = AbortSignal.any([context.signal, stop.signal]);
  // Each git process listens, and past ten Node would print a warning.
  setMaxListeners(0, signal);
  const timer = setTimeout(() => stop.abort(), timeoutOf(context.rule));
  const deadline = process.uptime() + timeoutOf(context.rule) / 1000;
  // The timer cannot fire while a check computes, so each read of a file also looks at the clock.
  const repo = beforeEachRead(context.repo, () => {
    if (process.uptime() > deadline) stop.abort();
    signal.throwIfAborted();
  });
  const stopped = new Promise<never>((_, reject) => {
    signal.addEventListener("abort", () => reject(new Error("Stopped.")));
  });
  try {
    return await Promise.race([
      stopped,
      builtin.load().then(({ check }) => check({ ...context, repo, signal })),
    ]);
  } catch (error) {
    context.signal.throwIfAborted();
    return stop.signal.aborted ? timedOut(context.rule) : failed(error);
  } finally {
    clearTimeout(timer);
  }
}

/** The same repository. What it computes for all rules together does not call `check`. */
function beforeEachRead(repo: Repo, check: () => void): Repo {
  return new Proxy(repo, {
    get(target, key): unknown {
      if (key === "bytes" || key === "text") check();
      const member: unknown = Reflect.get(target, key);
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
}

export function failed(error: unknown): Outcome {
  if (error instanceof InputError) return unknown("invalid-rule", error.message, error.remedy);
  if (error instanceof NotFetched) {
    return unknown("shallow-history", error.message, "Clone it without --filter.");
  }
  return unknown(
    "crashed",
    messageOf(error),
    "Fix the cause if it is yours; if not, report it to harness-gc.",
  );
}
