import { setFlagsFromString } from "node:v8";

const SHORT_RUN_MS = 1000;

/** Sets V8 up for a short run. A flag is set only on the versions that are known to have it, since others would complain. */
export function tuneV8(): void {
  const major = parseInt(process.versions.v8, 10);
  // Most runs end before optimising a function is repaid, and that work takes a core from git.
  if (major === 11) setFlagsFromString("--interrupt-budget=2000000");
  // V8 would compile each expression twice: for its interpreter, and at the second use for the machine.
  if (major <= 13) setFlagsFromString("--regexp-tier-up-ticks=0");
  // The space for new objects starts small, and each step of its growth copies them.
  if (major <= 13) setFlagsFromString("--semi-space-growth-factor=16");
  // Left alone, the heap grows to four times what is in use before it is collected. Only a long run gets that far.
  const limitHeap = (): void => setFlagsFromString("--heap-growing-percent=25");
  if (major <= 13) setTimeout(limitHeap, SHORT_RUN_MS).unref();
}
