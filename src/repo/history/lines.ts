import { groupBy, memoize } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { decodeText } from "../../domain/text.js";
import { digest } from "../../state/home.js";
import { remembered } from "./cache.js";
import type { HistoryContext } from "./context.js";
import { type LineMatcher, lineMatcher } from "./line-matcher.js";
import type { Change, LogCommit } from "./log.js";
import { askOf, heldSince, lacking, type Question, versionName, versionsOf } from "./versions.js";

/** A line of a file in the working tree. Lines count from 1, and end at a line feed. */
export interface Line {
  path: string;
  line: number;
}

/** The words of a line that must stay for it to be the same line. */
export interface LinePart {
  /** Keeps its answers apart in the cache. */
  name: string;
  of: (line: string) => string;
}

type OldText = (matcher: LineMatcher) => ReadonlySet<number>;

interface LineQuestion<L> extends Question<OldText> {
  place: L;
  id: string;
}

/**
 * Those of `lines` that were written before `date`, each with its commit, in the same order. One old version of
 * each file shows which were there by then, and only those are dated.
 * A file of which the clone lacks a version is added to `gaps`. Without them, that throws a `GitError`.
 */
export async function linesOlderThan<L extends Line>(
  context: HistoryContext,
  lines: readonly L[],
  date: Date,
  gaps?: Gap[],
  part?: LinePart,
): Promise<Map<L, LogCommit>> {
  const questions = await questionsFor(context, lines, part);
  const asked = questions.flatMap((question) => {
    // What was written by then may have been merged or rebased later.
    const landed = question.versions.find(({ commit }) => commit.authored < date)?.commit.landed;
    const version =
      landed &&
      question.versions.find(({ commit }) => commit.isMainline && commit.rank >= landed.rank);
    return version ? { question, version } : [];
  });
  const holding = await askOf(context, asked, oldText);
  const old = asked.map(({ question }) => question).filter((question) => holding.has(question));
  const commits = await commitsOf(context, old);
  noteLacking(questions, gaps);
  return new Map([...commits].filter(([, { authored }]) => authored < date));
}

/** The commit that wrote each line, through moves of its file and changes of white space. One not yet committed is left out. */
export async function dateLines<L extends Line>(
  context: HistoryContext,
  lines: readonly L[],
  gaps?: Gap[],
  part?: LinePart,
): Promise<Map<L, LogCommit>> {
  const questions = await questionsFor(context, lines, part);
  const commits = await commitsOf(context, questions);
  noteLacking(questions, gaps);
  return commits;
}

function noteLacking(questions: readonly LineQuestion<Line>[], gaps: Gap[] | undefined): void {
  const failed = questions.flatMap(({ place, lacks }) =>
    lacks ? [[place.path, lacking(lacks)] as const] : [],
  );
  for (const [path, error] of new Map(failed)) {
    if (!gaps) throw error;
    gaps.push({ path, message: `Lines of ${path} could not be dated. ${error.message}` });
  }
}

async function commitsOf<L>(
  context: HistoryContext,
  questions: readonly LineQuestion<L>[],
): Promise<Map<L, LogCommit>> {
  const byId = new Map(questions.map((question) => [question.id, question]));
  const hashes = await remembered(context, { name: "lines" }, [...byId.keys()], async (ids) => {
    const open = ids.flatMap((id) => byId.get(id) ?? []);
    const since = await heldSince(context, open, oldText);
    return open
      .filter(({ lacks }) => !lacks)
      .map((question) => [question.id, since.get(question)?.commit.hash ?? ""] as const);
  });
  return new Map(
    questions.flatMap(({ place, id, versions }) => {
      const version = versions.find(({ commit }) => commit.hash === hashes.get(id));
      return version ? [[place, version.commit]] : [];
    }),
  );
}

async function questionsFor<L extends Line>(
  context: HistoryContext,
  lines: readonly L[],
  part?: LinePart,
): Promise<LineQuestion<L>[]> {
  if (lines.length === 0) return [];
  const byPath = groupBy(lines, ({ path }) => path);
  const histories = await versionsOf(context, [...byPath.keys()]);
  return [...byPath].flatMap(([path, places]) => {
    const versions = histories.get(path) ?? [];
    const bytes = versions.length > 0 ? context.repo.bytes(path) : undefined;
    if (!bytes) return [];
    const text = decodeText(bytes);
    const file = digest(`${part?.name ?? ""}${versionName(versions[0] as Change)}\n${text}`).slice(
      0,
      24,
    );
    const matcher = lineMatcher(
      text,
      places.map(({ line }) => line),
      part?.of,
    );
    return places.map((place) => {
      const holds = (old: OldText | undefined): boolean => old?.(matcher).has(place.line) ?? false;
      return { place, id: `${file} ${place.line}`, versions, holds };
    });
  });
}

function oldText(bytes: Buffer): OldText {
  const text = decodeText(bytes);
  return memoize((matcher) => matcher(text));
}
