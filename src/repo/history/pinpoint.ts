import { groupBy, unique } from "../../domain/collections.js";
import { remembered } from "./cache.js";
import { eachFile } from "./contents.js";
import { type HistoryContext, UNCOMMITTED } from "./context.js";
import { cacheOf, type Loss, lossesOver, type Search } from "./losses.js";
import { readLog } from "./read-log.js";
import { heldSince, lacking, type Question } from "./versions.js";

/**
 * Narrows each loss to the very commit, in the same order. One that `mayMove` is followed to
 * the file that lost it last, where it went to another before it went for good.
 */
export async function pinpoint<T>(
  context: HistoryContext,
  search: Search<T>,
  losses: readonly Loss<T>[],
  mayMove: (loss: Loss<T>) => boolean = () => true,
): Promise<Loss<T>[]> {
  const idOf = (loss: Loss<T>): string =>
    JSON.stringify([loss.commit, loss.since, loss.path, loss.key, mayMove(loss)]);
  const byId = new Map(
    losses.filter(({ commit }) => commit !== UNCOMMITTED).map((loss) => [idOf(loss), loss]),
  );
  const exact = await remembered(
    context,
    cacheOf(search, "commits"),
    [...byId.keys()],
    async (ids) => {
      const found = new Map<string, Loss<T>>();
      let open = ids.map((id) => ({ id, loss: byId.get(id) as Loss<T> }));
      while (open.length > 0) {
        const narrowed = await narrow(
          context,
          search,
          open.map(({ loss }) => loss),
        );
        const moving = open.flatMap(({ id, loss }, index) => {
          const one = narrowed[index] as Loss<T>;
          found.set(id, one);
          const hasRest = one.commit !== loss.commit && one.commit !== loss.since;
          return mayMove(loss) && hasRest
            ? { id, key: loss.key, step: `${loss.commit} ${one.commit}` }
            : [];
        });
        const later = await lossesOver(context, search, unique(moving.map(({ step }) => step)));
        const heirs = groupBy(
          later.losses,
          ({ commit, since, key }) => `${commit} ${since} ${key}`,
        );
        open = moving.flatMap(
          ({ id, key, step }) =>
            heirs
              .get(`${step} ${key}`)
              ?.slice(0, 1)
              .map((loss) => ({ id, loss })) ?? [],
        );
      }
      return withLastValues(context, search, found);
    },
  );
  return losses.map((loss) => exact.get(idOf(loss)) ?? loss);
}

async function narrow<T>(
  context: HistoryContext,
  search: Search<T>,
  losses: readonly Loss<T>[],
): Promise<Loss<T>[]> {
  const log = await readLog(context);
  const questions = losses.map(({ key, path, commit, since }): Question<ReadonlyMap<string, T>> => {
    const [newest = 0, oldest = 0] = [commit, since].map((hash) => log.commit(hash)?.rank);
    const versions = log
      .changesTo(path)
      .filter(({ commit: { rank } }) => rank >= newest && rank < oldest);
    return { versions, holds: (held) => !held?.has(key) };
  });
  const gone = await heldSince(context, questions, (bytes, path) => search.read(path, bytes));
  const missing = questions.find(({ lacks }) => lacks)?.lacks;
  if (missing) throw lacking(missing);
  return questions.map((question, index) => {
    const loss = losses[index] as Loss<T>;
    return { ...loss, commit: gone.get(question)?.commit.hash ?? loss.commit };
  });
}

/** A value was read at a checkpoint, and may have changed between that and the loss. */
async function withLastValues<T>(
  context: HistoryContext,
  search: Search<T>,
  losses: Map<string, Loss<T>>,
): Promise<Map<string, Loss<T>>> {
  const byVersion = groupBy(losses.values(), ({ commit, path }) => `${commit}^:${path}`);
  await eachFile(context, [...byVersion.keys()], (bytes, name) => {
    const held = bytes && search.read(name.slice(name.indexOf(":") + 1), bytes);
    for (const loss of byVersion.get(name) ?? []) loss.value = held?.get(loss.key) ?? loss.value;
  });
  return losses;
}
