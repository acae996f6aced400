import { InputError } from "../../domain/errors.js";
import { type Observation, placeOf } from "../../domain/finding.js";
import type { Constraint } from "../../domain/harness.js";
import { ran } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { clip, count, listSome } from "../../domain/text.js";
import type { Reflection } from "../../harness/reflections.js";
import type { Check } from "../check.js";
import { noSubjects } from "../shared/coverage.js";
import { keywords, plainWords, shareHeld, sharedStems } from "../shared/wording.js";
import { reflectionsFor } from "../shared/reflection-entries.js";
import { findRecurrences, type Surprise } from "./recurrence.js";

const MOST_ECHOES = 10;
const MOST_QUOTES = 5;
const COVERED = 1 / 3;
const A_TOOL_CAN_TELL =
  /\b(?:lint|format|test|build|compil|type|migrat|lock ?file|version|secret|link|syntax|schema|ci\b)/i;

export const check: Check = async (context) => {
  const { rule, harness } = context;
  const reflections = await reflectionsFor(context);
  if (!reflections) return noSubjects(rule, "reflection log");
  const { entries, gaps } = reflections;

  const least = leastEntries(rule);
  const { groups, echoes } = findRecurrences(entries);
  const observations: Observation[] = [];
  const covered: string[] = [];
  for (const group of groups.filter(({ length }) => length >= least)) {
    const cover = coverOf(group, harness?.constraints ?? []);
    const places = listSome(group.map(({ entry }) => placeOf(entry)));
    if (cover) covered.push(`${places} record the same surprise, which ${cover} seems to cover.`);
    else observations.push(regression(group));
  }
  const leads = [...covered];
  for (const { earlier, later } of echoes.slice(0, MOST_ECHOES)) {
    const words = sharedStems(earlier.words, later.words).map(
      (stem) => later.words.get(stem) ?? stem,
    );
    leads.push(
      `The surprises at ${placeOf(earlier.entry)} and ${placeOf(later.entry)} share the words ${listSome(words, 12)}.`,
    );
  }
  if (entries.length > 1) {
    gaps.push({ message: "Whether one surprise recurs in different words.", needsJudgement: true });
  }
  const note = `Read ${count(entries.length, "reflection")}; a pattern is ${least} or more with the same surprise.`;
  return ran(observations, { gaps, leads, notes: [note, ...covered.slice(0, MOST_ECHOES)] });
};

function leastEntries({ name, threshold, whatItChecks }: Rule): number {
  if (threshold === undefined) {
    return Math.max(
      2,
      Number(/\b(\d{1,3})(?:\+| or more) (?:entries|reflections)/.exec(whatItChecks)?.[1] ?? 2),
    );
  }
  const least = Number(
    /^(\d+)\+?(?: (?:or more|entries|reflections|times)\b|$)/.exec(threshold)?.[1],
  );
  if (least >= 2) return least;
  throw new InputError(
    `Rule "${name}" has a Threshold, "${threshold}", that is no number of entries above 1.`,
    "Write it like 3 entries.",
  );
}

/** What already answers a recurring surprise, if anything does. */
function coverOf(group: [Surprise, ...Surprise[]], constraints: Constraint[]): string | undefined {
  const [first, ...rest] = group;
  const common = new Map(
    [...first.words].filter(([stem]) => rest.some(({ words }) => words.has(stem))),
  );
  const answers = plainWords(
    group
      .map(({ entry }) => `${entry.fields.constraint ?? ""} ${entry.fields.promoted ?? ""}`)
      .join(" "),
  );
  const constraint = constraints.find(({ name, rule }) => {
    const words = keywords(`${name} ${rule}`);
    const isAbout = shareHeld(common, words) >= COVERED || shareHeld(keywords(name), common) >= 0.5;
    return (
      (isAbout && sharedStems(common, words).length > 1) ||
      ` ${answers} `.includes(` ${plainWords(name)} `)
    );
  });
  return constraint && `the constraint "${constraint.name}"`;
}

function regression(group: [Surprise, ...Surprise[]]): Observation {
  const [{ entry: first }] = group;
  const entries = group.map(({ entry }) => entry);
  const quotes = entries
    .slice(0, MOST_QUOTES)
    .map((entry) => `${entry.date} (${placeOf(entry)}): "${clip(entry.surprise, 200)}"`);
  return {
    subject: `${first.date} ${plainWords(first.surprise)}`,
    path: first.path,
    line: first.surpriseLine,
    message: `The same surprise is in ${entries.length} reflections (${listSome(entries.map(({ date }) => date))}), and no constraint covers it: "${clip(first.surprise, 120)}"`,
    evidence: quotes.join("\n"),
    remedy: `Add a constraint to HARNESS.md. Draft: ${draftConstraint(entries, first.surprise)}`,
  };
}

function draftConstraint(entries: Reflection[], surprise: string): string {
  const proposed = ["constraint", "proposal", "improvement"]
    .flatMap((field) => entries.map(({ fields }) => fields[field] ?? "").reverse())
    .find((text) => text.includes(" ") && !/^(?:none|n\/a|no |nothing)/i.test(text));
  const rule = clip(proposed ?? `No change may let this happen again: ${surprise}`, 300);
  const enforcement = A_TOOL_CAN_TELL.test(surprise) ? "deterministic" : "agent";
  const scope = /\b(?:secret|format|lint|syntax|commit)/i.test(surprise) ? "commit" : "pr";
  return `Rule: "${rule}"; Enforcement: ${enforcement}; Scope: ${scope}.`;
}
