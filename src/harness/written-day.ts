import { parseDay } from "../domain/dates.js";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = `(?:${MONTHS.join("|")})[a-z]{0,6}\\.?`;
const DAY_OF_MONTH = "\\d\\d?(?:st|nd|rd|th)?";

/** A date as people write one, in the forms that have one meaning, or the template's stand-in for it. */
export const DAY = new RegExp(
  `\\b(?:\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|(?:${MONTH} ${DAY_OF_MONTH}|${DAY_OF_MONTH} ${MONTH}),? \\d{4}|YYYY-MM-DD)(?!\\d)`,
  "i",
);

/** A match of DAY as `YYYY-MM-DD`, if it is on the calendar. */
export function calendarDay(written: string): string | undefined {
  const numbers = written.match(/\d+/g) ?? [];
  const month = MONTHS.findIndex((name) => written.toLowerCase().includes(name)) + 1;
  const parts = month > 0 ? [numbers[1], month, numbers[0]] : numbers;
  const day = parts.map((part) => String(part).padStart(2, "0")).join("-");
  return parseDay(day) && day;
}
