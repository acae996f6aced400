import type { Report } from "../domain/report.js";
import { foldSpace } from "../domain/text.js";
import type { CommitSources } from "./default-branch.js";

const MOST_FILES_FETCHED = 20;

/** Makes a test of whether a quote has left its file at the report's commit. In doubt, it has not. */
export function quoteFinder(
  { tracker, checkout }: CommitSources,
  { commit, harness }: Report,
): (path: string, quote: string) => Promise<boolean> {
  const fetched = new Map<string, string | null | undefined>();
  const fetch = async (path: string): Promise<string | null | undefined> => {
    if (commit && !fetched.has(path) && fetched.size < MOST_FILES_FETCHED) {
      fetched.set(path, await tracker.fileAt(path, commit));
    }
    return fetched.get(path);
  };
  const read = async (path: string): Promise<string | null | undefined> => {
    const local = await checkout.textOf(path);
    if (local !== undefined) return local;
    const text = await fetch(path);
    // GitHub also answers 404 for a commit that it lacks, and to a token that may not read files.
    return text === null && typeof (await fetch(harness ?? "README.md")) !== "string"
      ? undefined
      : text;
  };
  return async (path, quote) => {
    const text = await read(path);
    return text === null || (text !== undefined && !foldSpace(text).includes(foldSpace(quote)));
  };
}
