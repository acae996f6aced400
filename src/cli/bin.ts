#!/usr/bin/env node
import { writeSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../domain/version.js";
import { hookFlags } from "./hook-flags.js";

const args = process.argv.slice(2);
const hook = hookFlags(args);

// These two are answered before the program loads.
if (args.length === 1 && args[0] === "--version") writeSync(1, `${VERSION}\n`);
else if (hook) {
  void import("../triggers/hook/hook.js").then(({ stopHook }) =>
    stopHook(hook, join(__dirname, "hook-worker.cjs")),
  );
} else {
  void import("./code-cache.js")
    .then(({ useCodeCache }) => useCodeCache())
    .then(() => import("./main.js"))
    .then(({ main }) => main(args));
}
