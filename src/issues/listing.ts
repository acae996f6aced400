import type { GitHub } from "../tracker/client.js";
import { type Issue, type IssuePage, listIssues } from "../tracker/github/issues.js";

const EVERY_ISSUE = { state: "all", sort: "created" };

/** How far the issues have been listed. */
export interface Bookmark {
  highest: number;
  /** Asks again for the last page of the whole list. */
  lastPage: Record<string, string>;
}

/** The `wanted` among all issues, or with a bookmark, among those opened since. Labels and search cannot be relied on. */
export async function listSince(
  github: GitHub,
  since: Bookmark | undefined,
  isWanted: (issue: Issue) => boolean,
): Promise<{ wanted: Issue[]; bookmark: Bookmark }> {
  const known = since?.highest ?? 0;
  const bookmark: Bookmark = {
    highest: known,
    lastPage: { ...EVERY_ISSUE, direction: "asc" },
    ...since,
  };
  const wanted: Issue[] = [];
  for await (const page of since ? newest(github, since) : listIssues(github, bookmark.lastPage)) {
    wanted.push(...page.issues.filter((issue) => issue.number > known && isWanted(issue)));
    bookmark.highest = Math.max(bookmark.highest, ...page.numbers);
    if (!since) bookmark.lastPage = page.query;
  }
  return { wanted, bookmark };
}

async function* newest(
  github: GitHub,
  { highest, lastPage }: Bookmark,
): AsyncGenerator<IssuePage, void> {
  for await (const page of listIssues(github, { ...EVERY_ISSUE, direction: "desc" })) {
    yield page;
    const [first = 0, last = 0] = [page.numbers[0], page.numbers.at(-1)];
    if (first > last && last <= highest) return;
    // A server that ignores `direction` has them at the far end.
    if (first < last && !page.isLast) return yield* listIssues(github, lastPage);
  }
}
