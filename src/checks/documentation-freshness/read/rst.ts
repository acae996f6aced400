import type { Collector, Marked } from "./collector.js";
import { blankCode, type Piece } from "./inline.js";

const DIRECTIVE = /^\s*\.\. +(?:\|[^|]+\| +)?([\w:-]+?)::(?:\s+(.*))?$/;
const CODE = /^(code|code-block|sourcecode|prompt)$/;
const NOT_PROSE =
  /^(raw|math|doctest|test(code|output|setup)|ipython|parsed-literal|graphviz|mermaid|deprecated|version(changed|removed))$/;
const INCLUDES = /^(include|literalinclude|image|figure)$/;
const TOC_ENTRY = /^\s+(?:[^:<]+<)?(?!self\b|genindex)([\w./-]+?)(?:\.rst)?>?\s*$/;
const UNDERLINE = /^([=\-~^"'`#*+_])\1{2,}\s*$/;

/** `marks` says what the spans and links of a paragraph stand for, where that is not themselves. */
export function readRst(
  collector: Collector,
  text: string,
  firstLine = 1,
  marks = (marked: Marked): Marked => marked,
): void {
  const lines = text.split("\n");
  const underlines: string[] = [];
  const paragraph = (start: number, end: number): string => {
    const source = lines.slice(start, end).join("\n");
    const { prose, marked } = readRoles(source);
    collector.paragraph(source, firstLine + start, prose, marks(marked));
    return prose;
  };
  const code = (start: number, language: string): number => {
    const end = endOfIndented(lines, start);
    collector.code(lines.slice(start + 1, end).join("\n"), firstLine + start + 1, language);
    return end - 1;
  };
  const single = (at: number, marked: Marked): void =>
    collector.paragraph("", firstLine + at, "", marks(marked));

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (!line.trim() || UNDERLINE.test(line)) continue;
    const [, directive = "", argument = ""] = DIRECTIVE.exec(line.trimEnd()) ?? [];
    const underline = UNDERLINE.exec(lines[at + 1] ?? "")?.[1];
    if (CODE.test(directive)) at = code(at, argument);
    else if (INCLUDES.test(directive)) single(at, { links: [{ text: argument, offset: 0 }] });
    else if (directive === "toctree") {
      for (const end = endOfIndented(lines, at); at + 1 < end;) {
        const page = TOC_ENTRY.exec(lines[++at] ?? "")?.[1];
        if (page) single(at, { roles: [{ role: "doc", text: page, offset: 0 }] });
      }
    } else if (
      /^auto(function|class|method|exception|data|attribute)$|^(auto|current)module$/.test(
        directive,
      )
    ) {
      const role = directive.endsWith("module") ? "mod" : "obj";
      single(at, { roles: [{ role, text: argument, offset: 0 }] });
    } else if (/^\s*\.\. +_/.test(line)) {
      const target = /: +(\S*[^\s_])$/.exec(line.trimEnd())?.[1];
      if (target) single(at, { links: [{ text: target, offset: 0 }] });
    } else if (directive ? NOT_PROSE.test(directive) : /^\s*\.\.( (?!\[)|$)/.test(line)) {
      at = endOfIndented(lines, at) - 1;
    } else if (underline) {
      if (!underlines.includes(underline)) underlines.push(underline);
      collector.heading(line.trim(), underlines.indexOf(underline));
      paragraph(at, ++at);
    } else {
      let end = at + 1;
      while (/^\s*(?![-*+>] |\.\. |>>>)\S/.test(lines[end] ?? "")) end++;
      const opensCode = !line.includes(">>>") && paragraph(at, end).trimEnd().endsWith("::");
      at = opensCode && !directive ? code(end - 1, "") : end - 1;
    }
  }
}

/** The index of the first line after `start` that is not indented under it. */
function endOfIndented(lines: readonly string[], start: number): number {
  const margin = /^\s*([-*+] +|[\d#]+\. +)?/.exec(lines[start] ?? "")?.[0].length ?? 0;
  let end = start + 1;
  for (; end < lines.length; end++) {
    const indent = lines[end]?.search(/\S/) ?? -1;
    if (indent !== -1 && indent <= margin) break;
  }
  return end;
}

function readRoles(source: string): { prose: string; marked: Marked } {
  const { prose, spans: all } = blankCode(source);
  const [spans, links, roles]: [Piece[], Piece[], (Piece & { role: string })[]] = [[], [], []];
  for (const span of all) {
    const { text, offset } = span;
    const role = /:(\w+):`$/.exec(source.slice(Math.max(offset - 20, 0), offset))?.[1];
    const explicit = /<([^<>]+)>$/.exec(text)?.[1];
    const target = explicit
      ? { text: explicit, offset: offset + text.lastIndexOf(explicit) }
      : span;
    if (source.startsWith("`_", offset + text.length)) {
      if (explicit && !explicit.endsWith("_")) links.push(target);
    } else if (role === "download") links.push(target);
    else if (!role) spans.push(span);
    else if (/^(code|command|samp|literal)$/.test(role)) spans.push(target);
    else roles.push({ ...target, role });
  }
  return { prose, marked: { spans, links, roles } };
}
