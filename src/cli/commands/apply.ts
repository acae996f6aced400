import { Command } from "commander";
import { secretMasker } from "../../domain/secrets.js";
import { readInput } from "../files.js";
import { collected, someText, workspaceOf } from "../options.js";
import { confirmFix, isInteractive, say, warn } from "../terminal.js";

interface Options {
  yes?: boolean;
  dryRun?: boolean;
  rule?: string[];
  model?: string;
  verify?: string;
  trustCommands?: boolean;
}

export function applyCommand(): Command {
  return new Command("apply")
    .description("put a saved patch through the fix gate, and commit it")
    .argument("<patch>", "from `run --patch`, or - for standard input")
    .option("-y, --yes", "apply without asking")
    .option("--dry-run", "check it and show the diff")
    .option(
      "--rule <rule>",
      "a rule that it fixes, where the patch does not say; may be repeated",
      collected,
    )
    .option("--model <name>", "the model that wrote it, for the commit", someText)
    .option("--verify <command>", "must pass before and after it", someText)
    .option("--trust-commands", "run commands without approval, as in CI")
    .action(apply);
}

async function apply(
  file: string,
  { yes, dryRun, rule, model, verify, trustCommands }: Options,
  command: Command,
): Promise<void> {
  const { applyPatch } = await import("../../commands/apply.js");
  const { describeFix } = await import("../../report/wording.js");
  const patch = { name: file, content: await readInput(file) };
  const workspace = await workspaceOf(command, { sectionOptional: true });
  workspace.notes.forEach(warn);
  const fix = await applyPatch(workspace, patch, {
    dryRun,
    rules: rule,
    model,
    verify,
    trustCommands,
    confirm: isInteractive() && !yes ? confirmFix : undefined,
  });
  if (!fix) return say("The patch is empty, so there is nothing to apply.");
  const mask = secretMasker(workspace.env);
  if (dryRun && fix.diff) say(mask(fix.diff).replaceAll("\r\n", "\n"));
  if (fix.state === "applied" || fix.state === "verified") return say(describeFix(fix));
  warn(mask(`${fix.state === "refused" ? "trust-violation: " : ""}${describeFix(fix)}`));
  process.exitCode = 3;
}
