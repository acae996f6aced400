import { InputError } from "./domain/errors.js";
import type { Report } from "./domain/report.js";
import type { Problem, Rule as ParsedRule } from "./domain/rule.js";
import { run as runIn } from "./engine/run.js";
import { openWorkspace } from "./engine/workspace.js";
import { parseHarness } from "./harness/parse.js";

export type { Finding } from "./domain/finding.js";
export type { Result } from "./domain/result.js";
export type { Format } from "./report/formats.js";
export { render } from "./report/render.js";
export { InputError };
export type { Problem, Report };

export type Rule = Pick<
  ParsedRule,
  "id" | "name" | "line" | "whatItChecks" | "frequency" | "enforcement" | "tool" | "autoFix"
>;

/** Reads the rules in the text of a HARNESS.md. Throws InputError for one past the size limits. */
export function parse(text: string): { rules: Rule[]; problems: Problem[] } {
  const { rules, problems, hasRuleSection } = parseHarness(text);
  const noSection = {
    line: 1,
    message: "There is no Garbage Collection section.",
    hint: 'Add a "## Garbage Collection" heading.',
  };
  return {
    rules: rules.map(({ id, name, line, whatItChecks, frequency, enforcement, tool, autoFix }) => ({
      id,
      name,
      line,
      whatItChecks,
      frequency,
      enforcement,
      tool,
      autoFix,
    })),
    problems: hasRuleSection ? problems : [noSection, ...problems],
  };
}

export interface RunOptions {
  /** A folder in the repository. Default: the current one. */
  directory?: string;
  /** The file to read instead of HARNESS.md. */
  harness?: string;
  /** Names or ids. Default: every active rule but the manual ones. */
  rules?: string[];
  skip?: string[];
  /** Run commands that nobody has approved on this machine. */
  trustCommands?: boolean;
  offline?: boolean;
  now?: Date;
  signal?: AbortSignal;
}

/** Runs a repository's rules, as a plain `harness-gc run` does. Throws InputError where that exits 2. */
export async function run(options: RunOptions = {}): Promise<Report> {
  const { directory, harness, offline, now, signal, rules, skip, trustCommands } = options;
  if (now !== undefined && !(now instanceof Date && Number.isFinite(now.getTime()))) {
    throw new InputError("`now` is no valid Date.", 'Pass one like new Date("2026-03-01").');
  }
  return runIn(await openWorkspace({ directory, harness, offline, now, signal }), {
    rules,
    skip,
    trustCommands,
  });
}
