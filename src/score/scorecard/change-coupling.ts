import { DAY_MS } from "../../domain/dates.js";
import type { Metric } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { changeCoupling, changesBetween } from "../../graph/changes.js";
import { moduleFinder } from "../../graph/modules.js";
import { MISSING_HISTORY } from "../../repo/history.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Tree } from "../tree.js";
import { measured, notApplicable, notMeasured } from "./metric.js";
import { slidingScore } from "./module-graph.js";
import { modulesOf } from "./modules.js";
import type { Survey } from "./survey.js";

const NAME = { id: "change-coupling", name: "Change coupling" };
const DAYS = 90;
const LEAST_REVISIONS = 5;

/** Modules that change together although neither's manifest depends on the other. */
export async function undeclaredCoupling(tree: Tree, survey: Survey): Promise<Metric> {
  const { repo, now } = survey;
  const { basis, folders, declares } = await modulesOf(tree);
  if (basis === "folders")
    return notApplicable(NAME, "There are no packages with manifests of their own.");
  const from = new Date(now.getTime() - DAYS * DAY_MS);
  const history = await repo.history();
  if (history === "none" || (history === "shallow" && !(await reachesBack(survey, from)))) {
    const { cause, remedy } = MISSING_HISTORY[history];
    return notMeasured(NAME, `It needs ${DAYS} days of commits, and ${cause}.`, remedy);
  }
  const { revisions, pairs } = changeCoupling(
    await changesBetween(survey, from, now),
    moduleFinder(folders),
  );
  const active = [...revisions.values()].filter((commits) => commits >= LEAST_REVISIONS).length;
  if (active < 2) {
    return notApplicable(
      NAME,
      `Fewer than two packages had ${LEAST_REVISIONS} commits in ${DAYS} days.`,
    );
  }
  const hidden = pairs.filter(
    ({ pair: [a, b] }) => !declares.get(a)?.has(b) && !declares.get(b)?.has(a),
  );
  return measured(NAME, {
    score: slidingScore(hidden.length, 1, 5, 6),
    summary: `${count(hidden.length, "pair")} among ${active} active packages changed together in ${DAYS} days with no declared dependency.`,
    evidence: hidden.map(({ pair: [a, b], shared, percent }) => ({
      path: a,
      message: `Changed with ${b} in ${shared} commits, ${percent}% of theirs.`,
    })),
    nextStep: `Move what ${hidden[0]?.pair.join(" and ")} share into one package, or declare the dependency.`,
  });
}

/** Whether every commit at which a shallow clone is cut off is older than `date`. */
async function reachesBack(survey: Survey, date: Date): Promise<boolean> {
  const { commits } = await readLog(survey);
  return commits.every((commit) => commit.parents.length > 0 || commit.date <= date);
}
