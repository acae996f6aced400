import type { Table } from "mdast";
import { type Blocks, plainText } from "./markdown.js";

export interface Row {
  line: number;
  text: string;
  /** Its cells, each labelled with its column's header. */
  fields: { label: string; line: number; value: string; items: string[] }[];
  /** It has more cells than the table has columns, as when a command holds a bare pipe. */
  overflows: boolean;
}

export function tablesIn(blocks: Blocks): Row[][] {
  return blocks.root.children.flatMap((node) =>
    node.type === "table" ? [rowsOf(blocks, node)] : [],
  );
}

function rowsOf(blocks: Blocks, table: Table): Row[] {
  const [header = [], ...rows] = table.children.map((row) =>
    row.children.map(({ children }) =>
      children
        .map((part) => blocks.source(part))
        .join("")
        .replaceAll("\\|", "|")
        .trim(),
    ),
  );
  const labels = header.map(plainText);
  return table.children.slice(1).flatMap((row, index) => {
    const cells = rows[index] ?? [];
    if (!cells.some(Boolean)) return [];
    const line = blocks.line(row);
    const fields = labels.map((label, column) => ({
      label,
      value: cells[column] ?? "",
      line,
      items: [],
    }));
    return {
      line,
      text: blocks.source(row),
      fields,
      overflows: cells.slice(labels.length).some(Boolean),
    };
  });
}
