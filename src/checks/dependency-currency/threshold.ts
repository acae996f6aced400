import { InputError } from "../../domain/errors.js";
import type { Rule } from "../../domain/rule.js";

const WORDS = "zero one two three four five six seven eight nine ten".split(" ");
const NUMBER = `(\\d{1,3}|${WORDS.join("|")})`;
const IN_PROSE = new RegExp(`(at least )?(?<![\\w.-])${NUMBER}( or more)? majors?\\b`, "i");

/** How many major versions behind a dependency may be, and where that came from. */
export function majorsAllowed(rule: Rule): { majors: number; from: string } {
  const { threshold } = rule;
  if (threshold === undefined) {
    const majors = majorsIn(rule.whatItChecks);
    return majors === undefined
      ? { majors: 1, from: "the default" }
      : { majors, from: "the rule's text" };
  }
  const majors =
    majorsIn(threshold) ?? majorsIn(threshold.replace(/(?: versions?)?(?: behind)?$/, " majors"));
  if (majors !== undefined) return { majors, from: "the rule's Threshold" };
  throw new InputError(
    `Rule "${rule.name}" has a Threshold, "${threshold}", that is no number of major versions.`,
    "Write it like 2, or 2 major versions.",
  );
}

function majorsIn(text: string): number | undefined {
  const [, atLeast, number, orMore] = IN_PROSE.exec(text) ?? [];
  if (!number) return undefined;
  const majors = /\d/.test(number) ? Number(number) : WORDS.indexOf(number.toLowerCase());
  return (atLeast ?? orMore) ? Math.max(0, majors - 1) : majors;
}
