#!/usr/bin/env node
import { writeSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../domain/version.js";
import { hookFlags } from "./hook-flags.js";

const args = process.argv.slice(2);
const hook = hookFlags(args);

function answersVersion(): boolean {
  try {
    return args.length === 1 && args[0] === "--version" && writeSync(1, `${VERSION}\n`) > 0;
  } catch {
    // The program says why its output cannot be written.
    return false;
  }
}

// These two are answered before the program loads.
if (hook) {
  void import("../triggers/hook/hook.js").then(({ stopHook }) =>
    stopHook(hook, join(__dirname, "hook-worker.cjs")),
  );
} else if (!answersVersion()) {
  void import("./code-cache.js")
    .then(({ useCodeCache }) => useCodeCache())
    .then(() => import("./main.js"))
    .then(({ main }) => main(args));
}
