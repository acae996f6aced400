import { Command } from "commander";
import { masked, secretMasker } from "../../domain/secrets.js";
import { inertJson } from "../../report/escape-terminal.js";
import { emit } from "../files.js";
import { withOutputOptions, workspaceOf } from "../options.js";
import { usesColour } from "../terminal.js";

export function doctorCommand(): Command {
  return withOutputOptions(new Command("doctor"), ["text", "json"])
    .description("say what would keep a rule from running or failing, and how to fix it")
    .action(async ({ format, output }: { format: string; output?: string }, command: Command) => {
      const { examine } = await import("../../commands/doctor.js");
      const { checkupText } = await import("../../report/listing.js");
      const checkup = masked(await examine(await workspaceOf(command)), secretMasker(process.env));
      emit(
        format === "json"
          ? inertJson(checkup)
          : checkupText(checkup, !output && usesColour(process.stdout)),
        output,
      );
    });
}
