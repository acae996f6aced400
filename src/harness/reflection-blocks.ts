import { DAY } from "./written-day.js";
import type { MarkdownLine } from "./visible-lines.js";

/** The lines of what may be one reflection. */
export interface Block {
  lines: MarkdownLine[];
  heading?: { depth: number; text: string };
  /** By name, in lower case. */
  fields: Map<string, string>;
}

const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)/;
const SEPARATOR = /^ {0,3}(?:-{3,}|\*{3,}|_{3,})\s*$/;
const BOLD_FIELD = /^\s*(?:[-*+]\s+)?(\*\*|__)([^*_:]{1,60}?)(?::\1|\1\s?:)(.*)/;
const PLAIN_NAMES =
  /^(?:date|agent|task|context|surprises?|proposal|improvement|signal|constraint|decision|promoted|archived)$/i;
const PLAIN_FIELD = /^\s*(?:[-*+]\s+)?([a-z]{4,12}):(.*)/i;

/** Cuts a log at separators, at headings and at each further Date field. */
export function reflectionBlocks(lines: MarkdownLine[]): Block[] {
  const blocks: Block[] = [];
  let block: Block | undefined;
  let field: string | undefined;
  for (const line of lines) {
    const visible = line.visible.replaceAll("\u00a0", " ");
    if (SEPARATOR.test(visible)) {
      block = undefined;
      continue;
    }
    const [, hashes = "", title] = HEADING.exec(visible) ?? [];
    const heading = title === undefined ? undefined : { depth: hashes.length, text: title.trim() };
    const isPart = heading && block && isPartOf(block, heading);
    const named = isPart ? { name: fieldName(heading.text), value: "" } : readField(visible);

    if (!block || (heading && !isPart) || (named && startsAnother(block, named.name))) {
      if (visible.trim() === "") continue;
      block = { lines: [], heading, fields: new Map() };
      blocks.push(block);
      field = undefined;
    }
    block.lines.push(line);
    field = named?.name ?? field;
    if (field === undefined) continue;
    block.fields.set(field, `${block.fields.get(field) ?? ""} ${named?.value ?? visible}`);
  }
  return blocks;
}

/** An undated heading below an entry's own, such as `### Surprise`, names a field. */
function isPartOf(block: Block, heading: { depth: number; text: string }): boolean {
  if (DAY.test(heading.text) || !block.heading || heading.depth <= block.heading.depth)
    return false;
  return DAY.test(block.heading.text) || /surpris/i.test(heading.text);
}

function startsAnother({ fields }: Block, name: string): boolean {
  const [first] = fields.keys();
  return fields.has("date") && (name === "date" || name === first);
}

function readField(line: string): { name: string; value: string } | undefined {
  const [, , bold, boldValue = ""] = BOLD_FIELD.exec(line) ?? [];
  if (bold !== undefined) return { name: fieldName(bold), value: boldValue };
  const [, plain = "", value = ""] = PLAIN_FIELD.exec(line) ?? [];
  return PLAIN_NAMES.test(plain) ? { name: fieldName(plain), value } : undefined;
}

function fieldName(label: string): string {
  return label.trim().toLowerCase();
}
