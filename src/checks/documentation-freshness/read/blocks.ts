import { splitFrontMatter } from "../../../domain/front-matter.js";

export type Block =
  | { kind: "prose"; line: number; text: string }
  | { kind: "heading"; line: number; text: string; depth: number }
  | { kind: "code"; line: number; text: string; language: string };

const CONTAINERS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)])(?=[ \t]))){0,9}[ \t]*/;
const LONGEST_SAMPLE = 300;
const HIDDEN: readonly (readonly [RegExp, string])[] = [
  [/^<!--/, "-->"],
  [/^\{\/\*/, "*/"],
  [/^<pre\b/, "</pre>"],
  [/^<script\b/, "</script>"],
  [/^<style\b/, "</style>"],
];

export function frontMatterOf(text: string): string {
  return text.slice(0, text.length - splitFrontMatter(text).body.length);
}

/**
 * Markdown as paragraphs, headings and code, by a scan of its lines: a full parser costs from ten to
 * a hundred times as much. Each list item and table row is a paragraph. Comments are left out.
 */
export function markdownBlocks(
  text: string,
  { indentedCode = true, nestedSamples = true } = {},
): Block[] {
  const lines = text.split("\n");
  const blocks: Block[] = [];
  let open: Block | undefined;
  // How far the text of the innermost list item or admonition is indented.
  let margin = 0;
  for (let at = frontMatterOf(text).split("\n").length - 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const paragraph = open;
    open = undefined;
    if (line === "") continue;
    const prefix = CONTAINERS.exec(line)?.[0] ?? "";
    const body = line.slice(prefix.length).trimEnd();
    if (!body) continue;
    const isItem = prefix !== "" && /[^\s>]/.test(prefix);
    const indent = prefix === "" ? 0 : widthOf(line.slice(0, line.search(/\S/)));
    const fence = /^(`{3,}(?=[^`]*$)|~{3,})[\s{.]*([\w-]*)/.exec(body);
    const heading = /^(#{1,6})[ \t]+(.*)/.exec(body);
    const closer = /^[<{]/.test(body) && HIDDEN.find(([opener]) => opener.test(body))?.[1];
    if (fence) {
      const end = fenceEnd(
        lines,
        at,
        fence[1] ?? "",
        nestedSamples && /^(md|markdown)$/.test(fence[2] ?? ""),
      );
      const code = lines.slice(at + 1, end).join("\n");
      const inner = prefix.includes(">") ? code.replace(/^[ \t]*>[ >]*/gm, "") : code;
      blocks.push({ kind: "code", line: at + 2, text: inner, language: fence[2] ?? "" });
      at = end;
    } else if (indentedCode && !paragraph && indent >= margin + 4) {
      const last = blocks.at(-1);
      const follows = last?.kind === "code" && /^( {4}|\t)/.test(lines[at - 1] ?? "");
      if (follows) last.text += `\n${line}`;
      else blocks.push({ kind: "code", line: at + 1, text: line, language: "" });
    } else if (closer && !body.includes(closer)) {
      while (at < lines.length && !lines[at]?.includes(closer)) at++;
    } else if (heading) {
      const [, marks = "", title = ""] = heading;
      const depth = marks.length;
      blocks.push({ kind: "heading", line: at + 1, text: title.replace(/ #{1,9}$/, ""), depth });
      margin = Math.min(margin, indent);
    } else if (paragraph && !isItem && /^(=+|-+)$/.test(body)) {
      blocks[blocks.length - 1] = { ...paragraph, kind: "heading", depth: body[0] === "=" ? 1 : 2 };
    } else if (paragraph && !isItem && body[0] !== "|") {
      paragraph.text += `\n${body}`;
      open = paragraph;
    } else {
      open = { kind: "prose", line: at + 1, text: body };
      blocks.push(open);
      if (isItem) margin = widthOf(prefix);
      else if (/^(!!!|\?\?\?|=== |<\w|: )/.test(body)) margin = indent + 4;
      else margin = Math.min(margin, indent);
    }
  }
  return blocks;
}

/** The lines of the section that holds a line: those up to it, and those after it. */
export function sectionAround(text: string, line: number): { above: string[]; below: string[] } {
  const starts = markdownBlocks(text).flatMap((one) => (one.kind === "heading" ? one.line : []));
  const [start = 1, end] = [
    starts.findLast((one) => one <= line),
    starts.find((one) => one > line),
  ];
  const lines = text.split("\n", end && end - 1);
  return { above: lines.slice(start - 1, line), below: lines.slice(line) };
}

function widthOf(indentation: string): number {
  return indentation.replaceAll("\t", "    ").length;
}

/** A sample of Markdown often holds fences as long as its own. Its writer meant them to nest, so with `nests` they do, if they pair up. */
function fenceEnd(lines: readonly string[], start: number, fence: string, nests: boolean): number {
  let depth = 0;
  let first: number | undefined;
  const indentOf = (line = ""): number => widthOf(line.slice(0, line.indexOf(fence)));
  const tooDeep = indentOf(lines[start]) + 4;
  for (let at = start + 1; at < lines.length && at < (first ?? at) + LONGEST_SAMPLE; at++) {
    const line = lines[at] ?? "";
    if (!line.includes(fence) || indentOf(line) >= tooDeep) continue;
    if (/^[\s>]*(`+|~+)\s*$/.test(line)) {
      if (depth-- === 0) return at;
      first ??= at;
    } else if (nests && /^\s*(`+|~+)\w+\s*$/.test(line)) depth++;
  }
  return first ?? lines.length;
}
