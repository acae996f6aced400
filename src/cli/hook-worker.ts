// The process in which the Stop hook checks a rule. See triggers/hook/supervise.ts for its contract.
import { closeSync, writeSync } from "node:fs";
import type { HookFlags } from "../triggers/hook/hook.js";
import { takeTurn } from "../triggers/hook/turn.js";

const CLEAN_UP_MS = 200;

const stop = new AbortController();
process.stdin.resume().on("close", () => {
  stop.abort();
  setTimeout(() => process.exit(), CLEAN_UP_MS);
});

const [flags = "{}", certificates] = process.argv.slice(2);
// For the commands of rules, which get the user's environment.
if (certificates) process.env.NODE_EXTRA_CA_CERTS = certificates;
const { directory, harness, now } = JSON.parse(flags) as HookFlags;
const moment = new Date(now?.replace(/[T ]([\d:.]+)$/, "T$1Z") ?? Number.NaN);

void takeTurn(
  {
    directory,
    harness,
    now: Number.isNaN(moment.getTime()) ? undefined : moment,
    signal: stop.signal,
  },
  (message) => writeSync(1, `${message}\n`),
).finally(() => {
  // The hook need not wait while this process is taken down.
  closeSync(1);
  process.exit();
});
