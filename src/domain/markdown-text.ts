import { printable } from "./text.js";

/** One line of Markdown that shows `text` as it is: no markup, link, mention or issue reference. */
export function markdownText(text: string): string {
  return printable(text)
    .split(/(\s+)/)
    .map((word) => (GITHUB_LINKS.test(word) ? codeSpan(word) : escapeMarkup(word)))
    .join("")
    .replace(/^\s+/, "")
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])(?=\s|$)/, "$1\\$2");
}

// GitHub finds these after Markdown escapes are undone, so only a code span stops them.
const GITHUB_LINKS = /@\w|#\d|\bGH-\d|:\/\/|\bwww\.|:[a-z_+-]+:/i;

function escapeMarkup(word: string): string {
  return word
    .replace(/[\\`*[\]|~#$]|(?<![a-z0-9])_|_(?![a-z0-9])/gi, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

export function codeSpan(text: string): string {
  const line = printable(text);
  const ticks = backticksAround(line, 1);
  const pad = /^[` ]|[` ]$|^$/.test(line) ? " " : "";
  return `${ticks}${pad}${line}${pad}${ticks}`;
}

export function codeBlock(text: string, language = "text"): string {
  const body = text.split("\n").map(printable).join("\n");
  const fence = backticksAround(body, 3);
  return `${fence}${language}\n${body}\n${fence}`;
}

function backticksAround(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}
