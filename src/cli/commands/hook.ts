import { Command } from "commander";

/** Only its help: bin.ts runs the hook itself, before this program has loaded. */
export function hookCommand(): Command {
  return new Command("hook")
    .description(
      "the Stop hook: reads its event on standard input, checks one rule per conversation, and tells of the references that it breaks",
    )
    .option("--tell-model", "pass broken references to the model too");
}
