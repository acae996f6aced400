import { type Age, cutoff, describeAge, findAge } from "../../domain/age.js";
import { InputError } from "../../domain/errors.js";
import type { Rule } from "../../domain/rule.js";

const QUARTER: Age = { amount: 90, unit: "day" };
const AGE = /\d+[\s-]{0,3}(?:(?:day|week|month|quarter|year)s?|[dwy])\b/gi;

export interface Setting {
  /** Matches the number, in its first group that takes part. */
  pattern: RegExp;
  fallback: number;
}

export interface Settings<Name extends string> {
  values: Record<Name, number>;
  /** The start of the period, and the period in words. */
  since: Date;
  period: string;
}

/** The numbers and the period that a rule sets, in its Threshold or else its description. A bare number sets the first. */
export function readSettings<Name extends string>(
  rule: Rule,
  now: Date,
  wanted: Record<Name, Setting>,
  example: string,
): Settings<Name> {
  const { threshold = "", whatItChecks } = rule;
  const settings = Object.entries<Setting>(wanted);
  const numberIn = (text: string, { pattern }: Setting): string | undefined =>
    pattern.exec(text.replace(AGE, ""))?.slice(1).find(Boolean);
  const given = settings.map(([, setting], index) =>
    index === 0 && /^\d+$/.test(threshold) ? threshold : numberIn(threshold, setting),
  );
  if (threshold !== "" && !given.some(Boolean) && !findAge(threshold)) {
    throw new InputError(
      `Rule "${rule.name}" has a Threshold, "${threshold}", that sets nothing.`,
      `Write it like ${example}.`,
    );
  }
  const values = settings.map(([name, setting], index) => [
    name,
    Number(given[index] ?? numberIn(whatItChecks, setting) ?? setting.fallback),
  ]);
  const age = findAge(threshold) ?? findAge(whatItChecks) ?? QUARTER;
  return {
    values: Object.fromEntries(values) as Record<Name, number>,
    since: cutoff(now, age),
    period: describeAge(age),
  };
}
