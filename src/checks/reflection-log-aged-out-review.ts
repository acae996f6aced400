import { ageLimit, cutoff, describeAge } from "../domain/age.js";
import { daysBetween } from "../domain/dates.js";
import { type Observation, placeOf } from "../domain/finding.js";
import type { Harness } from "../domain/harness.js";
import { ran } from "../domain/outcome.js";
import { clip, count, listSome } from "../domain/text.js";
import { isArchived, type Reflection } from "../harness/reflections.js";
import type { Check } from "./check.js";
import { noSubjects, readOrNote } from "./shared/coverage.js";
import { type Passage, passagesOf } from "./convention-file-sync/guidance.js";
import { keywords, plainWords, shareHeld } from "./shared/wording.js";
import { reflectionsFor } from "./shared/reflection-entries.js";
import { findRecurrences } from "./reflection-driven-regression-detection/recurrence.js";

const OVERLAP = 0.5;

export const check: Check = async (context) => {
  const { repo, rule, harness, now } = context;
  const reflections = await reflectionsFor(context);
  if (!reflections) return noSubjects(rule, "reflection log");
  const { entries, gaps } = reflections;

  const { age, from } = ageLimit(rule, { amount: 180, unit: "day" });
  const aged = entries.filter(
    (entry) => !entry.promoted && !isArchived(entry) && new Date(entry.date) < cutoff(now, age),
  );
  const groups = findRecurrences(entries).groups;
  const repeats = new Map(
    groups.flatMap((group) => group.map(({ entry }) => [entry, group.length - 1] as const)),
  );
  const curated = ["AGENTS.md", harness?.path ?? "HARNESS.md"].flatMap((path) =>
    passagesOf(path, readOrNote(repo, path, gaps) ?? ""),
  );

  const observations = aged.map((entry): Observation => {
    const { path, line, date, title, surprise } = entry;
    const others = repeats.get(entry) ?? 0;
    const recurrence =
      others > 0
        ? `Its surprise recurs in ${count(others, "other entry", "other entries")}.`
        : "No other entry words the same surprise.";
    return {
      subject: `${date} ${plainWords(`${title} ${surprise}`.trim() || entry.text)}`,
      path,
      line,
      severity: "info",
      message: `The reflection of ${date}${title && `, "${clip(title, 80)}",`} is ${count(daysBetween(new Date(date), now), "day")} old and not marked as promoted.`,
      evidence: `${recurrence} ${declaredAs(entry, harness) ?? overlap(entry, curated)}`,
      remedy: "Decide what becomes of it, and record that in a Promoted line.",
    };
  });
  if (aged.length > 0) {
    gaps.push({
      message: "Whether these lessons recur, or are already written down, in other words.",
      needsJudgement: true,
    });
  }
  const note = `The age limit for a reflection is ${describeAge(age)} (${from}).`;
  return ran(observations, { gaps, notes: [note] });
};

/** Where HARNESS.md declares the constraint that a reflection proposed, if it does. */
function declaredAs({ fields }: Reflection, harness: Harness | undefined): string | undefined {
  const proposed = ` ${plainWords(fields.constraint ?? "")} `;
  const declared = harness?.constraints.find(({ name, rule }) =>
    [name, rule].map(plainWords).some((words) => words && proposed.includes(` ${words} `)),
  );
  return declared && `Its constraint is declared at ${harness?.path}:${declared.line}.`;
}

function overlap({ surprise, fields }: Reflection, curated: Passage[]): string {
  const lessons = [surprise, fields.proposal ?? "", fields.constraint ?? ""]
    .map(keywords)
    .filter(({ size }) => size > 2);
  const places = curated
    .filter((passage) => lessons.some((lesson) => shareHeld(lesson, passage.keywords) >= OVERLAP))
    .map(placeOf);
  return places.length > 0
    ? `Much of its wording is at ${listSome(places, 3)}.`
    : "Neither AGENTS.md nor HARNESS.md has its wording.";
}
