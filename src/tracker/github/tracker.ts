import type { Client } from "../client.js";
import type { Conventions, Tracker } from "../tracker.js";
import { canAssign, isCollaborator, tokenApp, tokenUser } from "./accounts.js";
import { readCodeOwners } from "./code-owners.js";
import {
  addComment,
  createIssue,
  editIssue,
  findCloser,
  getIssue,
  listComments,
  listIssues,
} from "./issues.js";
import { compare, fileAt, readRepository } from "./repository.js";

const CONVENTIONS: Conventions = {
  name: "GitHub",
  workflowAccount: "github-actions[bot]",
  dismissal: "close it as not planned",
  filePath: "blob",
  sourceQuery: "plain=1",
  codeOwnersFiles: [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"],
  readCodeOwners,
};

export function githubTracker(client: Client): Tracker {
  return {
    conventions: CONVENTIONS,
    repository: client.repository,
    token: client.token,
    readRepository: (webUrl) => readRepository(client, webUrl),
    compare: (base, head) => compare(client, base, head),
    fileAt: (path, commit) => fileAt(client, path, commit),
    listIssues: ({ state, order, label, author, from }) =>
      listIssues(client, {
        state,
        sort: "created",
        direction: order === "oldest" ? "asc" : "desc",
        ...(label && { labels: label }),
        ...(author && { creator: author }),
        ...from,
      }),
    getIssue: (number) => getIssue(client, number),
    createIssue: (fields) => createIssue(client, fields),
    editIssue: (number, edit) => editIssue(client, number, edit),
    listComments: (number) => listComments(client, number),
    addComment: (number, body) => addComment(client, number, body),
    findCloser: (issue) => findCloser(client, issue),
    tokenUser: () => tokenUser(client),
    tokenApp: () => tokenApp(client),
    isCollaborator: (login) => isCollaborator(client, login),
    canAssign: (login) => canAssign(client, login),
  };
}
