import { Command } from "commander";
import { InputError } from "../../domain/errors.js";
import { workspaceOf } from "../options.js";
import { askApproval, isInteractive, say } from "../terminal.js";

export function approveCommand(): Command {
  return new Command("approve")
    .description("let the commands of rules run on this machine")
    .argument("[rules...]", "names or ids (default: all that wait for approval)")
    .option("-y, --yes", "approve without asking")
    .option("--dry-run", "only show the commands")
    .action(approveRules);
}

async function approveRules(
  names: string[],
  { yes, dryRun }: { yes?: boolean; dryRun?: boolean },
  command: Command,
): Promise<void> {
  const { selectRules } = await import("../../engine/select.js");
  const { approvalOf, approve, commandsOf, describeCommands } =
    await import("../../trust/approvals.js");
  const workspace = await workspaceOf(command);
  const { repo, stateFolder, now } = workspace;
  const waiting = (await selectRules(workspace, { rules: names }))
    .filter(({ rule }) => rule.problems.length === 0 && (rule.enabled || names.length > 0))
    .flatMap((bound) => commandsOf(bound, repo) ?? [])
    .filter((commands) => approvalOf(commands, stateFolder) !== "approved");
  if (waiting.length === 0) return say("No command is waiting for approval.");

  const asks = !yes && !dryRun && isInteractive();
  for (const commands of waiting) {
    if (!asks) say(`${commands.name}\n${describeCommands(commands).replace(/^/gm, "  ")}`);
    const isApproved = asks ? await askApproval(commands) : yes && !dryRun;
    if (isApproved) await approve(commands, stateFolder, now);
    if (isApproved) say(`Approved ${commands.rule}.`);
  }
  if (!asks && !yes && !dryRun) {
    throw new InputError(
      "Nothing was approved, as there is no terminal to ask on.",
      "Read the commands above, then run it again with --yes.",
    );
  }
}
