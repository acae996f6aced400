import { Command } from "commander";
import { count } from "../../domain/text.js";
import { isPublicSite } from "../../tracker/visibility.js";
import { fleetGlobals } from "../fleet-options.js";
import { wholeNumber } from "../options.js";
import { say, warn } from "../terminal.js";

interface Options {
  staleAfter?: number;
  public?: boolean;
}

export function boardCommand(): Command {
  return new Command("board")
    .description("write a static site from a fleet's results")
    .argument("<dir>", "the folder that `fleet --out` wrote")
    .option(
      "--stale-after <days>",
      "the age at which a scan is out of date (default: 7)",
      wholeNumber(1),
    )
    .option("--public", "show nothing that says where a secret is")
    .action(async (folder: string, options: Options, command: Command) => {
      const { located, now } = fleetGlobals(command);
      const { writeBoard } = await import("../../fleet/board/board.js");
      const { frontPage, systems, warnings } = writeBoard(located(folder), {
        now,
        staleAfter: options.staleAfter,
        isPublic: options.public || isPublicSite(process.env),
      });
      warnings.forEach(warn);
      say(`Wrote the board of ${count(systems, "system")}: ${frontPage}`);
    });
}
