#!/usr/bin/env node
import { writeSync } from "node:fs";
import { VERSION } from "../domain/version.js";

const args = process.argv.slice(2);

// Answered before the program loads.
if (args.length === 1 && args[0] === "--version") writeSync(1, `${VERSION}\n`);
else void import("./main.js").then(({ main }) => main(args));
