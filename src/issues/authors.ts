import { memoize, once, unique } from "../domain/collections.js";
import { TrackerError } from "../tracker/errors.js";
import type { Account, Authored, Issue, Tracker } from "../tracker/tracker.js";
import { DASHBOARD_TITLE, LABEL, TITLE_PREFIX } from "./names.js";

/** Decides whose markers and commands count, asking the server as little as it can. */
export class Authors {
  readonly #tracker: Tracker;
  readonly #trusted: Set<string>;
  /** An account that files for harness-gc is known, so no other is taken for the token's. */
  #hasFiler = false;

  constructor(tracker: Tracker) {
    this.#tracker = tracker;
    this.#trusted = new Set([tracker.conventions.workflowAccount]);
  }

  readonly user = once(() => this.#tracker.tokenUser());
  readonly #app = once(() => this.#tracker.tokenApp());
  readonly isCollaborator = memoize((login: string) => this.#tracker.isCollaborator(login));

  /** Call it with the author of an issue that this token has opened. */
  admit(account: Account | undefined): void {
    if (account) this.#trusted.add(account.login);
    this.#hasFiler = true;
  }

  /** Whether a comment may be ours. One whose author the server leaves out may. */
  async mayBeOurs(account: Account | undefined): Promise<boolean> {
    return !account || this.#trusted.has(account.login) || account.login === (await this.user());
  }

  /** Whether a comment is known to come from a person who may manage the issues. */
  async mayTriage({ author, association }: Authored): Promise<boolean> {
    if (!author || author.isBot) return false;
    return isInsider(association) || (await this.isCollaborator(author.login)) === true;
  }

  /** The token's own account, where the server names it. */
  async own(): Promise<string | undefined> {
    return (await this.user()) ?? this.#app();
  }

  /** The accounts that are known to file, or to be able to. */
  async filers(): Promise<string[]> {
    const others = (await this.#tracker.collaborators?.()) ?? [];
    return unique([(await this.own()) ?? [], ...this.#trusted, others].flat());
  }

  /**
   * The issues whose markers count. One issue that vouches for its author does so for all of theirs.
   * Throws where that cannot be settled, since a wrong guess would file duplicates or obey an outsider.
   */
  async trusted(issues: Issue[]): Promise<Issue[]> {
    const unsettled: Issue[] = [];
    for (const issue of issues.toSorted((a, b) => a.number - b.number)) {
      const { author, association } = issue;
      if (!author) continue;
      const isTrusted =
        this.#trusted.has(author.login) ||
        isInsider(association) ||
        (await this.#isTokens(issue, author)) ||
        (await this.#collaborates(issue, author));
      if (isTrusted === undefined) unsettled.push(issue);
      if (!isTrusted) continue;
      this.#trusted.add(author.login);
      this.#hasFiler ||= author.isBot || association === undefined;
    }
    // GitHub gives the association even of a deleted account. A server that gives neither tells no outsiders apart.
    const counts = ({ author, association }: Issue): boolean =>
      author ? this.#trusted.has(author.login) : !association || isInsider(association);
    const doubt = unsettled.find((issue) => !counts(issue));
    if (doubt) throw unsettledAuthor(doubt);
    return issues.filter(counts);
  }

  async #isTokens({ association, labels, title }: Issue, author: Account): Promise<boolean> {
    const known = (await this.user()) ?? (author.isBot ? await this.#app() : undefined);
    if (known) return author.login === known;
    // The server names nobody, so the token's is the first account that filed as we do.
    // An outsider can copy a title, but can neither set a label nor install an app.
    const isLabelled = labels.includes(LABEL);
    const isFiled = author.isBot
      ? isLabelled || title.startsWith(TITLE_PREFIX)
      : isLabelled && association === undefined;
    return isFiled && !this.#hasFiler;
  }

  /** Undefined for an issue that looks like one of ours, where the server will not say. */
  async #collaborates(
    { association, labels, title }: Issue,
    { login, isBot }: Account,
  ): Promise<boolean | undefined> {
    if (isBot) return false;
    // A private member of the organisation shows as NONE, but a server drops an outsider's labels.
    const isLabelled = labels.includes(LABEL);
    // Gitea's list of collaborators lacks site administrators and those who have left.
    if (isLabelled && this.#tracker.conventions.name === "Gitea") return true;
    const looksOurs =
      isLabelled ||
      (title === DASHBOARD_TITLE && (association === undefined || !(await this.own())));
    if (!looksOurs && association !== "MEMBER" && association !== undefined) return false;
    const verdict = await this.isCollaborator(login);
    return verdict ?? (association === "MEMBER" || (looksOurs ? undefined : false));
  }
}

function isInsider(association: string | undefined): boolean {
  return association === "OWNER" || association === "COLLABORATOR";
}

function unsettledAuthor({ number, author }: Issue): TrackerError {
  return new TrackerError(
    "refused",
    `Issue ${number} holds a harness-gc marker, and the server will not say whether its author, ${author?.login}, is a collaborator.`,
    "Use that account's token, or one that may read the repository's collaborators. If an outsider wrote it, delete the issue or its marker.",
  );
}
