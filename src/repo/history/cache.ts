import { unique } from "../../domain/collections.js";
import { readCache, writeCache } from "../../state/cache.js";
import type { HistoryContext } from "./context.js";

/** How many answers that this run did not ask for are kept, for other branches and rules. */
const SPARE_ANSWERS = 1000;

interface Table {
  /** Least recently used first. */
  answers: Map<string, unknown>;
  asked: Set<string>;
}

const openTables = (): Map<string, Table> => new Map();

/**
 * The answer to each of `questions`, from an earlier run or else from `compute`. A question names
 * commits or blobs, so that its answer never changes, and `key` holds whatever else it depends on.
 * One that `compute` leaves out is asked again next time.
 */
export async function remembered<T>(
  { repo, stateFolder }: HistoryContext,
  { name, key = "" }: { name: string; key?: string },
  questions: readonly string[],
  compute: (unanswered: string[]) => Promise<Iterable<readonly [string, T]>>,
): Promise<ReadonlyMap<string, T>> {
  if (questions.length === 0) return new Map();
  const [file, fullKey] = [`history-${name}`, `${key} ${(await repo.tip()).replacements}`];
  const tables = repo.shared(openTables);
  const table = tables.get(file + fullKey) ?? {
    answers: new Map(stateFolder ? readCache<[string, T][]>(stateFolder, file, fullKey) : []),
    asked: new Set<string>(),
  };
  tables.set(file + fullKey, table);
  const { answers, asked } = table;
  for (const question of questions) asked.add(question);
  const unanswered = unique(questions).filter((question) => !answers.has(question));
  if (unanswered.length > 0) {
    for (const [question, answer] of await compute(unanswered)) answers.set(question, answer);
    const spare = [...answers].filter(([question]) => !asked.has(question)).slice(-SPARE_ANSWERS);
    const used = [...answers].filter(([question]) => asked.has(question));
    if (stateFolder) writeCache(stateFolder, file, fullKey, [...spare, ...used]);
  }
  return answers as Map<string, T>;
}
