import type { Issue, IssuePage, IssueQuery, Tracker } from "../tracker/tracker.js";

const NEWEST: IssueQuery = { state: "all", order: "newest" };
/** Up to this many issues and pull requests, all are listed. Past it, only those that may be ours. */
const MOST_LISTED_WHOLE = 3000;

/** How far the issues have been listed. */
export interface Bookmark {
  highest: number;
  /** The last page of the whole list, oldest first. */
  lastPage?: Record<string, string>;
}

/** What one listing found. */
export interface Listed {
  wanted: Issue[];
  bookmark: Bookmark;
}

type IsWanted = (issue: Issue) => boolean;

/** The newest issues, and whether they are all, a few more are to come, or too many to list. */
export async function listNewest(
  tracker: Tracker,
  isWanted: IsWanted,
): Promise<Listed & { rest: "none" | "few" | "many" }> {
  for await (const { issues, numbers, isLast } of tracker.listIssues(NEWEST)) {
    const highest = Math.max(0, ...numbers);
    const rest = isLast ? "none" : highest > MOST_LISTED_WHOLE ? "many" : "few";
    return { wanted: issues.filter(isWanted), bookmark: { highest }, rest };
  }
  return { wanted: [], bookmark: { highest: 0 }, rest: "none" };
}

/** Every issue. Search cannot be relied on, since its index lags. */
export function listWhole(tracker: Tracker, isWanted: IsWanted): Promise<Listed> {
  return collect(tracker.listIssues({ state: "all", order: "oldest" }), 0, isWanted);
}

/** The issues opened since a listing. */
export async function listSince(
  tracker: Tracker,
  since: Bookmark,
  isWanted: IsWanted,
): Promise<Listed> {
  const { wanted, bookmark } = await collect(newerPages(tracker, since), since.highest, isWanted);
  return { wanted, bookmark: { ...since, highest: bookmark.highest } };
}

/** The issues with a label or by an author, newest first. Undefined from a server that ignores the filter. */
export async function listFiltered(
  tracker: Tracker,
  filter: Pick<IssueQuery, "label" | "author">,
  isWanted: IsWanted,
  mostPages = Infinity,
): Promise<Issue[] | undefined> {
  const matches = ({ labels, author }: Issue): boolean =>
    filter.label
      ? labels.some((label) => label.toLowerCase() === filter.label)
      : author?.login === filter.author;
  const wanted: Issue[] = [];
  let pages = 0;
  for await (const { issues } of tracker.listIssues({ ...NEWEST, ...filter })) {
    if (!issues.every(matches)) return undefined;
    wanted.push(...issues.filter(isWanted));
    if (++pages >= mostPages) break;
  }
  return wanted;
}

async function collect(
  pages: AsyncIterable<IssuePage>,
  known: number,
  isWanted: IsWanted,
): Promise<Listed> {
  const listed: Listed = { wanted: [], bookmark: { highest: known } };
  for await (const { issues, numbers, cursor } of pages) {
    listed.wanted.push(...issues.filter((issue) => issue.number > known && isWanted(issue)));
    listed.bookmark = { highest: Math.max(listed.bookmark.highest, ...numbers), lastPage: cursor };
  }
  return listed;
}

async function* newerPages(
  tracker: Tracker,
  { highest, lastPage }: Bookmark,
): AsyncGenerator<IssuePage, void> {
  for await (const page of tracker.listIssues(NEWEST)) {
    yield page;
    const [first = 0, last = 0] = [page.numbers[0], page.numbers.at(-1)];
    if (first > last && last <= highest) return;
    // A server that ignores the order has them at the far end.
    if (first < last && !page.isLast) {
      return yield* tracker.listIssues({ state: "all", order: "oldest", from: lastPage });
    }
  }
}
