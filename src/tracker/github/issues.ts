import { isObject } from "../../domain/json.js";
import { type Client, pages } from "../client.js";
import { ABSENT, unlessRefused, unreadableReply } from "../errors.js";
import { text } from "../fields.js";
import type { Account, Comment, Issue, IssueEdit, IssuePage, NewIssue } from "../tracker.js";

export async function* listIssues(
  client: Client,
  query: Record<string, string>,
): AsyncGenerator<IssuePage, void> {
  for await (const { items, isLast, query: cursor } of pages(client, "issues", query)) {
    const issues = items.filter((item) => !(isObject(item) && item.pull_request)).map(toIssue);
    yield { issues, numbers: items.map((item) => toIssue(item).number), isLast, cursor };
  }
}

export async function getIssue({ octokit, repo }: Client, number: number): Promise<Issue> {
  return toIssue((await octokit.issues.get({ ...repo, issue_number: number })).data);
}

export async function createIssue({ octokit, repo }: Client, fields: NewIssue): Promise<Issue> {
  const created = toIssue((await octokit.issues.create({ ...repo, ...fields })).data);
  return { ...created, title: fields.title, body: fields.body };
}

export async function editIssue(client: Client, number: number, edit: IssueEdit): Promise<void> {
  await client.octokit.issues.update({ ...client.repo, issue_number: number, ...edit });
}

export async function addComment(client: Client, number: number, body: string): Promise<void> {
  await client.octokit.issues.createComment({ ...client.repo, issue_number: number, body });
}

export async function listComments(client: Client, number: number): Promise<Comment[]> {
  const comments = await listAll(client, `issues/${number}/comments`);
  return comments.map((comment) => ({
    body: text(comment.body) ?? "",
    author: toAccount(comment.user),
    association: text(comment.author_association),
    createdAt: text(comment.created_at),
  }));
}

/** Who closed an issue last. Older servers leave that out of a list, and some out of the issue. */
export async function findCloser(client: Client, issue: Issue): Promise<Account | undefined> {
  const closer = issue.closedBy ?? (await unlessRefused(getIssue(client, issue.number)))?.closedBy;
  if (closer) return closer;
  const events = await listAll(client, `issues/${issue.number}/events`);
  return toAccount(events.findLast(({ event }) => event === "closed")?.actor);
}

async function listAll(client: Client, path: string): Promise<Record<string, unknown>[]> {
  const collect = async (): Promise<Record<string, unknown>[]> => {
    const all = [];
    for await (const { items } of pages(client, path)) all.push(...items.filter(isObject));
    return all;
  };
  return (await unlessRefused(collect(), ...ABSENT)) ?? [];
}

export function toIssue(data: unknown): Issue {
  if (!isObject(data) || typeof data.number !== "number") throw unreadableReply("an issue");
  const labels: unknown[] = Array.isArray(data.labels) ? data.labels : [];
  const assignees: unknown[] = Array.isArray(data.assignees) ? data.assignees : [];
  return {
    number: data.number,
    title: text(data.title) ?? "",
    body: text(data.body) ?? "",
    isOpen: data.state !== "closed",
    stateReason: text(data.state_reason),
    labels: labels.flatMap((label) => text(isObject(label) ? label.name : label) ?? []),
    assignees: assignees.flatMap((user) => toAccount(user)?.login ?? []),
    author: toAccount(data.user),
    association: text(data.author_association),
    closedBy: toAccount(data.closed_by),
    closedAt: text(data.closed_at),
    isLocked: data.locked === true,
    comments: typeof data.comments === "number" ? data.comments : undefined,
  };
}

export function toAccount(user: unknown): Account | undefined {
  if (!isObject(user) || typeof user.login !== "string") return undefined;
  const login = user.login.toLowerCase();
  return {
    login,
    isBot: user.type === "Bot" || login.endsWith("[bot]") || login === "gitea-actions",
  };
}
