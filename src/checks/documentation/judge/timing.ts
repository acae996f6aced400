import { posix } from "node:path";
import { chunks, groupBy } from "../../../domain/collections.js";
import { pastTexts } from "../../../repo/past.js";
import type { Past } from "../past.js";
import type { Suspect } from "../suspect.js";
import type { Tree } from "../tree.js";
import { unspokenPaths } from "./living-names.js";

/** Casts doubt on old removals that time has shown to be harmless. A recent one has had no such chance. */
export async function weighAge(
  suspects: readonly Suspect[],
  tree: Tree,
  past: Past,
): Promise<Suspect[]> {
  const recent = await past.recentCommits();
  const old = suspects.filter(({ commit, doubt }) => commit && !doubt && !recent.has(commit));
  const paths = old.filter(({ kind }) => kind === "stale-path");
  const nameOf = ({ reference }: Suspect): string => reference.name.replace(/^[./]*\/|\/$/g, "");
  const [late, unspoken] = await Promise.all([
    writtenLater(
      old.filter(({ mustPredate }) => mustPredate),
      past,
    ),
    unspokenPaths(paths.map(nameOf), tree, past),
  ]);
  const doubts = new Map<Suspect, string>();
  for (const suspect of late)
    doubts.set(suspect, "it was written later, and may mean something else");
  for (const suspect of paths.filter((one) => !unspoken.has(nameOf(one)))) {
    doubts.set(suspect, "the code still names it, so it may be a file of the user's");
  }
  return suspects.map((suspect) => ({ ...suspect, doubt: suspect.doubt ?? doubts.get(suspect) }));
}

/** Those that their document did not yet hold when the thing was removed. */
async function writtenLater(suspects: readonly Suspect[], past: Past): Promise<Suspect[]> {
  const { endingIn } = await past.removals();
  const versions = ({ commit, reference: { document } }: Suspect): string[] => {
    // The document itself may have been moved since.
    const endings = [document.path.split("/").slice(-2).join("/"), posix.basename(document.path)];
    const earlier = endings.flatMap((ending) => endingIn(ending).slice(0, 5));
    return [document.path, ...earlier].map((path) => `${commit}:${path}`);
  };
  const late: Suspect[] = [];
  const groups = groupBy(
    suspects,
    ({ commit, reference }) => `${commit}:${reference.document.path}`,
  );
  for (const batch of chunks([...groups.values()], 100).map((some) => some.flat())) {
    const texts = await past.ask("When references were written", () =>
      pastTexts(past.repo, batch.flatMap(versions), past.signal),
    );
    for (const suspect of batch) {
      const { kind, name, text } = suspect.reference;
      const written = kind === "symbol" ? name : text;
      if (!versions(suspect).some((one) => texts?.get(one)?.includes(written))) late.push(suspect);
    }
  }
  return late;
}
