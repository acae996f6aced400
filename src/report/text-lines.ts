import type pc from "picocolors";
import { plainLines } from "./escape-terminal.js";

export type Colours = ReturnType<typeof pc.createColors>;

/** Text after a label, with its later lines under its first. */
export function labelled(
  label: string,
  text: string | undefined,
  hang = " ".repeat(label.length),
): string[] {
  return text
    ? plainLines(text).map((line, index) => `${index === 0 ? label : hang}${line}`.trimEnd())
    : [];
}

export function diffLines(diff: string, c: Colours): string[] {
  return plainLines(diff.trimEnd().replaceAll("\r\n", "\n")).map((line) =>
    line.startsWith("+") ? c.green(line) : line.startsWith("-") ? c.red(line) : line,
  );
}
