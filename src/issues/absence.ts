import type { Source } from "../domain/finding.js";
import { isWithin } from "../domain/globs.js";
import type { Report } from "../domain/report.js";
import { didRun, type Result } from "../domain/result.js";
import { foldSpace } from "../domain/text.js";
import type { GitHub } from "../github/client.js";
import { fileAt } from "../github/repository.js";
import { readHead } from "../repo/head.js";
import { type Repo, UnreadableFile } from "../repo/repo.js";

/** Whether the part of the check that is `source` ran to the end on a path, or with none, everywhere. */
export function wasChecked(result: Result, source: Source, path?: string): boolean {
  if (!didRun(result) || !hasRun(result, source)) return false;
  return !result.notChecked.some(
    (gap) => gap.source === source && (!gap.path || !path || overlap(path, gap.path)),
  );
}

// A model's verdict alone says nothing of what a command or a built-in found, nor the other way round.
function hasRun({ runner, judgement }: Result, source: Source): boolean {
  if (source === "agent") return judgement !== undefined;
  return runner.kind !== "none" && !(runner.kind === "agent" && runner.check === undefined);
}

function overlap(path: string, gap: string): boolean {
  const folder = gap.replace(/^\.\/|\/+$/g, "");
  return folder === "." || folder === "" || isWithin(path, folder) || isWithin(folder, path);
}

const MOST_FILES_FETCHED = 20;

/** Makes a test of whether a quote has left its file at the report's commit. In doubt, it has not. */
export function quoteFinder(
  github: GitHub,
  repo: Repo,
  { commit, harness }: Report,
): (path: string, quote: string) => Promise<boolean> {
  const fetched = new Map<string, string | null | undefined>();
  const fetch = async (path: string): Promise<string | null | undefined> => {
    if (commit && !fetched.has(path) && fetched.size < MOST_FILES_FETCHED) {
      fetched.set(path, await fileAt(github, path, commit));
    }
    return fetched.get(path);
  };
  const read = async (path: string): Promise<string | null | undefined> => {
    const head = await repo.shared(readHead);
    if (head.commit === commit && !head.dirty) return checkedOut(repo, path);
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

function checkedOut(repo: Repo, path: string): string | null | undefined {
  try {
    return repo.kindOf(path) === undefined ? null : repo.text(path);
  } catch (error) {
    if (error instanceof UnreadableFile) return undefined;
    throw error;
  }
}
