import { posix } from "node:path";
import { ageLimit, cutoff, describeAge } from "../domain/age.js";
import { isoDay } from "../domain/dates.js";
import type { Observation } from "../domain/finding.js";
import { isWithin } from "../domain/globs.js";
import { type Outcome, ran } from "../domain/outcome.js";
import type { Check, CheckContext } from "./check.js";
import { noSubjects } from "./shared/coverage.js";
import { listSnapshots } from "./shared/snapshots.js";

export const check: Check = (context) => Promise.resolve(context).then(overdueForArchive);

function overdueForArchive({ repo, rule, now }: CheckContext): Outcome {
  const { folder, archive, hasPlace, snapshots } = listSnapshots(repo, rule);
  const { age, from } = ageLimit(rule, { amount: 6, unit: "month" });
  // A folder that the fix has just emptied is clean, not beside the point.
  if (snapshots.length === 0 && !hasPlace) return noSubjects(rule, "dated snapshots");

  const old = snapshots.filter(({ date }) => date < cutoff(now, age));
  const observations = old.map(({ path, date }): Observation => {
    const to = posix.join(archive, isWithin(path, folder) ? posix.relative(folder, path) : path);
    const isTaken = repo.kindOf(to) !== undefined;
    return {
      subject: "not-archived",
      path,
      severity: "info",
      message: `This snapshot is over ${describeAge(age)} old and belongs in ${archive}/.`,
      evidence: `Its name dates it ${isoDay(date)}.`,
      remedy: isTaken ? `${to} already exists: compare the two and keep one.` : `Move it to ${to}.`,
      ...(isTaken ? {} : { fix: [{ kind: "move", path, to }] }),
    };
  });
  const note = `Snapshots in ${folder}/ go to ${archive}/ after ${describeAge(age)} (${from}).`;
  return ran(observations, { notes: [note] });
}
