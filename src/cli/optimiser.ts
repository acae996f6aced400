import { setFlagsFromString } from "node:v8";

/**
 * Has V8 wait longer before it optimises a function. Most runs end before that work is repaid, and
 * it takes a core from git. Only Node 20's V8 is known to have this flag, and others would complain.
 */
export function optimiseLater(): void {
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=2000000");
}
