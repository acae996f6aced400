import { once } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import type { Client } from "../client.js";
import { isRefusal, unlessRefused } from "../errors.js";
import { listIssues, toAccount, toIssue } from "../github/issues.js";
import { urlPath } from "../github/repository.js";
import { githubTracker } from "../github/tracker.js";
import type { Conventions, IssuePage, IssueQuery, Position, Tracker } from "../tracker.js";
import { readCodeOwners } from "./code-owners.js";
import { Labels } from "./labels.js";
import { everyItem, PAGE_SIZE } from "./lists.js";

// Gitea keeps no reason for closing an issue.
const DISMISSING_LABEL = "wontfix";

const CONVENTIONS: Conventions = {
  name: "Gitea",
  workflowAccount: "gitea-actions",
  dismissal: `give it the label \`${DISMISSING_LABEL}\` and close it`,
  filePath: "src/commit",
  sourceQuery: "display=source",
  codeOwnersFiles: ["CODEOWNERS", "docs/CODEOWNERS", ".gitea/CODEOWNERS"],
  readCodeOwners,
};

/** Gitea's API follows GitHub's, so this gives only what differs. */
export function giteaTracker(client: Client): Tracker {
  const { request } = client.octokit;
  const base = `/repos/${client.repository}`;
  const labels = new Labels(client);
  const labelIds = async (names: string[]): Promise<number[]> => {
    await labels.idsOf([DISMISSING_LABEL]);
    return labels.idsOf(names);
  };
  // Only an administrator may ask for another's permission, but anyone may list who can be assigned.
  const collaborators = once(async (): Promise<string[] | undefined> => {
    const users: unknown = (await unlessRefused(request(`GET ${base}/assignees`)))?.data;
    return Array.isArray(users) ? users.flatMap((user) => toAccount(user)?.login ?? []) : undefined;
  });
  const isCollaborator = async (login: string): Promise<boolean | undefined> =>
    (await collaborators())?.includes(login.toLowerCase());
  return {
    ...githubTracker(client),
    conventions: CONVENTIONS,
    compare: (from, to) => compare(client, from, to),
    listIssues: (query) => list(client, labels, query),
    async createIssue({ labels: names = [], ...fields }) {
      const reply = await request(`POST ${base}/issues`, {
        ...fields,
        labels: await labelIds(names),
      });
      return { ...toIssue(reply.data), title: fields.title, body: fields.body };
    },
    async editIssue(number, { labels: names, state_reason, ...fields }) {
      if (names) {
        const adding = { labels: await labelIds(names) };
        await unlessRefused(request(`POST ${base}/issues/${number}/labels`, adding), 403);
      }
      await request(`PATCH ${base}/issues/${number}`, fields);
    },
    async findCloser({ number }) {
      const events = await unlessRefused(everyItem(client, `${base}/issues/${number}/timeline`));
      return toAccount(events?.findLast(({ type }) => type === "close")?.user);
    },
    tokenApp: () => Promise.resolve(undefined),
    collaborators,
    isCollaborator,
    canAssign: async (login) => (await isCollaborator(login)) ?? false,
  };
}

// The list is always newest first.
async function* list(
  client: Client,
  labels: Labels,
  { state, label, author, from }: IssueQuery,
): AsyncGenerator<IssuePage, void> {
  // Gitea would ignore a label that does not exist, and list everything.
  if (label && !(await labels.has(label))) return;
  const filter = { ...(label && { labels: label }), ...(author && { created_by: author }) };
  try {
    yield* listIssues(client, { state, type: "issues", limit: PAGE_SIZE, ...filter, ...from });
  } catch (error) {
    // It answers 404 for an author who is no user, as the workflow's account is not.
    if (!author || !isRefusal(error, 404)) throw error;
  }
}

async function compare(client: Client, base: string, head: string): Promise<Position | undefined> {
  const hasMore = async (from: string, to: string): Promise<boolean | undefined> => {
    const range = `${urlPath(from)}...${urlPath(to)}?files=false&verification=false`;
    const asked = client.octokit.request(`GET /repos/${client.repository}/compare/${range}`);
    const data: unknown = (await unlessRefused(asked))?.data;
    return isObject(data) && typeof data.total_commits === "number"
      ? data.total_commits > 0
      : undefined;
  };
  const isAhead = await hasMore(base, head);
  const isBehind = isAhead === undefined ? undefined : await hasMore(head, base);
  if (isBehind === undefined) return undefined;
  if (isAhead) return isBehind ? "diverged" : "ahead";
  return isBehind ? "behind" : "identical";
}
