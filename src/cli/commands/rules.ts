import { Command } from "commander";
import { inertJson } from "../../report/escape-terminal.js";
import { emit } from "../files.js";
import { withOutputOptions, workspaceOf } from "../options.js";
import { usesColour } from "../terminal.js";

interface Options {
  format: "text" | "markdown" | "json";
  output?: string;
  catalog?: true | string[];
}

export function rulesCommand(): Command {
  return withOutputOptions(new Command("rules"), ["text", "markdown", "json"])
    .description("list the rules, what runs each and when it is due")
    .option("--catalog [rules...]", "list the stock rules, or print those named as blocks to paste")
    .action(async (options: Options, command: Command) => {
      emit(
        options.catalog ? await catalog(options) : await declared(options, command),
        options.output,
      );
    });
}

async function declared({ format, output }: Options, command: Command): Promise<string> {
  const { listRules } = await import("../../commands/listing.js");
  const { listingMarkdown, listingText } = await import("../../report/listing.js");
  const listing = await listRules(await workspaceOf(command));
  if (format === "json") return inertJson(listing);
  return format === "markdown"
    ? listingMarkdown(listing)
    : listingText(listing, !output && usesColour(process.stdout));
}

async function catalog({ catalog: names, format }: Options): Promise<string> {
  const { catalogOf } = await import("../../commands/catalog.js");
  const { catalogMarkdown, catalogText } = await import("../../report/catalog.js");
  const rules = await catalogOf(Array.isArray(names) ? names : undefined);
  if (format === "json") return inertJson({ schemaVersion: 1, rules });
  if (Array.isArray(names)) return `${rules.map(({ block }) => block).join("\n\n")}\n`;
  return format === "markdown" ? catalogMarkdown(rules) : catalogText(rules);
}
