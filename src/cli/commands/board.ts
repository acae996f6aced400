import { Command } from "commander";
import { count } from "../../domain/text.js";
import { fleetGlobals } from "../fleet-options.js";
import { wholeNumber } from "../options.js";
import { say, warn } from "../terminal.js";

export function boardCommand(): Command {
  return new Command("board")
    .description("write a static site from a fleet's results")
    .argument("<dir>", "the folder that `fleet --out` wrote")
    .option(
      "--stale-after <days>",
      "the age at which a scan is out of date (default: 7)",
      wholeNumber(1),
    )
    .action(async (folder: string, { staleAfter }: { staleAfter?: number }, command: Command) => {
      const { located, now } = fleetGlobals(command);
      const { writeBoard } = await import("../../fleet/board/board.js");
      const { frontPage, systems, warnings } = writeBoard(located(folder), { now, staleAfter });
      warnings.forEach(warn);
      say(`Wrote the board of ${count(systems, "system")}: ${frontPage}`);
    });
}
