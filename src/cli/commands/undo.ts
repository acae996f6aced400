import { Command } from "commander";
import { listSome } from "../../domain/text.js";
import { FixStopped } from "../../fixes/file-change.js";
import { shortHash } from "../../repo/history.js";
import { workspaceOf } from "../options.js";
import { say, warn } from "../terminal.js";

export function undoCommand(): Command {
  return new Command("undo")
    .description("take back the last run's fixes")
    .option("-y, --yes", "accepted for scripts; undo asks nothing")
    .option("--dry-run", "show what would be taken back")
    .action(undoFixes);
}

async function undoFixes(
  { dryRun = false }: { dryRun?: boolean },
  command: Command,
): Promise<void> {
  const { undo } = await import("../../fixes/undo.js");
  const { repo, stateFolder, notes } = await workspaceOf(command, { sectionOptional: true });
  notes.forEach(warn);
  try {
    const undone = await undo(repo, stateFolder, dryRun);
    if (undone.length === 0) say("There is no fix to undo.");
    for (const { title, paths, commit } of undone) {
      say(
        `${commit ? `Commit ${shortHash(commit)} takes` : "Would take"} back "${title}": ${listSome(paths)}`,
      );
    }
  } catch (error) {
    if (!(error instanceof FixStopped)) throw error;
    warn(error.message);
    process.exitCode = 3;
  }
}
