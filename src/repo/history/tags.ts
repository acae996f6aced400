import type { HistoryContext } from "./context.js";

export interface Tag {
  name: string;
  commit: string;
  /** When it was made. A lightweight tag has its commit's date. */
  date: Date;
}

const FORMAT = "--format=%(refname:strip=2) %(creatordate:unix) %(*objectname) %(objectname)";

/** The clone's tags in the order of their versions, or only those that `mergedInto` holds. */
export async function readTags(
  { repo, signal }: HistoryContext,
  mergedInto?: string,
): Promise<Tag[]> {
  const merged = mergedInto === undefined ? [] : [`--merged=${mergedInto}`];
  const list = ["for-each-ref", "--sort=v:refname", ...merged, FORMAT, "refs/tags"];
  const lines = (await repo.git(list, { signal })).split("\n").filter(Boolean);
  return lines.map((line) => {
    const [name = "", seconds, annotated, direct = ""] = line.split(" ");
    return { name, commit: annotated || direct, date: new Date(Number(seconds) * 1000) };
  });
}
