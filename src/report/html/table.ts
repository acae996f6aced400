import { type Content, type Markup, markup } from "./markup.js";

export interface Column<Row> {
  label: string;
  /** It holds sentences, so it takes a whole line on a narrow screen. */
  long?: boolean;
  cell: (row: Row) => Content;
  /** What it sorts by, where that is not its text. */
  sortKey?: (row: Row) => string | number | null | undefined;
}

/** The first column names the row. Where the rest would not fit a narrow screen, each row becomes a card. */
export function table<Row>(
  columns: Column<Row>[],
  rows: readonly Row[],
  attributesOf?: (row: Row) => Content,
): Markup {
  const headings = columns.map(({ label }) => markup`<th scope="col">${label}</th>`);
  const cells = (row: Row): Markup[] =>
    columns.map(({ label, long, cell, sortKey }, index) => {
      const key = sortKey && markup` data-sort="${sortKey(row)}"`;
      return index === 0
        ? markup`<th scope="row"${key}>${cell(row)}</th>`
        : markup`<td data-label="${label}"${key}${long && markup` class="long"`}>${cell(row)}</td>`;
    });
  const isWide = columns.length > 3 || columns.some(({ long }) => long);
  const size = columns.length > 6 ? "wide widest" : "wide";
  return markup`<table${isWide && markup` class="${size}"`}><thead><tr>${headings}</tr></thead><tbody>
${rows.map((row) => markup`<tr${attributesOf?.(row)}>${cells(row)}</tr>\n`)}</tbody></table>\n`;
}
