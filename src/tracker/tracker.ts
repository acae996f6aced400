export interface Account {
  /** In lower case. */
  login: string;
  isBot: boolean;
}

/** Something that an account wrote. */
export interface Authored {
  author?: Account;
  /** The author's tie to the repository, such as `COLLABORATOR`, where the server gives one. */
  association?: string;
}

export interface Issue extends Authored {
  number: number;
  title: string;
  body: string;
  isOpen: boolean;
  stateReason?: string;
  labels: string[];
  assignees: string[];
  closedBy?: Account;
  closedAt?: string;
  isLocked: boolean;
  comments?: number;
}

export interface Comment extends Authored {
  body: string;
  createdAt?: string;
}

export interface NewIssue {
  title: string;
  body: string;
  labels?: string[];
  assignees?: string[];
}

/** A list of labels or assignees is the whole new list. */
export interface IssueEdit extends Partial<NewIssue> {
  state?: "open" | "closed";
  state_reason?: "completed" | "not_planned" | "reopened";
}

/** A server may ignore all but `state`. */
export interface IssueQuery {
  state: "open" | "all";
  order: "oldest" | "newest";
  label?: string;
  author?: string;
  /** The `cursor` of the page to start from. */
  from?: Record<string, string>;
}

export interface IssuePage {
  issues: Issue[];
  /** Those of the page's pull requests too. */
  numbers: number[];
  isLast: boolean;
  cursor: Record<string, string>;
}

export interface Repository {
  url: string;
  defaultBranch: string | undefined;
  hasIssues: boolean;
  isPrivate: boolean | undefined;
}

/** How one commit stands to another. */
export const POSITIONS = ["identical", "behind", "ahead", "diverged"] as const;
export type Position = (typeof POSITIONS)[number];

/** How a server differs in what its users see and write. */
export interface Conventions {
  name: "GitHub" | "Gitea";
  /** The account that a workflow's token acts as. */
  workflowAccount: string;
  /** How to dismiss an issue: "close it as not planned". */
  dismissal: string;
  /** Between a repository's address and a commit, in a link to a file. */
  filePath: string;
  /** The query that shows a rendered file's source. */
  sourceQuery: string;
  /** Where CODEOWNERS may be. The first that exists counts. */
  codeOwnersFiles: readonly string[];
  /** Reads that file, and gives the owners of a path. */
  readCodeOwners: (text: string) => (path: string) => string[];
}

/** One repository's issues on one server. Every failure is a TrackerError. */
export interface Tracker {
  conventions: Conventions;
  /** `owner/name`. */
  repository: string;
  token: string;

  /** What the server says of the repository, which may be nothing: only listing its issues shows that it is missing. */
  readRepository(webUrl?: string): Promise<Repository>;
  /** How `head` stands to `base`. Undefined when the server will not say. */
  compare(base: string, head: string): Promise<Position | undefined>;
  /** A file's text at a commit. Null when there is none, undefined when the server will not give it. */
  fileAt(path: string, commit: string): Promise<string | null | undefined>;

  listIssues(query: IssueQuery): AsyncGenerator<IssuePage, void>;
  getIssue(number: number): Promise<Issue>;
  createIssue(fields: NewIssue): Promise<Issue>;
  editIssue(number: number, edit: IssueEdit): Promise<void>;
  listComments(number: number): Promise<Comment[]>;
  addComment(number: number, body: string): Promise<void>;
  /** Who closed an issue last. */
  findCloser(issue: Issue): Promise<Account | undefined>;

  /** The token's user. A workflow's or an app's token may have none. */
  tokenUser(): Promise<string | undefined>;
  tokenApp(): Promise<string | undefined>;
  /** Whether someone may manage the repository's issues. Undefined when the server will not say. */
  isCollaborator(login: string): Promise<boolean | undefined>;
  /** All of them, where the server lists them at little cost. */
  collaborators?(): Promise<string[] | undefined>;
  canAssign(login: string): Promise<boolean>;
}
