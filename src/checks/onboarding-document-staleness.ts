import type { Observation } from "../domain/finding.js";
import { pathMatcher, ruleScope } from "../domain/globs.js";
import { type Outcome, ran } from "../domain/outcome.js";
import { describeCommit } from "../repo/history.js";
import { editsSince, readEdits } from "../repo/history/edits.js";
import { everTracked } from "../repo/history/paths.js";
import type { Check, CheckContext } from "./check.js";
import { noSubjects, withoutHistory } from "./shared/coverage.js";
import { gracePeriod, namedPaths } from "./shared/rule-text.js";

const SOURCES = ["HARNESS.md", "AGENTS.md", "REFLECTION_LOG.md"];

export const check: Check = async (context) => {
  const { repo, rule, harness, now } = context;
  const named = namedPaths(repo, rule).flatMap(({ path, isFolder }) => (isFolder ? [] : [path]));
  const usual =
    named.find((path) => /onboard/i.test(path)) ?? (named.length > 1 ? named[0] : undefined);
  const document = usual && !SOURCES.includes(usual) ? usual : "ONBOARDING.md";
  const documents = (await repo.files())
    .filter(ruleScope(rule))
    .filter((path) => rule.paths.length > 0 || path === document);
  if (documents.length === 0) return absent(context, document);

  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, `The age of ${documents.join(", ")}`);

  const others = named.filter((path) => path !== document);
  const isExcluded = pathMatcher(rule.exclude);
  const sources = (others.length > 0 ? others : SOURCES)
    .map((path) => (path === "HARNESS.md" ? (harness?.path ?? path) : path))
    .flatMap((path) => (isExcluded(path) ? [] : (repo.realPath(path) ?? [])));
  if (sources.length === 0) return noSubjects(rule, `files that ${document} is written from`);

  const edits = await readEdits(context, [...documents, ...sources]);
  const grace = gracePeriod(rule, now);
  const observations = documents.flatMap((path): Observation[] => {
    const newer = sources.filter((source) =>
      editsSince(edits, source, path).some(({ date }) => grace.isOver(date)),
    );
    if (newer.length === 0) return [];
    const changes = newer.map((source) => `${source} on ${describeCommit(edits.of(source)[0])}`);
    return [
      {
        subject: "older-than-sources",
        path,
        line: 1,
        message: `${path} is older than the last change to ${newer.join(", ")}.`,
        evidence: `It last changed on ${describeCommit(edits.of(path)[0])}; ${changes.join("; ")}.`,
        remedy: `Bring ${path} up to date with those changes, and commit it.`,
      },
    ];
  });
  const note = `Compared ${documents.join(", ")} with ${sources.join(", ")}.`;
  return ran(observations, { notes: [note, ...grace.notes] });
};

async function absent(context: CheckContext, path: string): Promise<Outcome> {
  const { repo, rule } = context;
  if (rule.paths.length > 0 || repo.kindOf(path))
    return noSubjects(rule, "onboarding document in scope");
  if (!(await everTracked(context, [path]))) return noSubjects(rule, path);
  return ran([
    {
      subject: "deleted",
      path,
      message: `${path} is gone, though the rule still watches it.`,
      evidence: "Git history has the file; the working tree does not.",
      remedy: "Restore it, name its new place in the rule, or remove the rule.",
    },
  ]);
}
