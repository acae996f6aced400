import { once } from "../domain/collections.js";
import { isCollaborator, tokenApp, tokenUser } from "../tracker/github/accounts.js";
import type { GitHub } from "../tracker/client.js";
import type { Account, Issue } from "../tracker/github/issues.js";
import { LABEL, TITLE_PREFIX } from "./names.js";

const ACTIONS_BOT = "github-actions[bot]";

/** Decides whose markers count, asking GitHub as little as it can. */
export class Authors {
  readonly #github: GitHub;
  readonly #trusted = new Set([ACTIONS_BOT]);
  readonly #outsiders = new Set<string>();
  /** An account that files for harness-gc is known, so no other is taken for the token's. */
  #hasFiler = false;

  constructor(github: GitHub) {
    this.#github = github;
  }

  readonly user = once(() => tokenUser(this.#github));
  readonly #app = once(() => tokenApp(this.#github));

  /** Call it with the author of an issue that this token has opened. */
  admit(account: Account | undefined): void {
    if (account) this.#trusted.add(account.login);
    this.#hasFiler = true;
  }

  /** Whether a comment may be ours. One whose author the server leaves out may. */
  async mayBeOurs(account: Account | undefined): Promise<boolean> {
    return !account || this.#trusted.has(account.login) || account.login === (await this.user());
  }

  /** The issues whose markers count. One issue that vouches for its author does so for all of theirs. */
  async trusted(issues: Issue[]): Promise<Issue[]> {
    for (const issue of issues.toSorted((a, b) => a.number - b.number)) {
      const { author, association } = issue;
      if (!author) continue;
      const isTrusted =
        this.#trusted.has(author.login) ||
        isInsider(association) ||
        (await this.#isTokens(issue, author)) ||
        (await this.#collaborates(issue, author));
      if (!isTrusted) continue;
      this.#trusted.add(author.login);
      this.#hasFiler ||= author.isBot || association === undefined;
    }
    // GitHub gives the association even of a deleted account. A server that gives neither tells no outsiders apart.
    return issues.filter(({ author, association }) =>
      author ? this.#trusted.has(author.login) : !association || isInsider(association),
    );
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

  async #collaborates({ association, labels }: Issue, { login, isBot }: Account): Promise<boolean> {
    // A private member of the organisation shows as NONE, but GitHub drops an outsider's labels.
    const isWorthAsking =
      labels.includes(LABEL) || association === "MEMBER" || association === undefined;
    if (isBot || !isWorthAsking || this.#outsiders.has(login)) return false;
    const verdict = (await isCollaborator(this.#github, login)) ?? association === "MEMBER";
    if (!verdict) this.#outsiders.add(login);
    return verdict;
  }
}

function isInsider(association: string | undefined): boolean {
  return association === "OWNER" || association === "COLLABORATOR";
}
