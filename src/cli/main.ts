import { Command, CommanderError } from "commander";
import { InputError, messageOf } from "../domain/errors.js";
import { secretMasker } from "../domain/secrets.js";
import { VERSION } from "../domain/version.js";
import { allowCommand } from "./commands/allow.js";
import { applyCommand } from "./commands/apply.js";
import { approveCommand } from "./commands/approve.js";
import { architectureCommand } from "./commands/architecture.js";
import { attestCommand } from "./commands/attest.js";
import { baselineCommand } from "./commands/baseline.js";
import { boardCommand } from "./commands/board.js";
import { briefCommand } from "./commands/brief.js";
import { daemonCommand } from "./commands/daemon.js";
import { doctorCommand } from "./commands/doctor.js";
import { fixCommand } from "./commands/fix.js";
import { fleetCommand } from "./commands/fleet.js";
import { hookCommand } from "./commands/hook.js";
import { initCommand } from "./commands/init.js";
import { publishCommand } from "./commands/publish.js";
import { reportCommand } from "./commands/report.js";
import { rulesCommand } from "./commands/rules.js";
import { runCommand } from "./commands/run.js";
import { scoreCommand } from "./commands/score.js";
import { submitCommand } from "./commands/submit.js";
import { snapshotCommand } from "./commands/snapshot.js";
import { undoCommand } from "./commands/undo.js";
import { abortOnSignals, interruption } from "./interruption.js";
import { tuneV8 } from "./optimiser.js";
import { withGlobalOptions } from "./options.js";
import { watchOutput } from "./output-errors.js";
import { warn } from "./terminal.js";

const COMMANDS = [
  runCommand,
  fixCommand,
  rulesCommand,
  doctorCommand,
  initCommand,
  snapshotCommand,
  hookCommand,
  daemonCommand,
  reportCommand,
  publishCommand,
  approveCommand,
  allowCommand,
  baselineCommand,
  attestCommand,
  applyCommand,
  undoCommand,
  briefCommand,
  submitCommand,
  architectureCommand,
  scoreCommand,
  fleetCommand,
  boardCommand,
];

export async function main(args: string[]): Promise<void> {
  const program = withGlobalOptions(new Command("harness-gc"))
    .description(
      "A garbage collector for codebases: runs the Garbage Collection rules of HARNESS.md.",
    )
    .version(VERSION);
  for (const make of COMMANDS) program.addCommand(make(), { isDefault: make === runCommand });
  configure(program);
  tuneV8();
  abortOnSignals();
  watchOutput();
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (!interruption.signal.aborted) process.exitCode = explain(error);
  }
}

function configure(command: Command): void {
  command
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError("Add --help to see the options.");
  command.commands.forEach(configure);
}

/** Prints what went wrong and gives the exit code. Only a bug has a stack trace. */
function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const mask = secretMasker(process.env);
  const isOutside =
    error instanceof Error &&
    ("syscall" in error || error.name === "GitError" || error.name === "UnreadableFile");
  if (error instanceof InputError) warn(mask(`${error.message}\n  ${error.remedy}`));
  else if (isOutside) warn(mask(messageOf(error)));
  else
    warn(
      mask(
        `harness-gc has a bug. Please report this:\n${error instanceof Error ? error.stack : String(error)}`,
      ),
    );
  return 2;
}
