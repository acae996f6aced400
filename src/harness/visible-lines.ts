export interface MarkdownLine {
  /** From 1. */
  number: number;
  source: string;
  /** The source less HTML comments. Empty inside a fenced block. */
  visible: string;
  fenced: boolean;
}

const FENCE = /^\s*(`{3,}(?!`)(?=[^`]*$)|~{3,})/;

/** Splits Markdown into lines and tells what is example or comment, at a fraction of a parser's cost. */
export function markdownLines(text: string): MarkdownLine[] {
  let fence: string | undefined;
  let inComment = false;
  return text.split("\n").map((source, index) => {
    const number = index + 1;
    const marker = inComment ? undefined : FENCE.exec(source)?.[1];
    if (fence !== undefined || marker !== undefined) {
      if (fence === undefined) fence = marker;
      else if (marker?.startsWith(fence) && source.trim() === marker) fence = undefined;
      return { number, source, visible: "", fenced: true };
    }
    const stripped = withoutComments(source, inComment);
    inComment = stripped.open;
    return { number, source, visible: stripped.visible, fenced: false };
  });
}

/** A line with its code spans blanked, so that offsets still hold. */
export function withoutCodeSpans(line: string): string {
  return line.replace(/``[^`]+``|`[^`]+`/g, (span) => " ".repeat(span.length));
}

function withoutComments(source: string, inComment: boolean): { visible: string; open: boolean } {
  const prose = withoutCodeSpans(source);
  let visible = "";
  for (let at = 0, open = inComment; ; open = !open) {
    const next = open ? source.indexOf("-->", at) : prose.indexOf("<!--", at);
    // Only a comment that starts its line runs on past it.
    if (open && next === -1) return { visible, open: visible.trim() === "" };
    if (next === -1) return { visible: visible + source.slice(at), open };
    if (!open) visible += source.slice(at, next);
    at = next + (open ? "-->" : "<!").length;
  }
}
