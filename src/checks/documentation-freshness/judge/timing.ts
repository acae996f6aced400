import { posix } from "node:path";
import { chunks, groupBy } from "../../../domain/collections.js";
import { pastTexts } from "../../../repo/past.js";
import type { DocHistory } from "../doc-history.js";
import type { Candidate } from "../candidate.js";
import type { Tree } from "../tree.js";
import { unspokenPaths } from "./living-names.js";

/** Casts doubt on old removals that time has shown to be harmless. A recent one has had no such chance. */
export async function weighAge(
  candidates: readonly Candidate[],
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  const recent = await past.recentCommits();
  const old = candidates.filter(({ commit, doubt }) => commit && !doubt && !recent.has(commit));
  const paths = old.filter(({ kind }) => kind === "stale-path");
  const nameOf = ({ claim }: Candidate): string => claim.name.replace(/^[./]*\/|\/$/g, "");
  const [late, unspoken] = await Promise.all([
    writtenLater(
      old.filter(({ mustPredate }) => mustPredate),
      past,
    ),
    unspokenPaths(paths.map(nameOf), tree, past),
  ]);
  const doubts = new Map<Candidate, string>();
  for (const candidate of late)
    doubts.set(candidate, "it was written later, and may mean something else");
  for (const candidate of paths.filter((one) => !unspoken.has(nameOf(one)))) {
    doubts.set(candidate, "the code still names it, so it may be a file of the user's");
  }
  return candidates.map((candidate) => ({
    ...candidate,
    doubt: candidate.doubt ?? doubts.get(candidate),
  }));
}

/** Those that their document did not yet hold when the thing was removed. */
async function writtenLater(
  candidates: readonly Candidate[],
  past: DocHistory,
): Promise<Candidate[]> {
  const { endingIn } = await past.removals();
  const versions = ({ commit, claim: { document } }: Candidate): string[] => {
    // The document itself may have been moved since.
    const endings = [document.path.split("/").slice(-2).join("/"), posix.basename(document.path)];
    const earlier = endings.flatMap((ending) => endingIn(ending).slice(0, 5));
    return [document.path, ...earlier].map((path) => `${commit}^:${path}`);
  };
  const late: Candidate[] = [];
  const groups = groupBy(candidates, ({ commit, claim }) => `${commit}:${claim.document.path}`);
  for (const batch of chunks([...groups.values()], 100)) {
    const texts = await past.ask("When references were written", () =>
      pastTexts(past.repo, batch.flat().flatMap(versions), past.signal),
    );
    for (const group of batch) {
      const [first] = group;
      if (!first) continue;
      const then = versions(first).map((version) => texts?.get(version) ?? "");
      const lines = past.repo.text(first.claim.document.path)?.split("\n") ?? [];
      // An identifier may live on in a dependency, and a line that was rewritten since vouches for it.
      const isOld = ({ kind, claim: { line, text } }: Candidate): boolean => {
        const written = kind === "stale-identifier" ? (lines[line - 1]?.trim() ?? text) : text;
        return then.some((version) => version.includes(written));
      };
      const rewritten = new Set(group.filter((one) => !isOld(one)).map(({ subject }) => subject));
      late.push(...group.filter(({ subject }) => rewritten.has(subject)));
    }
  }
  return late;
}
