import { ageLimit, cutoff, describeAge } from "../../domain/age.js";
import { unique } from "../../domain/collections.js";
import { daysBetween, isoDay } from "../../domain/dates.js";
import type { Observation } from "../../domain/finding.js";
import { type Doubt, type Gap, ran } from "../../domain/outcome.js";
import { folderOf, foldersAbove, nameOf } from "../../domain/paths.js";
import { clip, count, foldSpace } from "../../domain/text.js";
import { checkScope, fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { shortHash } from "../../repo/history.js";
import { messagesOf } from "../../repo/history/commits.js";
import type { Check } from "../check.js";
import { noSubjects, withoutHistory } from "../shared/coverage.js";
import { isSmallAndNew } from "../shared/project-age.js";
import { eachFileText, numbered } from "../shared/text-files.js";
import { type Origin, originsOf } from "./origins.js";
import { doubtAbout, doubtInCommit, doubtInHistory, reasonOf } from "./reasons.js";
import { mayHaveSkips, type Skip, skipsIn } from "./skips.js";

const FEW = 5;
const HABIT =
  "The project has many of JUnit's bare marks, so they may be how it keeps tests that are run by hand.";

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const { age, from } = ageLimit(rule, { amount: 30, unit: "day" });
  const inScope = checkScope(repo, rule, [...NOT_MAINTAINED, "example"]);
  // Rust keeps tests beside the code.
  const isTest = (path: string): boolean =>
    rule.paths.length > 0 || path.endsWith(".rs") || fileKinds(repo).isAny(path, ["test"]);
  const files = await repo.files();
  const paths = files.filter((path) => mayHaveSkips(path) && isTest(path) && inScope(path));
  if (paths.length === 0) return noSubjects(rule, "tests in a language that this check reads");

  // A folder of tests has a licence of its own when it was copied.
  const copies = new Set(
    files
      .filter((path) => /^(?:licen[cs]e|copying)\b/i.test(nameOf(path)))
      .filter((path) => fileKinds(repo).isAny(path, ["test"]))
      .map(folderOf),
  );
  const isCopied = (path: string): boolean => foldersAbove(path).some((it) => copies.has(it));
  const gaps: Gap[] = [];
  const found: Skip[] = [];
  for await (const { path, text } of eachFileText(context, paths, gaps))
    found.push(...skipsIn(path, text, isCopied(path)).filter(() => inScope(path, text)));
  const total = count(found.length, "unconditional skip");
  const notes = [
    `Read ${count(paths.length, "test file")}. The age limit is ${describeAge(age)} (${from}).`,
  ];
  if (found.length === 0) return ran([], { gaps, notes });
  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, `The age of ${total}`);

  const skips = numbered(found, ({ test, title, text }) => test ?? title ?? foldSpace(text));
  const origins = await originsOf(context, skips, gaps);
  const isNew = await isSmallAndNew(context);
  const isHabit = skips.filter(isBareMark).length > FEW;
  const unexplained = [...origins].filter(
    ([skip, { commit, running }]) =>
      running !== undefined && !hasReason(skip) && commit.authored < cutoff(now, age),
  );
  const messages = await messagesOf(context, unique(unexplained.map(([, it]) => it.commit.hash)));
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  for (const skip of skips) {
    const { subject, path, line, text, test, title, words } = skip;
    const { commit, running } = origins.get(skip) ?? {};
    if (!commit || commit.authored >= cutoff(now, age)) continue;
    const doubt =
      doubtInHistory(words, running, isNew) ??
      sharedDoubt(skip, origins) ??
      (hasReason(skip) ? undefined : doubtInCommit(messages.get(commit.hash) ?? "")) ??
      (isHabit && isBareMark(skip) ? HABIT : undefined);
    const what =
      test ??
      (title ? `"${clip(title, 100)}"` : text.startsWith("pytestmark") ? "This file" : "This test");
    const message = `${what} has been skipped for ${count(daysBetween(commit.authored, now), "day")}.`;
    if (doubt) doubtful.push({ path, line, message, why: doubt });
    else {
      const evidence = `${running === undefined ? "The skip was written" : "It was switched off"} on ${isoDay(commit.authored)}, in commit ${shortHash(commit.hash)}.`;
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

function hasReason({ words }: Skip): boolean {
  return /\w/.test(reasonOf(words));
}

function isBareMark({ text }: Skip): boolean {
  return /@(?:Disabled|Ignore)$/.test(text);
}

/** Whoever switches off several tests of a file at once often gives the reason at one of them. */
function sharedDoubt(skip: Skip, origins: ReadonlyMap<Skip, Origin>): string | undefined {
  const own = origins.get(skip);
  if (hasReason(skip) || own?.running === undefined) return undefined;
  for (const [other, { commit }] of origins) {
    const isTogether = other.path === skip.path && commit === own.commit;
    if (isTogether && hasReason(other) && doubtAbout(other.words, "ran"))
      return `It was skipped together with the test at line ${other.line}, which gives a reason.`;
  }
  return undefined;
}
