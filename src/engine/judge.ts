import type { CheckContext } from "../checks/check.js";
import type { Outcome } from "../domain/outcome.js";
import type { Verdict } from "../domain/verdict.js";

/** Judges a rule written in prose. `proved` is the outcome of its built-in check, where it has one. */
export type Judge = (context: CheckContext, proved: Outcome | undefined) => Promise<Verdict>;
