import type { ListItem, Paragraph, RootContent } from "mdast";
import { foldSpace } from "../domain/text.js";
import { type Blocks, plainText, withoutTrailingComment } from "./markdown.js";
import { tablesIn } from "./tables.js";

/** A `Label: value` pair, however it was marked up. */
export interface Field {
  label: string;
  line: number;
  /** Its source, with soft wraps as spaces. */
  value: string;
  /** The items of a list nested under it. */
  items: string[];
  /** The fenced block that belongs to it. */
  code?: string;
}

export interface FieldsAndProse {
  fields: Field[];
  /** Paragraphs and list items that are no field. */
  prose: { text: string; line: number }[];
}

/** A label without its letter case, spaces and hyphens: `Auto-fix` and `auto fix` are `autofix`. */
export function labelKey(label: string): string {
  return label.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

const BOLD_LABEL =
  /^(?:•\s*)?(\*\*|__|\*|_)([^*_:：]{1,60}?)\s?(?:[:：]\s?\1|\1\s?[:：]|\1\s[-–—]+(?=\s))/;
const PLAIN_LABEL = /^(?:•\s*)?(\p{L}[\p{L}\p{N}\s\p{Pd}]{0,30})[:：](?!\/\/)/u;
// A code span, so that none is split, or the separator before a further label on the same line.
const NEXT_LABEL = /`[^`]*`|(?:\s[|·•—]|[,;]|<br ?\/?>) ?(?=\*\*([^*:]{1,20})(?::\*\*|\*\*:))/g;
const LAYOUT_TAG = /(?:<br ?\/?>|^<\/?(?:details|div|p)>)$/i;

/**
 * Reads the fields under one heading. `isKnown` tells a bare `Label:` from a sentence with a colon.
 * A nested list is part of its field's value, unless it has a label that `isMain`.
 */
export function readFields(
  blocks: Blocks,
  isKnown: (key: string) => boolean,
  isMain = isKnown,
): FieldsAndProse {
  const found: FieldsAndProse = { fields: [], prose: [] };

  function startField(
    text: string,
    line: number,
    place: "item" | "wrap" | "line",
  ): Field | undefined {
    const bold = BOLD_LABEL.exec(text);
    const match = bold ?? (place === "wrap" ? null : PLAIN_LABEL.exec(text));
    const label = match?.at(-1)?.trim();
    if (!match || !label) return undefined;
    const isField = isKnown(labelKey(label)) || place === "item" || (bold && place === "line");
    return isField
      ? { label, line, value: text.slice(match[0].length).trim(), items: [] }
      : undefined;
  }

  /** A line of source, cut where it holds several fields. */
  function piecesOf(source: string): string[] {
    const text = withoutTrailingComment(source.trim()).replace(LAYOUT_TAG, "");
    const cuts = [...text.matchAll(NEXT_LABEL)].filter(([, label = ""]) =>
      isKnown(labelKey(label)),
    );
    const starts = [0, ...cuts.map((cut) => cut.index + cut[0].length)];
    return starts.map((start, at) => text.slice(start, cuts[at]?.index).trim());
  }

  /** Gives the field that the paragraph ends in. One that is `waiting` for its value takes it from here. */
  function readParagraph(node: Paragraph, inItem: boolean, waiting?: Field): Field | undefined {
    const runs: { field?: Field; line: number; parts: string[] }[] = [];
    for (const [offset, source] of blocks.source(node).split("\n").entries()) {
      const line = blocks.line(node) + offset;
      for (const [piece, text] of piecesOf(source).entries()) {
        const isFirst = offset + piece === 0 && !waiting;
        const field = startField(text, line, inItem ? (isFirst ? "item" : "wrap") : "line");
        const run = runs.at(-1);
        if (field) found.fields.push(field);
        if (field || !run)
          runs.push({ field: field ?? waiting, line, parts: [field?.value ?? text] });
        else run.parts.push(text);
      }
    }
    for (const [at, { field, line, parts }] of runs.entries()) {
      const text = joinWrapped(at < runs.length - 1 ? [...parts, ""] : parts);
      if (field) field.value = text;
      else found.prose.push({ text, line });
    }
    return runs.at(-1)?.field;
  }

  function readBlocks(nodes: readonly RootContent[], inItem: boolean): Field | undefined {
    let field: Field | undefined;
    for (const node of nodes) {
      // Outside its list item, a block belongs to a field only if the field is waiting for one.
      const owner = inItem || field?.value === "" || field?.value.endsWith(":") ? field : undefined;
      const isEmpty = inItem && field?.value === "" && !field.code && field.items.length === 0;
      if (node.type === "paragraph")
        field = readParagraph(node, inItem, isEmpty ? field : undefined);
      else if (node.type === "code" && owner) owner.code ??= node.value;
      else if (node.type === "list" && owner && !node.children.some(startsKnownField)) {
        owner.items.push(...node.children.map(itemText));
      } else if (node.type === "list") {
        field = node.children.map((item) => readBlocks(item.children, true)).at(-1);
      }
    }
    return field;
  }

  function itemText(item: ListItem): string {
    return foldSpace(item.children.map((child) => blocks.source(child)).join(" "));
  }

  function startsKnownField(item: ListItem): boolean {
    const field = startField(itemText(item), 0, "line");
    return field !== undefined && isMain(labelKey(field.label));
  }

  readBlocks(blocks.root.children, false);
  found.fields.push(...fieldTables(blocks, isKnown));
  return found;
}

/** Fields laid out as a table with a label and a value in each row. */
function fieldTables(blocks: Blocks, isKnown: (key: string) => boolean): Field[] {
  return tablesIn(blocks).flatMap((rows) => {
    const pairs = rows.flatMap(({ fields: [label, value, more] }) =>
      label && value && !more ? [{ ...value, label: plainText(label.value) }] : [],
    );
    return pairs.filter(({ label }) => isKnown(labelKey(label))).length >= 2 ? pairs : [];
  });
}

// A backslash at the end of a line is the shell's way, and Markdown's, to mark the wrap.
function joinWrapped(parts: readonly string[]): string {
  return parts
    .map((part, at) => (at < parts.length - 1 ? part.replace(/(?<!\\)\\$/, "").trimEnd() : part))
    .filter(Boolean)
    .join(" ");
}
