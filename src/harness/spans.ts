/** A line with its code spans blanked, so that offsets still hold. */
export function withoutCodeSpans(line: string): string {
  return line.replace(/``[^`]+``|`[^`]+`/g, (span) => " ".repeat(span.length));
}

/** The content of the code span that `text` starts with. */
export function leadingSpan(text: string): string | undefined {
  const [ticks] = /^`+/.exec(text) ?? [];
  if (!ticks) return undefined;
  const close = [...text.matchAll(/`+/g)].find((run) => run.index > 0 && run[0] === ticks);
  return close && text.slice(ticks.length, close.index).trim();
}
