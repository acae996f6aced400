import { ageLimit, cutoff, describeAge } from "../../domain/age.js";
import { groupBy } from "../../domain/collections.js";
import { daysBetween, isoDay } from "../../domain/dates.js";
import type { Observation } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import { type Gap, ran } from "../../domain/outcome.js";
import { clip, count, decodeText, foldSpace } from "../../domain/text.js";
import { GitError } from "../../repo/git.js";
import { shortHash } from "../../repo/history.js";
import { linesOlderThan } from "../../repo/history/lines.js";
import type { LogCommit } from "../../repo/history/log.js";
import { type Repo, UnreadableFile } from "../../repo/repo.js";
import type { Check } from "../check.js";
import { noSubjects, withoutHistory } from "../shared/coverage.js";
import { findTodos, MARKER, type Todo } from "./markers.js";

const NOT_OURS =
  /(?:^|\/)(?:node_modules|vendor|third[_-]party|dist|\.yarn|testdata|(?:__)?fixtures(?:__)?)\//;
const NO_COMMENTS =
  /\.(?:patch|diff|snap|map|lock|jsonl?|csv|svg|min\.\w+|png|jpe?g|gif|webp|mp[34]|mov|pdf|zip|t?gz|woff2?|wasm)$/i;

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const { age, from } = ageLimit(rule, { amount: 180, unit: "day" });
  const paths = (await repo.files())
    .filter(ruleScope(rule))
    .filter((path) => !NO_COMMENTS.test(path) && (rule.paths.length > 0 || !NOT_OURS.test(path)));
  if (paths.length === 0) return noSubjects(rule, "source files");

  const gaps: Gap[] = [];
  const files = paths
    .map((path) => ({ path, todos: todosIn(repo, path, gaps) }))
    .filter(({ todos }) => todos.length > 0);
  const total = count(files.flatMap(({ todos }) => todos).length, "TODO");
  const history = await repo.history();
  if (history !== "full" && files.length > 0) return withoutHistory(history, `The age of ${total}`);

  const todos = files.flatMap(({ path, todos }) =>
    [...groupBy(todos, ({ text }) => foldSpace(text)).values()]
      .flatMap((alike) => alike.map((todo, occurrence) => ({ ...todo, path, occurrence })))
      .sort((a, b) => a.line - b.line),
  );
  let observations: Observation[] = [];
  try {
    const old = await linesOlderThan(context, todos, cutoff(now, age));
    observations = [...old].map(([todo, commit]) => staleTodo(todo, commit, now));
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    gaps.push({ message: `The TODOs could not be dated: ${error.message}` });
  }
  const note = `Found ${total}; one is stale after ${describeAge(age)} (${from}).`;
  return ran(observations, { gaps, notes: [note] });
};

function todosIn(repo: Repo, path: string, gaps: Gap[]): Todo[] {
  try {
    const bytes = repo.kindOf(path) === "file" ? repo.bytes(path) : undefined;
    if (!bytes || decodeText(bytes.subarray(0, 512)).includes("\0")) return [];
    // Lines end as git counts them, at a line feed alone.
    const text = decodeText(bytes).replaceAll("\r", "");
    return MARKER.test(text) ? findTodos(path, text) : [];
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    gaps.push({ path, message: error.message });
    return [];
  }
}

function staleTodo(
  { path, line, text, occurrence }: Todo & { path: string; occurrence: number },
  commit: LogCommit,
  now: Date,
): Observation {
  return {
    subject: `${foldSpace(text)} ${occurrence}`,
    path,
    line,
    severity: "info",
    quote: text,
    message: `"${clip(text, 100)}" has stood for ${count(daysBetween(commit.authored, now), "day")}.`,
    evidence: `Written on ${isoDay(commit.authored)}, in commit ${shortHash(commit.hash)}.`,
    remedy: "Do it, move it to the issue tracker, or delete it.",
  };
}
