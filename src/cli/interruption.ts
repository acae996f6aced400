import { constants } from "node:os";

/** Aborted on Ctrl-C, SIGTERM and SIGHUP, so that commands end their children and put files back. */
export const interruption = new AbortController();

const GRACE_MS = 5000;

export function abortOnSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      const code = 128 + constants.signals[signal];
      if (interruption.signal.aborted) process.exit(code);
      process.exitCode = code;
      interruption.abort();
      setTimeout(() => process.exit(code), GRACE_MS).unref();
    });
  }
}
