import { Command } from "commander";
import type { BaselineOptions } from "../../commands/baseline.js";
import { workspaceOf } from "../options.js";
import { say } from "../terminal.js";

export function baselineCommand(): Command {
  return new Command("baseline")
    .description("record how many findings each file has today; the counts may then only fall")
    .argument("[rules...]", "names or ids (default: every rule)")
    .option("--trust-commands", "run commands without approval")
    .option("-y, --yes", "accepted for scripts; baseline asks nothing")
    .option("--dry-run", "show what would be recorded")
    .action(baseline);
}

async function baseline(
  rules: string[],
  options: BaselineOptions,
  command: Command,
): Promise<void> {
  const { recordBaseline } = await import("../../commands/baseline.js");
  const { COUNTS } = await import("../../trust/counts.js");
  const recorded = await recordBaseline(await workspaceOf(command), rules, options);
  for (const line of recorded.lines) say(line);
  if (!recorded.hasChanged) say(`${COUNTS} is unchanged.`);
  else say(options.dryRun ? `Would write ${COUNTS}.` : `Wrote ${COUNTS}. Commit it to share it.`);
  if (!recorded.isComplete) process.exitCode = 1;
}
