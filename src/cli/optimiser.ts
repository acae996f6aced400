import { setFlagsFromString } from "node:v8";

/** Sets V8 up for a short run. A flag is set only on the versions that are known to have it, since others would complain. */
export function tuneV8(): void {
  const major = parseInt(process.versions.v8, 10);
  // Most runs end before optimising a function is repaid, and that work takes a core from git.
  if (major === 11) setFlagsFromString("--interrupt-budget=2000000");
  // V8 would compile each expression twice: for its interpreter, and at the second use for the machine.
  if (major <= 13) setFlagsFromString("--regexp-tier-up-ticks=0");
  // Left alone, the heap grows to four times what is in use before it is collected.
  if (major <= 13) setFlagsFromString("--heap-growing-percent=50");
}
