import { Command } from "commander";
import { workspaceOf } from "../options.js";
import { askApproval, isInteractive, say, showProgress } from "../terminal.js";

interface Options {
  trustCommands?: boolean;
  due?: boolean;
  yes?: boolean;
  dryRun?: boolean;
}

export function snapshotCommand(): Command {
  return new Command("snapshot")
    .description("run the rules, and write how they stand as a dated health snapshot")
    .option("--trust-commands", "run commands without approval, as in CI")
    .option("--due", "only if Snapshot staleness would report within nine days")
    .option("-y, --yes", "ask nothing; it approves no command")
    .option("--dry-run", "print the snapshot, and write nothing")
    .action(async ({ trustCommands, due, yes, dryRun }: Options, command: Command) => {
      const { isSnapshotDue, takeSnapshot } = await import("../../triggers/snapshot/snapshot.js");
      const workspace = await workspaceOf(command);
      if (due && !isSnapshotDue(workspace)) {
        say("No snapshot is due.");
        return;
      }
      const { path, text } = await takeSnapshot(workspace, {
        trustCommands,
        dryRun,
        askApproval: isInteractive() && !yes && !dryRun ? askApproval : undefined,
        onProgress: showProgress,
      });
      say(dryRun ? text.trimEnd() : `Wrote ${path}. Commit it to share it.`);
    });
}
