import type { FileText } from "../shared/text-files.js";

const LIST = /\b(?:select|external)\s*=\s*\[([^\]]*)\]/g;
/** Ruff takes the first of each pair for the second. */
const ALIASES: Record<string, string> = { TCH: "TC", U: "UP", PDV: "PD", IC: "ICN", R: "RET" };

export const SELECTS_BY_FLAG = /--(?:extend-)?select\b/;

export function isRuffSettings({ path, text }: FileText): boolean {
  return /(?:^|\/)\.?ruff\.toml$/.test(path) || /^\[tool\.ruff\b/m.test(text);
}

/** Every code or prefix that Ruff's settings turn on. Undefined where defaults, a flag or an outside file may turn on more. */
export function ruffSelectors(files: readonly FileText[]): string[] | undefined {
  const settings = files.filter(isRuffSettings);
  const isClosed = ({ text }: FileText): boolean =>
    /^\s*(?:lint\.)?select\s*=/m.test(text) && !/^\s*extend\s*=|["']ALL["']/m.test(text);
  if (settings.length === 0 || !settings.every(isClosed)) return undefined;
  if (files.some(({ text }) => SELECTS_BY_FLAG.test(text))) return undefined;
  return settings
    .flatMap(({ text }) => [...text.matchAll(LIST)])
    .flatMap(([, list = ""]) => list.match(/[A-Z]+\d*/g) ?? []);
}

/** The selectors that cover a code, the widest first: `D` to `D100` for D100. */
export function selectorsOf(code: string): string[] {
  const [, letters, digits = ""] = /^([A-Z]+)(\d+)$/.exec(code) ?? [];
  if (!letters) return [];
  const own = Array.from({ length: digits.length + 1 }, (_, end) => letters + digits.slice(0, end));
  // "E" does not select ERA001, but "PL" selects PLR0913.
  return /^PL[CERW]$/.test(letters) ? ["PL", ...own] : own;
}

/** The selectors that would turn a code on, as settings quote them, unless one does. */
export function lostSelectors(code: string, selected: readonly string[]): string[] | undefined {
  const selectors = selectorsOf(code);
  const current = (it: string): string => it.replace(/^[A-Z]+/, (old) => ALIASES[old] ?? old);
  const isOn = selectors.some((it) => selected.map(current).includes(current(it)));
  return isOn || selectors.length === 0 ? undefined : selectors.map((it) => `"${it}"`);
}
