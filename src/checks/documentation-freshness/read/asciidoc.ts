import type { Collector } from "./collector.js";
import { blankCode, type Piece } from "./inline.js";

const DELIMITER = /^(-{4,}|\.{4,}|\/{4,}|\+{4,}|```)(\w*)\s*$/;
const UNDERLINE = /^([-=~^+])\1+\s*$/;
const MACRO =
  /\b(link|include|image)::?([^\s[\]#]+)(?:#[^\s[]*)?\[|(https?:\/\/[^\s[\]#>]*[\w/])/dg;
const REFERENCE = /(?<![\\+<])(?:\bxref:([^\s[\]]+)\[|<<([\w.#][^\s,<>]*)(?:,[^]{0,300}?)?>>)/dg;
/** The text of a code span that is all one reference to a page. */
const IN_CODE = /^(?:xref:|<<)[^\s,]*(?:#|\.adoc)[^]*(?:\]|>>)$/;
const STARTS_PARAGRAPH = /^(?:[*.-]+ |\| ?|\d+\. )/;

export function readAsciidoc(collector: Collector, text: string): void {
  const lines = text.split("\n");
  // Antora resolves a target from its module, and not from the page.
  const isAntora = /(^|\/)modules\/[^/]+\/(pages\/|partials\/|nav)/.test(collector.document.path);
  let language = "";
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const [, delimiter, named] = DELIMITER.exec(line) ?? [];
    const depth = underlinedDepth(line, lines[at + 1]);
    const [marks, title] = depth
      ? ["=".repeat(depth), line]
      : (/^(=+) +(\S.*)/.exec(line)?.slice(1) ?? []);
    if (delimiter) {
      const start = at + 1;
      do at++;
      while (at < lines.length && lines[at]?.trimEnd() !== delimiter);
      if (!/^[/+]/.test(delimiter))
        collector.code(lines.slice(start, at).join("\n"), start + 1, named || language);
      language = "";
    } else if (/^\[.*\]\s*$/.test(line))
      language = /^\[(?:source)?[^,]*, ?([\w-]+)/.exec(line)?.[1] ?? "";
    else if (/^ +[^\s*.-]/.test(line)) collector.code(line, at + 1, language);
    else if (line.trim() && !/^(\/\/|:[\w!-]+:)/.test(line)) {
      if (marks && title) collector.heading(title, marks.length);
      const start = at;
      const continues = (next = ""): boolean =>
        /^[^\s[=/:]/.test(next) && !STARTS_PARAGRAPH.test(next) && !DELIMITER.test(next);
      while (!marks && continues(lines[at + 1])) at++;
      paragraph(
        collector,
        lines
          .slice(start, at + 1)
          .join("\n")
          .replace(/^[*.-]+ /, ""),
        start + 1,
        isAntora,
      );
      if (depth) at++;
    }
  }
}

/** The level of a title in the older style, whose underline is as long as it is, to within one sign. Otherwise 0. */
function underlinedDepth(line: string, next = ""): number {
  const sign = UNDERLINE.exec(next)?.[1];
  const isTitle = /^\w/.test(line) && Math.abs(line.trimEnd().length - next.trimEnd().length) < 2;
  return sign && isTitle ? "=-~^+".indexOf(sign) + 1 : 0;
}

function paragraph(collector: Collector, source: string, line: number, isAntora: boolean): void {
  const { prose, spans } = blankCode(source);
  const [links, roles]: [Piece[], (Piece & { role: string })[]] = [[], []];
  for (const match of prose.matchAll(MACRO)) {
    const group = match[2] === undefined ? 3 : 2;
    const target = { text: match[group] ?? "", offset: match.indices?.[group]?.[0] ?? 0 };
    if (/^https?:|^\{[\w-]+\}\/.*\.html$/.test(target.text)) links.push(target);
    else if (/[{$:@]|\.html$/.test(target.text) || !/[./]/.test(target.text)) continue;
    // Where an attribute or the site decides the folder, only a removed file proves anything.
    else if (isAntora || match[1] === "image") roles.push({ ...target, role: "file" });
    else links.push(target);
  }
  const pieces = [{ text: prose, offset: 0 }, ...spans.filter(({ text }) => IN_CODE.test(text))];
  for (const { text, offset } of pieces.flatMap(referencesIn)) {
    const [page = "", id] = text.split("#");
    const isPage = id !== undefined || page.endsWith(".adoc");
    if (isPage ? id : !/[$:/]|\.(html|pdf)$/.test(text)) roles.push({ text, offset, role: "id" });
    // Antora's resource ids have a reader of their own.
    if (!isPage || isAntora || /^$|[$:]|\.html$/.test(page)) continue;
    if (/\.(adoc|asciidoc|asc|ad|txt)$/.test(page)) links.push({ text: page, offset });
    else roles.push({ text: page, offset, role: "adoc" });
  }
  const literal = spans.map(({ text, offset }) =>
    /^\+.+\+$/.test(text) ? { text: text.slice(1, -1), offset: offset + 1 } : { text, offset },
  );
  collector.paragraph(source, line, prose, { spans: literal, links, roles });
}

/** The targets of cross references, less those that depend on an attribute or another version. */
function referencesIn({ text, offset }: Piece): Piece[] {
  return [...text.matchAll(REFERENCE)].flatMap(({ 1: macro, 2: short, indices }) => {
    const target = macro ?? short ?? "";
    const start = indices?.[macro ? 1 : 2]?.[0] ?? 0;
    return /[{@\uE000]/.test(target) ? [] : { text: target, offset: offset + start };
  });
}
