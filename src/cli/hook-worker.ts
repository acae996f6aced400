// The process in which the Stop hook checks a rule. See triggers/hook/supervise.ts for its contract.
import { closeSync, writeSync } from "node:fs";
import type { Request } from "../triggers/hook/hook.js";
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
const { directory, harness, now, session } = JSON.parse(flags) as Request;
const moment = new Date(now?.replace(/[T ]([\d:.]+)$/, "T$1Z") ?? Number.NaN);

void takeTurn(
  {
    directory,
    harness,
    now: Number.isNaN(moment.getTime()) ? undefined : moment,
    signal: stop.signal,
  },
  (message, forModel) => writeSync(1, `${JSON.stringify({ message, forModel })}\n`),
  session,
).finally(() => {
  // The hook need not wait while this process is taken down.
  closeSync(1);
  process.exit();
});
