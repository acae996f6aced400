import { type Content, type Markup, markup } from "../../report/html/markup.js";
import { minuteOf } from "../../report/html/page.js";
import { table } from "../../report/html/table.js";
import type { Reading } from "./trend.js";

// Across in per cent and down in pixels, so that the text keeps its size at any width.
const [LEFT, RIGHT, TOP, BOTTOM] = [11, 97, 12, 112];

const CARRIED =
  "A hollow point includes figures carried forward from systems that had none that day.";

/** A line over time, broken where nothing was measured, with its figures in a table. `most` fixes the scale. */
export function chart(title: string, readings: Reading[], most?: number): Markup {
  const values = readings.flatMap(({ value }) => value ?? []);
  const figures = table<Reading>(
    [
      { label: "When", cell: ({ at }) => (at.includes("T") ? minuteOf(at) : at) },
      { label: title, cell: ({ value, note }) => [value ?? "not measured", note && ` (${note})`] },
    ],
    readings.toReversed(),
  );
  const [first, last] = [values[0], values.at(-1)];
  const tooFew =
    first === undefined
      ? "Nothing has been measured."
      : `${first} so far. A trend needs a later scan.`;
  const body =
    first === undefined || readings.length === 1
      ? markup`<p class="soft">${tooFew}</p>`
      : markup`<svg role="img" aria-label="${title}: ${first} at first, ${last} at last">${plot(readings, most ?? roundedUp(Math.max(...values)))}</svg>
${readings.some(({ isCarried }) => isCarried) && markup`<small>${CARRIED}</small>`}<details><summary>The figures</summary>${figures}</details>`;
  return markup`<figure class="chart"><figcaption>${title} over time</figcaption>${body}</figure>\n`;
}

export function charts(...all: Markup[]): Markup {
  return markup`<div class="charts">${all}</div>`;
}

function plot(readings: Reading[], most: number): Content {
  const [first = "", last = ""] = [readings[0]?.at, readings.at(-1)?.at];
  const span = Date.parse(last) - Date.parse(first);
  const x = (at: string): string => {
    const share = (Date.parse(at) - Date.parse(first)) / (span || 1);
    return `${(LEFT + share * (RIGHT - LEFT)).toFixed(1)}%`;
  };
  const y = (value: number): string => (BOTTOM - (value / most) * (BOTTOM - TOP)).toFixed(1);
  const grid = [0, most / 2, most].map(
    (value) =>
      markup`<line x1="${LEFT}%" x2="${RIGHT}%" y1="${y(value)}" y2="${y(value)}"/><text x="${LEFT - 2}%" y="${y(value)}" dy="4" text-anchor="end">${value}</text>`,
  );
  const marks = readings.map(({ at, value, isCarried }, index) => {
    if (value === null)
      return markup`<text x="${x(at)}" y="${BOTTOM - 4}" text-anchor="middle">?</text>`;
    const before = readings[index - 1];
    return [
      typeof before?.value === "number" &&
        markup`<line class="trend" x1="${x(before.at)}" y1="${y(before.value)}" x2="${x(at)}" y2="${y(value)}"/>`,
      markup`<circle${isCarried && markup` class="carried"`} cx="${x(at)}" cy="${y(value)}" r="3.5"><title>${at.slice(0, 10)}: ${value}</title></circle>`,
    ];
  });
  return [
    grid,
    marks,
    markup`<text x="${LEFT}%" y="${BOTTOM + 19}">${first.slice(0, 10)}</text>`,
    markup`<text x="${RIGHT}%" y="${BOTTOM + 19}" text-anchor="end">${last.slice(0, 10)}</text>`,
  ];
}

/** A round, even number that is no less. */
function roundedUp(value: number): number {
  const step = value <= 10 ? 2 : 10 ** Math.floor(Math.log10(value));
  return Math.max(1, Math.ceil(value / step)) * step;
}
