import type { Collector } from "./collector.js";
import { BLANK, type Piece } from "./inline.js";

const SPAN = /(?<![\w+])\+([\w:./@#?!-]+)\+(?![\w+])|<(?:tt|code)>([^<]+)<\/(?:tt|code)>/dg;
const LINK = /\blink:([^\s[\]#]*\w)|(https?:\/\/[^\s[\]#>]*[\w/])/dg;
const ITEM = /^\s*(?:[*-]|\d+\.) +/;

export function readRdoc(collector: Collector, text: string): void {
  const lines = text.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const [line, start] = [lines[at] ?? "", at];
    if (!line.trim()) continue;
    const isCode = /^\s/.test(line) && !ITEM.test(line);
    const [, marks, title] = /^(=+) *(\S.*)/.exec(line) ?? [];
    const continues = (next: string): boolean =>
      isCode ? !/^\S/.test(next) : next.trim() !== "" && !ITEM.test(next) && next[0] !== "=";
    while (!marks && at + 1 < lines.length && continues(lines[at + 1] ?? "")) at++;
    const source = lines.slice(start, at + 1).join("\n");
    if (marks && title) collector.heading(title, marks.length);
    if (isCode)
      collector.code(
        source,
        start + 1,
        /^\s*[$%] |^\s*(gem|rake|bundle) /m.test(source) ? "sh" : "ruby",
      );
    else {
      const item = source.replace(ITEM, "");
      const prose = item.replace(SPAN, (span) => BLANK.repeat(span.length));
      // A page that ends in .html is one that RDoc makes.
      const links = piecesOf(prose, LINK).filter((link) => !link.text.endsWith(".html"));
      collector.paragraph(item, start + 1, prose, { spans: piecesOf(item, SPAN), links });
    }
  }
}

function piecesOf(text: string, pattern: RegExp): Piece[] {
  return [...text.matchAll(pattern)].map((match) => {
    const group = match[1] === undefined ? 2 : 1;
    return { text: match[group] ?? "", offset: match.indices?.[group]?.[0] ?? 0 };
  });
}
