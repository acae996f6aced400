import type { FileText } from "../shared/text-files.js";

const LIST = /\b(?:select|external)\s*=\s*\[([^\]]*)\]/g;
/** Ruff takes the first of each pair for the second. */
const ALIASES: Record<string, string> = { TCH: "TC", U: "UP", PDV: "PD", IC: "ICN", R: "RET" };

/** Every code or prefix that Ruff's settings turn on. Undefined where defaults, a flag or an outside file may turn on more. */
export function ruffSelectors(files: readonly FileText[]): string[] | undefined {
  const settings = files.filter(
    ({ path, text }) => /(?:^|\/)\.?ruff\.toml$/.test(path) || /^\[tool\.ruff\b/m.test(text),
  );
  const isClosed = ({ text }: FileText): boolean =>
    /^\s*(?:lint\.)?select\s*=/m.test(text) && !/^\s*extend\s*=|["']ALL["']/m.test(text);
  if (settings.length === 0 || !settings.every(isClosed)) return undefined;
  if (files.some(({ text }) => /--(?:extend-)?select\b/.test(text))) return undefined;
  return settings
    .flatMap(({ text }) => [...text.matchAll(LIST)])
    .flatMap(([, list = ""]) => list.match(/[A-Z]+\d*/g) ?? []);
}

/** The selectors that would turn a code on, as settings quote them, unless one does: `"D"` to `"D100"` for D100. */
export function lostSelectors(code: string, selected: readonly string[]): string[] | undefined {
  const [, letters, digits = ""] = /^([A-Z]+)(\d+)$/.exec(code) ?? [];
  if (!letters) return undefined;
  const own = Array.from({ length: digits.length + 1 }, (_, end) => letters + digits.slice(0, end));
  // "E" does not select ERA001, but "PL" selects PLR0913.
  const selectors = /^PL[CERW]$/.test(letters) ? ["PL", ...own] : own;
  const current = (it: string): string => it.replace(/^[A-Z]+/, (old) => ALIASES[old] ?? old);
  const isOn = selectors.some((it) => selected.map(current).includes(current(it)));
  return isOn ? undefined : selectors.map((it) => `"${it}"`);
}
