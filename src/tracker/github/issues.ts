import { isObject } from "../../domain/json.js";
import { type GitHub, type Page, pages } from "../client.js";
import { ABSENT, unlessRefused, unreadableReply } from "../errors.js";
import { text } from "../fields.js";

export interface Account {
  login: string;
  isBot: boolean;
}

export interface Issue {
  number: number;
  title: string;
  body: string;
  isOpen: boolean;
  stateReason?: string;
  labels: string[];
  author?: Account;
  /** The author's tie to the repository, such as `COLLABORATOR`. */
  association?: string;
  closedBy?: Account;
  closedAt?: string;
  isLocked: boolean;
  comments?: number;
}

export interface IssueEdit {
  title?: string;
  body?: string;
  labels?: string[];
  state?: "open" | "closed";
  state_reason?: "completed" | "not_planned" | "reopened";
}

export interface IssuePage extends Omit<Page, "items"> {
  issues: Issue[];
  /** Those of the page's pull requests too. */
  numbers: number[];
}

export async function* listIssues(
  github: GitHub,
  query: Record<string, string>,
): AsyncGenerator<IssuePage, void> {
  for await (const { items, ...page } of pages(github, "issues", query)) {
    const issues = items.filter((item) => !(isObject(item) && item.pull_request)).map(toIssue);
    yield { issues, numbers: items.map((item) => toIssue(item).number), ...page };
  }
}

export async function getIssue({ octokit, repo }: GitHub, number: number): Promise<Issue> {
  return toIssue((await octokit.issues.get({ ...repo, issue_number: number })).data);
}

export async function createIssue(
  { octokit, repo }: GitHub,
  fields: { title: string; body: string; labels?: string[] },
): Promise<Issue> {
  const created = toIssue((await octokit.issues.create({ ...repo, ...fields })).data);
  return { ...created, title: fields.title, body: fields.body };
}

export async function editIssue(github: GitHub, number: number, edit: IssueEdit): Promise<void> {
  await github.octokit.issues.update({ ...github.repo, issue_number: number, ...edit });
}

export async function addComment(github: GitHub, number: number, body: string): Promise<void> {
  await github.octokit.issues.createComment({ ...github.repo, issue_number: number, body });
}

export async function listComments(
  github: GitHub,
  number: number,
): Promise<{ body: string; author?: Account }[]> {
  const comments = await listAll(github, `issues/${number}/comments`);
  return comments.map(({ body, user }) => ({ body: text(body) ?? "", author: toAccount(user) }));
}

/** Who closed an issue last. Older servers leave that out of a list, and some out of the issue. */
export async function findCloser(github: GitHub, issue: Issue): Promise<Account | undefined> {
  const closer = issue.closedBy ?? (await unlessRefused(getIssue(github, issue.number)))?.closedBy;
  if (closer) return closer;
  const events = await listAll(github, `issues/${issue.number}/events`);
  return toAccount(events.findLast(({ event }) => event === "closed")?.actor);
}

async function listAll(github: GitHub, path: string): Promise<Record<string, unknown>[]> {
  const collect = async (): Promise<Record<string, unknown>[]> => {
    const all = [];
    for await (const { items } of pages(github, path)) all.push(...items.filter(isObject));
    return all;
  };
  return (await unlessRefused(collect(), ...ABSENT)) ?? [];
}

function toIssue(data: unknown): Issue {
  if (!isObject(data) || typeof data.number !== "number") throw unreadableReply("an issue");
  const labels: unknown[] = Array.isArray(data.labels) ? data.labels : [];
  return {
    number: data.number,
    title: text(data.title) ?? "",
    body: text(data.body) ?? "",
    isOpen: data.state !== "closed",
    stateReason: text(data.state_reason),
    labels: labels.flatMap((label) => text(isObject(label) ? label.name : label) ?? []),
    author: toAccount(data.user),
    association: text(data.author_association),
    closedBy: toAccount(data.closed_by),
    closedAt: text(data.closed_at),
    isLocked: data.locked === true,
    comments: typeof data.comments === "number" ? data.comments : undefined,
  };
}

function toAccount(user: unknown): Account | undefined {
  if (!isObject(user) || typeof user.login !== "string") return undefined;
  const login = user.login.toLowerCase();
  return { login, isBot: user.type === "Bot" || login.endsWith("[bot]") };
}
