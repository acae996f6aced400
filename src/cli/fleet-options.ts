import { resolve } from "node:path";
import type { Command } from "commander";
import { InputError } from "../domain/errors.js";
import type { GlobalOptions } from "./options.js";

/** The global options, for a command that is about no single repository: `-C` is where its paths start. */
export function fleetGlobals(
  command: Command,
): Pick<GlobalOptions, "now" | "offline"> & { located: (path: string) => string } {
  const { directory, harness, now, offline } = command.optsWithGlobals<GlobalOptions>();
  if (harness !== undefined) {
    throw new InputError(
      `--harness does not apply to \`${command.name()}\`.`,
      "Leave it out: each system has its own HARNESS.md.",
    );
  }
  return { now, offline, located: (path) => (directory ? resolve(directory, path) : path) };
}
