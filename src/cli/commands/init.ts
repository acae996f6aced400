import { Command } from "commander";
import { InputError } from "../../domain/errors.js";
import type { Ask, InitResult } from "../../triggers/init/init.js";
import type { InitOptions } from "../../triggers/init/plan.js";
import { type GlobalOptions, workspaceOf } from "../options.js";
import { askYesNo, isInteractive, say } from "../terminal.js";

type Options = InitOptions & { yes?: boolean };

export function initCommand(): Command {
  return new Command("init")
    .description("set the repository up: rules, the weekly workflow, the Stop hook, /harness-gc")
    .option("--all", "also declare those of the eight core rules that do not apply")
    .option("--source <url>", "the git URL or tarball to install harness-gc from")
    .option("--agent", "let the workflow use a model, within a token cap")
    .option("--no-agent", "take that back")
    .option(
      "--pull-requests",
      "let the workflow keep a pull request of verified fixes for each rule",
    )
    .option("--no-pull-requests", "let it open none, not even for a snapshot")
    .option("--enterprise", "write the workflow for Enterprise Server, whatever the remote's name")
    .option("--no-enterprise", "write it for github.com")
    .option("--tell-model", "let the Stop hook pass broken references to the model")
    .option("--no-tell-model", "take that back")
    .option("--workflow", "write the workflow even where the remote is not GitHub")
    .option("--no-workflow", "write no workflow")
    .option("--no-claude", "write nothing for Claude Code")
    .option("-y, --yes", "take the defaults without asking")
    .option("--dry-run", "list what would be written")
    .action(setUp);
}

async function setUp(options: Options, command: Command): Promise<void> {
  if (command.optsWithGlobals<GlobalOptions>().harness !== undefined) {
    throw new InputError(
      "init takes no --harness: the workflow and the hook read HARNESS.md or .claude/HARNESS.md.",
      "Move the file to one of those places, or put a link to it there.",
    );
  }
  const { init } = await import("../../triggers/init/init.js");
  const workspace = await workspaceOf(command, { sectionOptional: true });
  show(await init(workspace, options, askerFor(options)), workspace.harness?.path, options);
}

function askerFor({ yes, dryRun }: Options): Ask {
  if (yes || dryRun) return (_, byDefault) => Promise.resolve(byDefault);
  if (isInteractive()) return askYesNo;
  return () => {
    throw new InputError(
      "Nothing was written, as there is no terminal to ask on.",
      "Pass --yes to take the defaults, or --dry-run to see them.",
    );
  };
}

function show({ written, notes, toPaste }: InitResult, harness = "", { dryRun }: Options): void {
  const paragraphs = [
    written.map((path) => `${dryRun ? "Would write" : "Wrote"} ${path}`).join("\n") ||
      "Nothing was changed.",
    ...notes,
    toPaste &&
      `${harness} was left as it is. To add the stock rules that it lacks, paste this:\n\n${toPaste.trimEnd()}`,
    written.length > 0 &&
      !dryRun &&
      "Next: run `harness-gc` to see the drift, and commit these files.",
  ];
  say(paragraphs.filter(Boolean).join("\n\n"));
}
