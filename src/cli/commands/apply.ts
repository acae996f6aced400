import { Command } from "commander";
import { secretMasker } from "../../domain/secrets.js";
import { readInput } from "../files.js";
import { workspaceOf } from "../options.js";
import { confirmFix, isInteractive, say, warn } from "../terminal.js";

export function applyCommand(): Command {
  return new Command("apply")
    .description("put a saved patch through the fix gate, and commit it")
    .argument("<patch>", "from `run --patch`, or - for standard input")
    .option("-y, --yes", "apply without asking")
    .option("--dry-run", "check it and show the diff")
    .action(apply);
}

async function apply(
  file: string,
  { yes, dryRun }: { yes?: boolean; dryRun?: boolean },
  command: Command,
): Promise<void> {
  const { applyPatch } = await import("../../commands/apply.js");
  const { describeFix } = await import("../../report/wording.js");
  const patch = { name: file, content: await readInput(file) };
  const workspace = await workspaceOf(command, { sectionOptional: true });
  workspace.notes.forEach(warn);
  const fix = await applyPatch(workspace, patch, {
    dryRun,
    confirm: isInteractive() && !yes ? confirmFix : undefined,
  });
  if (!fix) return say("The patch is empty, so there is nothing to apply.");
  const mask = secretMasker(workspace.env);
  if (dryRun && fix.diff) say(mask(fix.diff).replaceAll("\r\n", "\n"));
  if (fix.state === "applied" || fix.state === "verified") return say(describeFix(fix));
  warn(mask(`${fix.state === "refused" ? "trust-violation: " : ""}${describeFix(fix)}`));
  process.exitCode = 3;
}
