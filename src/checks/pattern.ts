import { ageLimit, cutoff, describeAge } from "../domain/age.js";
import { InputError } from "../domain/errors.js";
import { type Observation, SECRET_KIND } from "../domain/finding.js";
import { type Gap, ran } from "../domain/outcome.js";
import { MASK, secretMasker } from "../domain/secrets.js";
import { clip, count, foldSpace } from "../domain/text.js";
import { checkScope, NOT_MAINTAINED } from "../repo/file-kinds.js";
import type { Check } from "./check.js";
import { noSubjects, withoutHistory } from "./shared/coverage.js";
import { expressionsOf, patternReadings, searchWithinTime } from "./shared/expression.js";
import { needsLineBreak } from "./shared/line-breaks.js";
import { eachFileText, isCollectorsFile, numbered } from "./shared/text-files.js";

const MAX_MATCHES = 10_000;

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const patterns = expressionsOf(rule, "Pattern", rule.pattern);
  if (patterns.every(({ source }) => needsLineBreak(source) === "all")) {
    throw new InputError(
      `Rule "${rule.name}" has \\n in its Pattern, which is tried on one line at a time and so never matches.`,
      "Match one line, with $ for its end, or use a command. For a backslash and an n, write \\\\n.",
    );
  }
  const age =
    rule.threshold === undefined ? undefined : ageLimit(rule, { amount: 0, unit: "day" }).age;
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  const paths = (await repo.files()).filter(
    (path) => inScope(path) && !isCollectorsFile(path, context),
  );

  const gaps: Gap[] = [];
  const matches: { path: string; line: number; text: string; shown: string }[] = [];
  const mask = secretMasker(context.env);
  let read = 0;
  const runaway = await searchWithinTime(
    eachFileText(context, paths, gaps),
    rule,
    ({ path, text }) => {
      read++;
      if (matches.length > MAX_MATCHES) return;
      const lines = text.replace(/\n$/, "").split("\n");
      const found = lines.flatMap((line, at) =>
        patterns.some((pattern) => pattern.test(line)) ? { path, line: at + 1, text: line } : [],
      );
      if (found.length === 0 || !inScope(path, text)) return;
      // Masked before it is clipped, and a private key as a whole: a part of a secret does not look like one.
      const whole = text.includes("-----END ") ? mask(text).split("\n") : undefined;
      for (const match of found.slice(0, MAX_MATCHES + 1))
        matches.push({ ...match, shown: (whole?.[match.line - 1] ?? mask(match.text)).trim() });
    },
  );
  if (runaway) return runaway;
  if (read + gaps.length === 0) return noSubjects(rule, "text files");
  if (matches.length > MAX_MATCHES)
    gaps.push({ message: `Matches after the first ${MAX_MATCHES} were cut.` });

  let lines = numbered(matches.slice(0, MAX_MATCHES), ({ text }) => foldSpace(text));
  const notes = [`Read ${count(read, "file")}, with ${count(lines.length, "matching line")}.`];
  for (const { message, isSure } of patternReadings(rule.pattern)) {
    if (isSure || lines.length > 0) notes.push(message);
    else gaps.push({ message });
  }
  if (age && lines.length > 0) {
    const history = await repo.history();
    if (history !== "full")
      return withoutHistory(history, `The age of ${count(lines.length, "line")}`);
    const { linesOlderThan } = await import("../repo/history/lines.js");
    const old = await linesOlderThan(context, lines, cutoff(now, age), gaps);
    lines = lines.filter((line) => old.has(line));
  }
  const isSecret = /secret|credential/i.test(rule.name);
  const standing = age ? `has stood for over ${describeAge(age)}` : "matches the rule's Pattern";
  const observations = lines.map(({ subject, path, line, shown }): Observation => ({
    subject,
    path,
    line,
    message: `${isSecret ? "This line" : `"${clip(shown, 120)}"`} ${standing}.`,
    ...(isSecret || shown.includes(MASK) ? { kind: SECRET_KIND } : { quote: clip(shown, 500) }),
    remedy: rule.remedy ?? "Change or remove the line.",
  }));
  return ran(observations, { gaps, notes });
};
