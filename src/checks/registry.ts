import type { Builtin } from "./check.js";

/** Every built-in check, by the id of its file in rules/. Each loads only when a rule needs it. */
export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(Object.entries<Builtin>({}));
