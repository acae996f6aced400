import { posix } from "node:path";
import type { Observation } from "../domain/finding.js";
import { isWithin, ruleScope } from "../domain/globs.js";
import { type Gap, ran } from "../domain/outcome.js";
import { count } from "../domain/text.js";
import { describeCommit } from "../repo/history.js";
import { editsSince, readEdits } from "../repo/history/edits.js";
import type { Check } from "./check.js";
import { noSubjects, readOrNote, withoutHistory } from "./shared/coverage.js";
import { gracePeriod, namedFolders } from "./shared/rule-text.js";
import { codeAfterReview } from "./shared/review-branch.js";

interface ObjectionRecord {
  path: string;
  reviews: "spec" | "code";
  spec: string | undefined;
}

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const named = namedFolders(repo, rule);
  const specFolder = named.find((path) => !/objection/i.test(path)) ?? "docs/superpowers/specs";
  const folder =
    named.find((path) => /objection/i.test(path)) ?? posix.join(specFolder, "../objections");
  const pages = (await repo.files()).filter((path) => /(?<!\/readme)\.md$/i.test(path));
  const specs = pages.filter((path) => isWithin(path, specFolder));
  const gaps: Gap[] = [];
  const records = pages
    .filter((path) => isWithin(path, folder))
    .filter(ruleScope(rule))
    .map((path) => toRecord(path, readOrNote(repo, path, gaps) ?? "", specs, pages));
  if (records.length === 0) return noSubjects(rule, `objection records in ${folder}/`);

  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, "The age of objection records");

  const edits = await readEdits(
    context,
    records.flatMap(({ path, spec }) => [path, spec ?? path]),
  );
  const grace = gracePeriod(rule, now);
  const observations: Observation[] = [];
  for (const { path, reviews, spec } of records) {
    const landed = edits.of(path).at(-1);
    if (!landed || edits.isUncommitted(path)) continue;
    const later =
      reviews === "code"
        ? await codeAfterReview(context, path, landed)
        : spec && editsSince(edits, spec, path);
    const reviewed = reviews === "code" ? "The code on its branch" : spec;
    if (!later) {
      const cause = reviews === "code" ? "git keeps no branch for it" : "its spec was not found";
      gaps.push({ path, message: `${posix.basename(path)} could not be compared: ${cause}.` });
    } else if (later.some(({ date }) => grace.isOver(date))) {
      observations.push({
        subject: `older-than-${reviews}`,
        path,
        line: 1,
        message: `${reviewed} changed after this objection record was written.`,
        evidence: `${count(later.length, "later commit")}, the last on ${describeCommit(later[0])}.`,
        remedy: `Review the ${reviews} again, and commit the updated record.`,
      });
    }
  }
  const note = `Read ${count(records.length, "record")} in ${folder}/, with specs in ${specFolder}/.`;
  return ran(observations, { gaps, notes: [note, ...grace.notes] });
};

/** Front matter says what a record reviews; failing that, its name does. */
function toRecord(path: string, text: string, specs: string[], pages: string[]): ObjectionRecord {
  const stated = (key: string): string | undefined =>
    new RegExp(`^${key}: *["']?([^\\s"']+)`, "m").exec(text.slice(0, 2000))?.[1];
  const mode = stated("mode") ?? (path.endsWith("-code.md") ? "code" : "spec");
  const spec =
    pages.find((page) => page === stated("spec")) ??
    specs.findLast((page) => slugOf(page) === slugOf(stated("spec") ?? path)) ??
    specs.findLast((page) => slugOf(page) === slugOf(path));
  return { path, reviews: mode === "code" ? "code" : "spec", spec };
}

function slugOf(path: string): string {
  return posix.basename(path, ".md").replace(/^\d{4}-\d\d-\d\d-/, "");
}
