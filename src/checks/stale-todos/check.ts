import { ageLimit, cutoff, describeAge } from "../../domain/age.js";
import { groupBy } from "../../domain/collections.js";
import { daysBetween, isoDay } from "../../domain/dates.js";
import type { Observation } from "../../domain/finding.js";
import { type Gap, ran } from "../../domain/outcome.js";
import { clip, count, decodeText, foldSpace } from "../../domain/text.js";
import { checkScope, fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { GitError } from "../../repo/git.js";
import { shortHash } from "../../repo/history.js";
import { linesOlderThan } from "../../repo/history/lines.js";
import type { LogCommit } from "../../repo/history/log.js";
import type { Repo } from "../../repo/repo.js";
import { bytesOrNote } from "../../repo/unread.js";
import type { Check } from "../check.js";
import { copySign } from "../shared/copied-code.js";
import { noSubjects, withoutHistory } from "../shared/coverage.js";
import { formSign, isDeliberate, whyNoTask } from "./intent.js";
import { joinedSign } from "./joined-files.js";
import { MARKER, OPENING_WORDS, realTodos, type Todo, todoCandidates } from "./markers.js";

const NO_COMMENTS =
  /\.(?:patch|diff|snap|map|lock|jsonl?|csv|svg|min\.\w+|png|jpe?g|gif|webp|mp[34]|mov|pdf|zip|t?gz|woff2?|wasm)$/i;

interface Candidate extends Todo {
  path: string;
  /** Among the file's candidates with the same text. */
  occurrence: number;
}

export const check: Check = async (context) => {
  const { repo, rule, now } = context;
  const { age, from } = ageLimit(rule, { amount: 180, unit: "day" });
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  const paths = (await repo.files()).filter((path) => !NO_COMMENTS.test(path) && inScope(path));
  if (paths.length === 0) return noSubjects(rule, "source files");

  const gaps: Gap[] = [];
  const files = paths.flatMap((path) => {
    const text = textOf(repo, path, gaps);
    if (!MARKER.test(text) || !inScope(path, text)) return [];
    return [{ path, text, candidates: numbered(path, todoCandidates(path, text)) }];
  });
  const history = await repo.history();
  const notes = [`The age limit is ${describeAge(age)} (${from}).`];
  if (history !== "full") {
    const hasTodos = files.some(
      ({ path, text, candidates }) => realTodos(path, text, candidates).length > 0,
    );
    return hasTodos ? withoutHistory(history, "The age of the TODOs") : ran([], { gaps, notes });
  }

  let old = new Map<Candidate, LogCommit>();
  try {
    old = await linesOlderThan(
      context,
      files.flatMap(({ candidates }) => candidates),
      cutoff(now, age),
      gaps,
      OPENING_WORDS,
    );
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    gaps.push({ message: `The TODOs could not be dated: ${error.message}` });
  }

  const whyCopy = await repo.shared(copySign);
  const whyJoined = joinedSign(files);
  const whyForm = formSign(files.flatMap(({ candidates }) => candidates));
  // Only a file with an old candidate is tokenised.
  const stale = files.flatMap(({ path, text, candidates }) =>
    realTodos(
      path,
      text,
      candidates.filter((todo) => old.has(todo)),
    ).map(([todo, around]) => {
      const commit = old.get(todo) as LogCommit;
      const why =
        whyCopy(path, text) ??
        whyJoined(path) ??
        whyForm(path, todo.text) ??
        whyNoTask(path, todo.text, around, fileKinds(repo));
      return {
        observation: staleTodo(todo, around.quote, commit, now),
        commit,
        why,
        rank: Number(isDeliberate(todo.text)),
      };
    }),
  );
  // A report shows the first few, so forgotten tasks come first, and the oldest of those.
  stale.sort(
    (a, b) => a.rank - b.rank || a.commit.authored.getTime() - b.commit.authored.getTime(),
  );
  const doubtful = stale.flatMap(({ observation: { path, line, message, subject }, why }) =>
    why ? [{ path, line, message, why, covers: [{ path, subject }] }] : [],
  );
  const observations = stale.flatMap(({ observation, why }) => (why ? [] : [observation]));
  return ran(observations, { doubtful, gaps, notes });
};

function textOf(repo: Repo, path: string, gaps: Gap[]): string {
  const bytes = repo.kindOf(path) === "file" ? bytesOrNote(repo, path, gaps) : undefined;
  if (!bytes || decodeText(bytes.subarray(0, 512)).includes("\0")) return "";
  // Lines end as git counts them, at a line feed alone.
  return decodeText(bytes).replaceAll("\r", "");
}

// They are numbered before any is rejected, so that a fingerprint does not depend on the tokeniser.
function numbered(path: string, todos: readonly Todo[]): Candidate[] {
  return [...groupBy(todos, ({ text }) => foldSpace(text)).values()]
    .flatMap((alike) => alike.map((todo, occurrence) => ({ ...todo, path, occurrence })))
    .sort((a, b) => a.line - b.line);
}

function staleTodo(
  { path, line, text, occurrence }: Candidate,
  quote: string,
  commit: LogCommit,
  now: Date,
): Observation {
  return {
    subject: `${foldSpace(text)} ${occurrence}`,
    path,
    line,
    severity: "info",
    quote,
    // It may have come from another file, or been reworded, so git gives only a lower bound.
    message: `"${clip(quote, 100)}" has stood for at least ${count(daysBetween(commit.authored, now), "day")}.`,
    evidence: `It was already there on ${isoDay(commit.authored)}, in commit ${shortHash(commit.hash)}.`,
    remedy: "Do it, move it to the issue tracker, or delete it.",
  };
}
