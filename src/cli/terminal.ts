import { createInterface } from "node:readline/promises";
import pc from "picocolors";
import { clip, printable } from "../domain/text.js";
import type { Progress } from "../engine/evaluate-all.js";
import type { Confirm } from "../engine/fix/gate.js";
import { plainLines } from "../report/escape-terminal.js";
import type { Commands } from "../trust/approvals.js";
import { interruption } from "./interruption.js";

/** Whether there is a person to ask. */
export function isInteractive(): boolean {
  return process.stderr.isTTY === true && process.stdin.isTTY === true;
}

export function usesColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? !/^(0|false)$/.test(FORCE_COLOR) : stream.isTTY === true && TERM !== "dumb";
}

/** Prints a command's own answer. Whatever is in it stays text. */
export function say(text: string): void {
  process.stdout.write(`${plainLines(text).join("\n")}\n`);
}

/** As `say`, but on standard error. */
export function warn(text: string): void {
  process.stderr.write(`${plainLines(text).join("\n")}\n`);
}

/** Asks on the terminal. The end of input is a no. */
export async function askYesNo(question: string, byDefault = false): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  lines.on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  try {
    const answer = await lines.question(
      `${printable(question)} ${byDefault ? "[Y/n]" : "[y/N]"} `,
      { signal: interruption.signal },
    );
    return answer.trim() === "" ? byDefault : /^y(es)?$/i.test(answer.trim());
  } catch {
    interruption.signal.throwIfAborted();
    return false;
  } finally {
    lines.close();
  }
}

export async function askApproval(commands: Commands): Promise<boolean> {
  const { describeCommands } = await import("../trust/approvals.js");
  warn(
    `\nThe rule "${commands.name}" runs this on your machine:\n${describeCommands(commands).replace(/^/gm, "  ")}`,
  );
  return askYesNo("Approve it?");
}

export const confirmFix: Confirm = async (title, diff) => {
  const { diffLines } = await import("../report/text-lines.js");
  process.stderr.write(
    `\n${diffLines(diff, pc.createColors(usesColour(process.stderr))).join("\n")}\n\n`,
  );
  return askYesNo(`${title}: apply and commit this?`);
};

/** One line on a terminal that tells what is running, and is gone when all is done. */
export function showProgress({ done, total, running }: Progress): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === "dumb") return;
  const line = running.length > 0 ? printable(`[${done}/${total}] ${running.join(", ")}`) : "";
  // Spaces, not an escape code, so that it also suits NO_COLOR.
  const width = (stderr.columns || 80) - 1;
  stderr.write(`\r${" ".repeat(width)}\r${clip(line, width)}`);
}
