import { type Command, InvalidArgumentError, Option } from "commander";
import { parseDay } from "../domain/dates.js";
import { suggest } from "../domain/suggest.js";
import type { Workspace, WorkspaceOptions } from "../engine/workspace.js";
import { duration } from "../harness/values.js";
import { interruption } from "./interruption.js";

/** The options that every command takes. */
export interface GlobalOptions {
  directory?: string;
  harness?: string;
  now?: Date;
  offline?: boolean;
}

export function withGlobalOptions(program: Command): Command {
  return program
    .option("-C, --directory <dir>", "work on the repository that holds this folder")
    .option("--harness <file>", "read this file instead of HARNESS.md")
    .option("--now <date>", "take this ISO date or time as the present", moment)
    .option("--offline", "let no built-in check contact a service");
}

/** Opens the repository that the global options name. */
export async function workspaceOf(
  command: Command,
  more: WorkspaceOptions = {},
): Promise<Workspace> {
  const { directory, harness, now, offline } = command.optsWithGlobals<GlobalOptions>();
  const { openWorkspace } = await import("../engine/workspace.js");
  return openWorkspace({ directory, harness, now, offline, signal: interruption.signal, ...more });
}

/** Adds `--format`, of which the first is the default, and `--output`. */
export function withOutputOptions(command: Command, formats: readonly string[]): Command {
  return command
    .addOption(
      new Option("--format <format>", "how to write the result")
        .choices(formats)
        .default(formats[0]),
    )
    .option("-o, --output <file>", "write the result to a file instead of standard output");
}

function moment(text: string): Date {
  const [, day = "", time, zone = "Z"] =
    /^(.{10})(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/.exec(text) ?? [];
  const date = new Date(`${day}T${time ?? "00:00"}${zone}`);
  if (parseDay(day) && !Number.isNaN(date.getTime())) return date;
  throw new InvalidArgumentError("Write it like 2027-01-31 or 2027-01-31T09:00:00Z.");
}

export function day(text: string): string {
  if (parseDay(text)) return text;
  throw new InvalidArgumentError("Write it like 2027-01-31.");
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} up.`);
  };
}

export function someText(text: string): string {
  if (text.trim()) return text.trim();
  throw new InvalidArgumentError("It must not be empty.");
}

/** For an option that may be repeated. */
export function collected(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** For an option that takes some of a few words, with commas between, and may be repeated. */
export function someOf<T extends string>(
  choices: readonly T[],
): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [
    ...earlier,
    ...text.split(",").map((word) => {
      const choice = choices.find((each) => each === word.trim());
      if (choice === undefined) throw new InvalidArgumentError(suggest(word, choices));
      return choice;
    }),
  ];
}

/** Milliseconds, from a length of time such as `90s` or `10m`. */
export function time(value: string): number {
  const read = duration({ label: "time", line: 0, value, items: [] });
  if ("hint" in read) throw new InvalidArgumentError(read.hint);
  return read.value;
}
