import { DAY_MS, isoDay, monthsBefore } from "./dates.js";
import { InputError } from "./errors.js";
import type { Rule } from "./rule.js";
import { count } from "./text.js";

export interface Age {
  amount: number;
  unit: "day" | "week" | "month" | "year";
}

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const AGE = new RegExp(
  `(?<![\\w.,-])(\\d{1,5}|${NUMBERS.join("|")})[\\s-]{0,3}(day|week|fortnight|month|quarter|year|[dwy]\\b)`,
  "i",
);

/** The first length of time in a text, such as `30 days`, `90d` or `two quarters`. */
export function findAge(text: string): Age | undefined {
  const [, number, word] = AGE.exec(text.replace(/(?<=\d),(?=\d{3}\b)/g, "")) ?? [];
  if (!number || !word) return undefined;
  const amount = /\d/.test(number) ? Number(number) : NUMBERS.indexOf(number.toLowerCase());
  const initial = word.charAt(0).toLowerCase();
  if (initial === "f") return { amount: amount * 2, unit: "week" };
  if (initial === "q") return { amount: amount * 3, unit: "month" };
  const units: Record<string, Age["unit"]> = { w: "week", m: "month", y: "year" };
  return { amount, unit: units[initial] ?? "day" };
}

/** The age that a rule sets, in its Threshold or else its description, and where it came from. */
export function ageLimit(rule: Rule, fallback: Age): { age: Age; from: string } {
  const { threshold } = rule;
  if (threshold !== undefined) {
    const age = findAge(/^\d+$/.test(threshold) ? `${threshold} days` : threshold);
    if (age) return { age, from: "the rule's Threshold" };
    throw new InputError(
      `Rule "${rule.name}" has a Threshold, "${threshold}", that is no length of time.`,
      "Write it like 30 days or 6 months.",
    );
  }
  const age = findAge(rule.whatItChecks);
  return age ? { age, from: "the rule's text" } : { age: fallback, from: "the default" };
}

/** Midnight UTC of the day on which something exactly this old was made. */
export function cutoff(now: Date, { amount, unit }: Age): Date {
  if (unit === "month" || unit === "year") {
    return monthsBefore(now, unit === "year" ? amount * 12 : amount);
  }
  const days = unit === "week" ? amount * 7 : amount;
  return new Date(new Date(isoDay(now)).getTime() - days * DAY_MS);
}

export function describeAge({ amount, unit }: Age): string {
  return count(amount, unit);
}
