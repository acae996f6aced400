import { GitError } from "../../repo/git.js";

/** Gives undefined where git cannot answer, as in a partial clone. A baseline must not stop the run. */
export async function unlessUnreadable<T>(answer: Promise<T>): Promise<T | undefined> {
  try {
    return await answer;
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}
