import { once } from "../domain/collections.js";
import type { Report } from "../domain/report.js";
import type { CommitSources } from "./default-branch.js";

export type CodeOwners = (path: string) => string[];

/** Reads CODEOWNERS at the report's commit, when an issue is first written. */
export function codeOwnersReader(
  { tracker, checkout }: CommitSources,
  { commit }: Report,
): () => Promise<CodeOwners> {
  const { codeOwnersFiles, readCodeOwners } = tracker.conventions;
  return once(async () => {
    for (const path of codeOwnersFiles) {
      const local = await checkout.textOf(path);
      const text = local === undefined && commit ? await tracker.fileAt(path, commit) : local;
      if (typeof text === "string") return readCodeOwners(text);
    }
    return () => [];
  });
}
