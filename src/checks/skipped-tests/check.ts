import { ageLimit, cutoff, describeAge } from "../../domain/age.js";
import { daysBetween, isoDay } from "../../domain/dates.js";
import type { Observation } from "../../domain/finding.js";
import { type Doubt, type Gap, ran } from "../../domain/outcome.js";
import { clip, count, foldSpace } from "../../domain/text.js";
import { checkScope, fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { shortHash } from "../../repo/history.js";
import { linesOlderThan } from "../../repo/history/lines.js";
import type { Check } from "../check.js";
import { noSubjects, withoutHistory } from "../shared/coverage.js";
import { eachFileText, numbered } from "../shared/text-files.js";
import { mayHaveSkips, type Skip, skipsIn } from "./skips.js";

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const { age, from } = ageLimit(rule, { amount: 30, unit: "day" });
  const inScope = checkScope(repo, rule, [...NOT_MAINTAINED, "example"]);
  const isTest = (path: string): boolean =>
    rule.paths.length > 0 || fileKinds(repo).isAny(path, ["test"]);
  const paths = (await repo.files()).filter(
    (path) => mayHaveSkips(path) && isTest(path) && inScope(path),
  );
  if (paths.length === 0) return noSubjects(rule, "tests in a language that this check reads");

  const gaps: Gap[] = [];
  const found: Skip[] = [];
  for await (const { path, text } of eachFileText(context, paths, gaps))
    found.push(...skipsIn(path, text).filter(() => inScope(path, text)));
  const total = count(found.length, "unconditional skip");
  const notes = [
    `Read ${count(paths.length, "test file")}. The age limit is ${describeAge(age)} (${from}).`,
  ];
  if (found.length === 0) return ran([], { gaps, notes });
  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, `The age of ${total}`);

  const skips = numbered(found, ({ test, text }) => test ?? foldSpace(text));
  const old = await linesOlderThan(context, skips, cutoff(now, age));
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  for (const skip of skips) {
    const { subject, path, line, text, test, doubt } = skip;
    const commit = old.get(skip);
    if (!commit) continue;
    const what = test ?? `"${clip(/(["'`])(.+?)\1/.exec(text)?.[2] ?? text, 100)}"`;
    const message = `${what} has been skipped for ${count(daysBetween(commit.authored, now), "day")}.`;
    if (doubt) doubtful.push({ path, line, message, why: doubt });
    else {
      const evidence = `The skip was written on ${isoDay(commit.authored)}, in commit ${shortHash(commit.hash)}.`;
      observations.push({
        subject,
        path,
        line,
        message,
        evidence,
        quote: text,
        remedy: "Make the test pass and run it again, or delete it.",
      });
    }
  }
  return ran(observations, { gaps, doubtful, notes });
};
