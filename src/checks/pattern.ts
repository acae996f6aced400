import { ageLimit, cutoff, describeAge } from "../domain/age.js";
import { type Observation, SECRET_KIND } from "../domain/finding.js";
import { type Gap, ran } from "../domain/outcome.js";
import { clip, count, foldSpace } from "../domain/text.js";
import { checkScope, NOT_MAINTAINED } from "../repo/file-kinds.js";
import type { Check } from "./check.js";
import { noSubjects, withoutHistory } from "./shared/coverage.js";
import { expressionOf, searchWithinTime } from "./shared/expression.js";
import { eachFileText, isCollectorsFile, numbered } from "./shared/text-files.js";

const MAX_MATCHES = 10_000;

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const pattern = expressionOf(rule, "Pattern", rule.pattern);
  const age =
    rule.threshold === undefined ? undefined : ageLimit(rule, { amount: 0, unit: "day" }).age;
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  const paths = (await repo.files()).filter(
    (path) => inScope(path) && !isCollectorsFile(path, context),
  );

  const gaps: Gap[] = [];
  const matches: { path: string; line: number; text: string }[] = [];
  let read = 0;
  const runaway = await searchWithinTime(
    eachFileText(context, paths, gaps),
    rule,
    ({ path, text }) => {
      read++;
      if (matches.length > MAX_MATCHES) return;
      const lines = text.replace(/\n$/, "").split("\n");
      const found = lines.flatMap((line, at) =>
        pattern.test(line) ? { path, line: at + 1, text: line } : [],
      );
      if (found.length > 0 && inScope(path, text)) matches.push(...found.slice(0, MAX_MATCHES + 1));
    },
  );
  if (runaway) return runaway;
  if (read + gaps.length === 0) return noSubjects(rule, "text files");
  if (matches.length > MAX_MATCHES)
    gaps.push({ message: `Matches after the first ${MAX_MATCHES} were cut.` });

  let lines = numbered(matches.slice(0, MAX_MATCHES), ({ text }) => foldSpace(text));
  const note = `Read ${count(read, "file")}, with ${count(lines.length, "matching line")}.`;
  if (age && lines.length > 0) {
    const history = await repo.history();
    if (history !== "full")
      return withoutHistory(history, `The age of ${count(lines.length, "line")}`);
    const { linesOlderThan } = await import("../repo/history/lines.js");
    const old = await linesOlderThan(context, lines, cutoff(now, age));
    lines = lines.filter((line) => old.has(line));
  }
  const isSecret = /secret|credential/i.test(rule.name);
  const standing = age ? `has stood for over ${describeAge(age)}` : "matches the rule's Pattern";
  const observations = lines.map(({ subject, path, line, text }): Observation => ({
    subject,
    path,
    line,
    message: `${isSecret ? "This line" : `"${clip(text.trim(), 120)}"`} ${standing}.`,
    ...(isSecret ? { kind: SECRET_KIND } : { quote: clip(text.trim(), 500) }),
    remedy: rule.remedy ?? "Change or remove the line.",
  }));
  return ran(observations, { gaps, notes: [note] });
};
