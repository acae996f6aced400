import { shaped } from "./description.js";
import {
  addIssue,
  closeIssue,
  reopenIssue,
  type State,
  type StoredIssue,
  type StoredPull,
} from "./state.js";

export interface Call {
  state: State;
  url: URL;
  params: Record<string, string>;
  body;
}

export type Reply = [status: number, body: unknown, headers?: Record<string, string>];

const refusal = (status: number, message: string): Reply => [
  status,
  { message, documentation_url: "https://github.example/docs" },
];
export const NOT_FOUND = refusal(404, "Not Found");
const FORBIDDEN = refusal(403, "Resource not accessible by integration");

function account(login: string) {
  return shaped("simple-user", { login, type: login.endsWith("[bot]") ? "Bot" : "User" });
}

function shown(state: State, issue: StoredIssue, isListed = false) {
  const { number, title, body, state_reason, locked = false, closedBy } = issue;
  return shaped("issue", {
    ...{ id: number, number, title, body, state: issue.state, state_reason, locked },
    labels: issue.labels.map((name) => ({ name })),
    assignees: issue.assignees?.map(account) ?? [],
    user: account(issue.author),
    author_association: state.people[issue.author]?.association ?? "NONE",
    comments: issue.comments.length,
    closed_at: issue.closedAt ?? null,
    ...(!(isListed && state.isOld) && { closed_by: closedBy ? account(closedBy) : null }),
    ...(issue.isPullRequest && {
      pull_request: { url: null, html_url: null, diff_url: null, patch_url: null },
    }),
  });
}

const shownPull = (schema: string, { number, title, body, state, merged_at }: StoredPull) =>
  shaped(schema, { number, title, body, state, merged_at });

function page<T>(url: URL, items: T[], show: (item: T) => unknown): Reply {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const number = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(number + 1));
  const headers = number * size < items.length ? { link: `<${next}>; rel="next"` } : undefined;
  return [200, items.slice((number - 1) * size, number * size).map(show), headers];
}

function refusedWrite({ state, body }: Call): Reply | undefined {
  if (!state.canWrite) return FORBIDDEN;
  if (!state.hasIssues) return refusal(410, "Issues are disabled for this repo");
  const isTooLong = body.title?.length > 256 || body.body?.length > 65_536;
  const hasBadLabel = body.labels?.some(
    (label: string) => label.length > 50 || label.includes(","),
  );
  const hasBadAssignee = body.assignees?.some((login: string) => !state.people[login]);
  return isTooLong || hasBadLabel || hasBadAssignee ? refusal(422, "Validation Failed") : undefined;
}

const onIssue = (handle: (issue: StoredIssue, call: Call) => Reply) => (call: Call) => {
  const issue = call.state.issues[Number(call.params.issue_number) - 1];
  return issue ? handle(issue, call) : NOT_FOUND;
};

const comment =
  (state: State) =>
  ({ author, body, at = "2026-01-01T00:00:00Z" }) =>
    shaped("issue-comment", {
      body,
      user: account(author),
      created_at: at,
      author_association: state.people[author]?.association ?? "NONE",
    });
const REPO = "/repos/{owner}/{repo}";

/** By the names that the OpenAPI description gives them. */
export const ROUTES: Record<string, (call: Call) => Reply> = {
  "GET /user": ({ state: { viewer } }) =>
    viewer.endsWith("[bot]") ? FORBIDDEN : [200, shaped("public-user", { login: viewer })],

  [`GET ${REPO}`]: ({ state }) => [
    200,
    shaped("full-repository", {
      full_name: state.repository,
      html_url: `https://github.example/${state.repository}`,
      default_branch: state.defaultBranch,
      private: state.isPrivate,
      has_issues: state.hasIssues,
    }),
  ],

  [`GET ${REPO}/issues`]: ({ state, url }) => {
    const {
      state: wanted = "open",
      labels,
      creator,
      direction,
    } = Object.fromEntries(url.searchParams);
    const issues = state.issues
      .filter((issue) => wanted === "all" || issue.state === wanted)
      .filter((issue) => !creator || issue.author === creator)
      .filter((issue) => !labels || labels.split(",").every((name) => issue.labels.includes(name)));
    return page(url, direction === "asc" ? issues : issues.reverse(), (issue) =>
      shown(state, issue, true),
    );
  },

  [`POST ${REPO}/issues`]: (call) => {
    const { state, body } = call;
    const labels = state.dropsLabels ? [] : (body.labels ?? []);
    const fields = {
      title: body.title,
      body: body.body,
      labels,
      assignees: body.assignees,
      author: state.viewer,
    };
    return refusedWrite(call) ?? [201, shown(state, addIssue(state, fields))];
  },

  [`GET ${REPO}/issues/{issue_number}`]: onIssue((issue, { state }) => [200, shown(state, issue)]),

  [`PATCH ${REPO}/issues/{issue_number}`]: onIssue((issue, call) => {
    const refused = refusedWrite(call);
    if (refused) return refused;
    const { state, state_reason, labels, ...texts } = call.body;
    Object.assign(issue, texts, labels && !call.state.dropsLabels && { labels });
    if (state === "closed" && issue.state === "open")
      closeIssue(issue, call.state.viewer, state_reason);
    if (state === "open" && issue.state === "closed") reopenIssue(issue);
    return [200, shown(call.state, issue)];
  }),

  [`GET ${REPO}/issues/{issue_number}/comments`]: onIssue((issue, { state, url }) =>
    page(url, issue.comments, comment(state)),
  ),

  [`POST ${REPO}/issues/{issue_number}/comments`]: onIssue((issue, call) => {
    const refused = issue.locked ? FORBIDDEN : refusedWrite(call);
    if (refused) return refused;
    issue.comments.push({ author: call.state.viewer, body: call.body.body });
    return [201, comment(call.state)(issue.comments.at(-1))];
  }),

  [`GET ${REPO}/issues/{issue_number}/events`]: onIssue(({ closedBy }, { url }) =>
    page(url, closedBy ? [closedBy] : [], (login) =>
      shaped("state-change-issue-event", { event: "closed", actor: account(login) }),
    ),
  ),

  [`GET ${REPO}/pulls`]: ({ state, url, params }) => {
    const { state: wanted, head } = Object.fromEntries(url.searchParams);
    const pulls = state.pulls.filter(
      (pull) => pull.state === wanted && `${params.owner}:${pull.head}` === head,
    );
    return page(url, pulls, (pull) => shownPull("pull-request-simple", pull));
  },

  [`POST ${REPO}/pulls`]: ({ state: { pulls, allowsPulls }, body }) => {
    if (!allowsPulls)
      return refusal(403, "GitHub Actions is not permitted to create or approve pull requests.");
    pulls.push({ ...body, number: pulls.length + 1, state: "open", merged_at: null });
    return [201, shownPull("pull-request", pulls.at(-1))];
  },

  [`PATCH ${REPO}/pulls/{pull_number}`]: ({ state: { pulls }, params, body }) => [
    200,
    shownPull("pull-request", Object.assign(pulls[Number(params.pull_number) - 1], body)),
  ],

  [`GET ${REPO}/collaborators/{username}/permission`]: ({ state, params }) => {
    const permission = state.people[params.username]?.permission ?? "read";
    return [200, { permission, role_name: permission, user: null }];
  },

  [`GET ${REPO}/assignees/{assignee}`]: ({ state, params }) =>
    state.people[params.assignee] ? [204, undefined] : NOT_FOUND,

  [`GET ${REPO}/compare/{basehead}`]: ({ state: { commits, defaultBranch }, params }) => {
    const [base, head] = params.basehead
      .split("...")
      .map((ref) =>
        !commits ? 0 : ref === defaultBranch ? commits.length - 1 : commits.indexOf(ref),
      );
    if (base < 0 || head < 0) return NOT_FOUND;
    const status = ["behind", "identical", "ahead"][Math.sign(head - base) + 1];
    return [200, shaped("commit-comparison", { status })];
  },

  [`GET ${REPO}/contents/{path}`]: ({ state, params: { path } }) => {
    if (!(path in state.files)) return NOT_FOUND;
    const content = Buffer.from(state.files[path]).toString("base64");
    return [200, shaped("content-file", { path, encoding: "base64", content })];
  },
};
