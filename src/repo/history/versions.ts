import { groupBy, memoize, unique } from "../../domain/collections.js";
import { NotFetched } from "../git.js";
import { eachFile } from "./contents.js";
import { type HistoryContext, UNCOMMITTED } from "./context.js";
import type { Change, LogCommit } from "./log.js";
import { readLog } from "./read-log.js";
import { renamesIn } from "./renames.js";

/**
 * The changes to each file, newest first and through its moves, back to when it first appeared. Each has
 * the path of its time. Pick `commit.isMainline` to count a merged branch once, or `!commit.isMerge` to count its commits.
 */
export async function versionsOf(
  context: HistoryContext,
  paths: readonly string[],
): Promise<Map<string, Change[]>> {
  const log = await readLog(context);
  const [head] = log.commits;
  const versions = new Map(paths.map((path): [string, Change[]] => [path, []]));
  /** Adds a file's changes under one name, and gives the commit at which it got that name. */
  const extend = (list: Change[], path: string, newer: LogCommit | undefined): string => {
    const changes = log.changesTo(path).filter(({ commit }) => commit.rank > (newer?.rank ?? -1));
    const added = changes.find(
      ({ commit, status }) =>
        status === "added" &&
        (commit.isMainline || (newer?.isMainline === false && commit.landed === newer.landed)),
    )?.commit;
    for (const change of changes) {
      const isInLife = change.commit.landed.rank <= (added?.rank ?? Infinity);
      if (isInLife && change.status !== "deleted") list.push(change);
    }
    return added?.hash ?? "";
  };
  let trails = [...(head ? versions : [])].map(([path, list]) => {
    const isCommitted = log.existed(path, head as LogCommit);
    return { list, path, named: isCommitted ? extend(list, path, undefined) : UNCOMMITTED };
  });
  while (trails.length > 0) {
    const { byCommit } = await renamesIn(context, unique(trails.map(({ named }) => named)));
    const sources = memoize(
      (hash: string) => new Map(byCommit.get(hash)?.map(({ from, to }) => [to, from])),
    );
    trails = trails.flatMap(({ list, path, named }) => {
      const from = sources(named).get(path);
      if (from !== undefined)
        return { list, path: from, named: extend(list, from, log.commit(named)) };
      // A merge shows no move if its branch also made the file, or changed most of it.
      const inBranch = log
        .changesTo(path)
        .find(
          ({ commit, status }) =>
            status === "added" && !commit.isMainline && commit.landed.hash === named,
        );
      return inBranch ? { list, path, named: inBranch.commit.hash } : [];
    });
  }
  for (const list of versions.values()) list.sort((a, b) => a.commit.rank - b.commit.rank);
  return versions;
}

/** `commit:path`, as `eachFile` and `textsAt` take it. */
export function versionName({ commit, path }: Change): string {
  return `${commit.hash}:${path}`;
}

export function lacking(name: string): NotFetched {
  return new NotFetched(`This clone lacks ${name}. Clone without \`--filter\`.`);
}

/** Something that is true of a file now. */
export interface Question<T> {
  /** Newest first. */
  versions: readonly Change[];
  /** Gets undefined for a version that was deleted, or is too large to read. */
  holds: (contents: T | undefined) => boolean;
  /** Set to a version that was needed and that the clone lacks. The question then has no answer. */
  lacks?: string;
}

/** Whether each question holds of its `version`. Each version is read and parsed once. */
export async function askOf<T>(
  context: HistoryContext,
  asked: readonly { question: Question<T>; version: Change }[],
  parse: (bytes: Buffer, path: string) => T,
): Promise<Set<Question<T>>> {
  const unread = groupBy(asked, ({ version }) => versionName(version));
  const holding = new Set<Question<T>>();
  const answer = (bytes: Buffer | undefined, name: string): void => {
    const contents = bytes && parse(bytes, name.slice(name.indexOf(":") + 1));
    for (const { question } of unread.get(name) ?? [])
      if (question.holds(contents)) holding.add(question);
    unread.delete(name);
  };
  await eachFile(context, [...unread.keys()], answer);
  for (const [name, group] of unread) {
    if (group[0]?.version.status === "deleted") answer(undefined, name);
    else for (const { question } of group) question.lacks = name;
  }
  return holding;
}

/**
 * The version since which each question has held, found by bisection: on the main line, and then within
 * the merged branch. One that holds of no version is left out.
 */
export async function heldSince<T>(
  context: HistoryContext,
  questions: readonly Question<T>[],
  parse: (bytes: Buffer, path: string) => T,
): Promise<Map<Question<T>, Change>> {
  const since = new Map<Question<T>, Change>();
  const bisect = async (pick: (question: Question<T>) => Change[]): Promise<void> => {
    let open = questions.map((question) => ({ question, left: pick(question) }));
    while (
      (open = open.filter(({ question, left }) => left.length > 0 && !question.lacks)).length > 0
    ) {
      const asked = open.map((one) => ({
        ...one,
        version: one.left[one.left.length >> 1] as Change,
      }));
      const holding = await askOf(context, asked, parse);
      open = asked.map(({ question, left, version }) => {
        if (!holding.has(question)) return { question, left: left.slice(0, left.length >> 1) };
        since.set(question, version);
        return { question, left: left.slice((left.length >> 1) + 1) };
      });
    }
  };
  await bisect(({ versions }) => versions.filter(({ commit }) => commit.isMainline));
  await bisect((question) => {
    const merge = (since.get(question) ?? question.versions[0])?.commit.landed;
    const isInBranch = ({ commit }: Change): boolean =>
      !commit.isMainline && commit.landed === merge;
    return question.versions.filter(isInBranch);
  });
  return new Map([...since].filter(([{ lacks }]) => !lacks));
}
