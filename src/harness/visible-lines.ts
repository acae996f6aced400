import { type VisibleText, visibleText } from "./visible.js";

export interface MarkdownLine {
  /** From 1. */
  number: number;
  source: string;
  /** The source less HTML comments. Empty inside a fenced block. */
  visible: string;
  fenced: boolean;
}

/** The lines of a Markdown text, each with whether it is example or comment. */
export function markdownLines(
  text: string,
  { lines, structure }: VisibleText = visibleText(text),
): MarkdownLine[] {
  return text.split("\n").map((source, at) => ({
    number: at + 1,
    source,
    visible: structure[at] ?? "",
    fenced: structure[at] !== lines[at],
  }));
}
