export interface StoredIssue {
  number: number;
  title: string;
  body: string;
  state: "open" | "closed";
  state_reason: string | null;
  labels: string[];
  assignees?: string[];
  author: string;
  closedBy?: string;
  closedAt?: string;
  locked?: boolean;
  isPullRequest?: boolean;
  comments: { author: string; body: string; at?: string }[];
}

export interface StoredPull {
  number: number;
  title: string;
  body: string;
  head: string;
  base: string;
  state: "open" | "closed";
  merged_at: string | null;
}

/** Everything that the stand-in knows. Tests may read and change any of it. */
export interface State {
  repository: string;
  defaultBranch: string;
  hasIssues: boolean;
  isPrivate: boolean;
  /** Whose token it is. A name that ends in `[bot]` cannot call /user. */
  viewer: string;
  canWrite: boolean;
  /** As for a token without push access. */
  dropsLabels: boolean;
  /** As an older server: no `closed_by` in lists, and no GraphQL. */
  isOld: boolean;
  /** Everyone else is an outsider. */
  people: Record<string, { association: string; permission: string }>;
  /** The default branch, oldest first. Left undefined, every commit counts as its tip. */
  commits?: string[];
  /** Contents by path, at any commit. */
  files: Record<string, string>;
  issues: StoredIssue[];
  pulls: StoredPull[];
  /** The setting that lets GitHub Actions create pull requests. */
  allowsPulls: boolean;
}

export function newState(settings: Partial<State>): State {
  return {
    repository: "org/app",
    defaultBranch: "main",
    hasIssues: true,
    isPrivate: true,
    viewer: "github-actions[bot]",
    canWrite: true,
    dropsLabels: false,
    isOld: false,
    people: { maintainer: { association: "COLLABORATOR", permission: "write" } },
    files: {},
    issues: [],
    pulls: [],
    allowsPulls: true,
    ...settings,
  };
}

export function addIssue(state: State, fields: Partial<StoredIssue> = {}): StoredIssue {
  const number = state.issues.length + 1;
  const blank = {
    title: `Issue ${number}`,
    body: "",
    author: "outsider",
    labels: [],
    comments: [],
  };
  state.issues.push({ ...blank, state: "open", state_reason: null, ...fields, number });
  return state.issues[number - 1];
}

export function closeIssue(issue: StoredIssue, by: string, reason = "completed") {
  const closedAt = new Date().toISOString();
  Object.assign(issue, { state: "closed", state_reason: reason, closedBy: by, closedAt });
}

export function reopenIssue(issue: StoredIssue) {
  Object.assign(issue, { state: "open", state_reason: "reopened", closedAt: undefined });
}
