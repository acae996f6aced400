import { type Age, ageLimit, cutoff, describeAge } from "../domain/age.js";
import { daysBetween, isoDay } from "../domain/dates.js";
import type { Observation } from "../domain/finding.js";
import type { Harness } from "../domain/harness.js";
import { type Outcome, ran } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import { count, listSome } from "../domain/text.js";
import type { Check, CheckContext } from "./check.js";
import { noSubjects } from "./shared/coverage.js";
import { listSnapshots, type Snapshot } from "./shared/snapshots.js";

const STOCK_AGE: Age = { amount: 30, unit: "day" };
const DAYS_BY_CADENCE = new Map(Object.entries({ weekly: 10, fortnightly: 21, monthly: 30 }));

export const check: Check = (context) => Promise.resolve(context).then(staleness);

function staleness({ repo, rule, harness, now }: CheckContext): Outcome {
  const { folder, snapshots } = listSnapshots(repo, rule);
  const isUndeclared = harness === undefined && rule.line === 0;
  if (snapshots.length === 0 && (isUndeclared || rule.paths.length > 0)) {
    return noSubjects(rule, "dated snapshots");
  }

  const { age, from } = limitFor(rule, harness);
  const notes = [`Snapshots in ${folder}/ are stale at ${describeAge(age)} (${from}).`];
  // East of Greenwich, today's snapshot can carry tomorrow's date.
  const isFuture = ({ date }: Snapshot): boolean => daysBetween(now, date) > 1;
  const future = snapshots.filter(isFuture).map(({ path }) => path);
  if (future.length > 0) notes.push(`Ignored as dated in the future: ${listSome(future)}.`);

  const newest = snapshots.findLast((snapshot) => !isFuture(snapshot));
  if (newest && newest.date > cutoff(now, age)) return ran([], { notes });
  const observation: Observation = {
    subject: "no-recent-snapshot",
    path: folder,
    message: newest
      ? `The newest snapshot, from ${isoDay(newest.date)}, is ${count(daysBetween(newest.date, now), "day")} old; it must be under ${describeAge(age)} old.`
      : "There is no health snapshot.",
    evidence: newest?.path ?? `No file in ${folder}/ has a past date in its name.`,
    remedy: "Run `harness-gc snapshot`, and commit the file that it writes.",
  };
  return ran([observation], { notes });
}

/** Every copy of the template says 30 days, so that figure alone gives way to a declared cadence. */
export function limitFor(rule: Rule, harness: Harness | undefined): { age: Age; from: string } {
  const limit = ageLimit(rule, STOCK_AGE);
  const declared = harness?.snapshotCadence?.value;
  const isStock = rule.threshold === undefined && describeAge(limit.age) === describeAge(STOCK_AGE);
  if (!isStock || declared === undefined) return limit;
  const cadence = /[a-z-]+/.exec(declared.toLowerCase())?.[0] ?? "";
  const amount = DAYS_BY_CADENCE.get(cadence);
  if (amount) return { age: { amount, unit: "day" }, from: `the ${cadence} snapshot cadence` };
  const known = [...DAYS_BY_CADENCE.keys()].join(", ");
  return { ...limit, from: `${limit.from}; the cadence "${declared}" is not one of ${known}` };
}
