import type { Colour } from "../../domain/score.js";
import { type Content, type Markup, markup } from "./markup.js";

// Each tone has a sign of its own, so that none is told by colour alone.
const SIGNS = { bad: "✕", warn: "▲", good: "✓", doubt: "?", part: "◐", quiet: "–" } as const;
export type Tone = keyof typeof SIGNS;

const TONES: Record<Colour, Tone> = { red: "bad", amber: "warn", green: "good" };

export function toneOf(colour: Colour | null): Tone {
  return colour === null ? "quiet" : TONES[colour];
}

export function badge(tone: Tone, words: Content): Markup {
  return markup`<span class="badge ${tone}"><span aria-hidden="true">${SIGNS[tone]}</span> ${words}</span>`;
}

export function banner(tone: Tone, headline: string, more?: Content): Markup {
  return markup`<div class="banner ${tone}"><strong><span aria-hidden="true">${SIGNS[tone]}</span> ${headline}</strong>${more}</div>\n`;
}

export interface Tile {
  value: string | number;
  label: string;
  note?: string;
  tone: Tone;
  href?: string;
}

/** The figures at the top of a page. A count of nothing is muted and leads nowhere. */
export function tiles(all: Tile[]): Markup {
  const tile = ({ value, label, note, tone, href }: Tile): Markup => {
    const inside = markup`<b>${value}</b> <span>${label}</span> ${note && markup`<small>${note}</small>`}`;
    return href && value !== 0
      ? markup`<a class="tile ${tone}" href="${href}">${inside}</a>`
      : markup`<div class="tile ${value === 0 ? "quiet" : tone}">${inside}</div>`;
  };
  return markup`<div class="tiles">${all.map(tile)}</div>\n`;
}

export function section(id: string, heading: string, body: Content): Markup {
  return markup`<section id="${id}"><h2>${heading}</h2>\n${body}</section>\n`;
}

/** Items that show on a click, or when a filter finds one of them. */
export function folded(label: string, items: Content, isOpen = false): Markup {
  return markup`<details class="group"${isOpen && markup` open`}><summary>${label}</summary>${items}</details>\n`;
}

export function list(items: readonly Content[]): Content {
  return items.length > 0 && markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`;
}

/** Text in which backticked words are code, as our messages write them. */
export function withCode(text: string): Content {
  return text
    .split(/`([^`\n]+)`/)
    .map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : part));
}

/** The first line as a paragraph, and any more, such as a command's output, as a block. */
export function prose(text: string | null | undefined, label?: string): Content {
  if (!text) return undefined;
  const [first = "", ...rest] = text.split("\n");
  return [
    markup`<p>${label && markup`<b>${label}:</b> `}${withCode(first)}</p>`,
    rest.length > 0 && markup`<pre>${rest.join("\n")}</pre>`,
  ];
}

/** A bar for a share from 0 to 1, beside a figure that says the same. */
export function meter(share: number, tone: Tone): Markup {
  return markup`<svg class="meter ${tone}" aria-hidden="true"><rect width="${Math.round(share * 100)}%" height="100%"/></svg>`;
}

export interface Choice {
  /** The items carry `data-<name>`: their values, with spaces between. */
  name: string;
  label: string;
  options: [value: string, label: string][];
}

/** Controls for the items of the section that holds them. They show only where the script runs. */
export function filters(choices: Choice[]): Markup {
  const selects = choices.map(
    ({ name, label, options }) =>
      markup`<label>${label} <select name="${name}"><option value="">All</option>${options.map(
        ([value, words]) => markup`<option value="${value}">${words}</option>`,
      )}</select></label>`,
  );
  return markup`<div class="filters" role="search" hidden>${selects}<label>Search <input type="search" name="text"></label><output></output></div>\n`;
}
