import { once } from "../domain/collections.js";
import { isCollaborator, tokenApp, tokenUser } from "../github/accounts.js";
import type { GitHub } from "../github/client.js";
import type { Account, Issue } from "../github/issues.js";
import { LABEL } from "./names.js";

const ACTIONS_BOT = "github-actions[bot]";

/** Decides whose markers count, asking GitHub as little as it can. */
export class Authors {
  readonly #github: GitHub;
  readonly #trusted = new Set([ACTIONS_BOT]);
  readonly #outsiders = new Set<string>();
  #hasOwnBot = false;

  constructor(github: GitHub) {
    this.#github = github;
  }

  readonly user = once(() => tokenUser(this.#github));
  readonly #app = once(() => tokenApp(this.#github));

  /** Call it with the author of an issue that this token has opened. */
  admit(account: Account | undefined): void {
    if (account) this.#trusted.add(account.login);
    this.#hasOwnBot = true;
  }

  async isKnown(account: Account | undefined): Promise<boolean> {
    if (!account) return false;
    return this.#trusted.has(account.login) || account.login === (await this.user());
  }

  /** Ask about the oldest issue first. */
  async trusts(issue: Issue): Promise<boolean> {
    const { author } = issue;
    if (!author) return false;
    if (this.#trusted.has(author.login) || (await this.#vouchesFor(issue, author))) {
      this.#trusted.add(author.login);
      this.#hasOwnBot ||= author.isBot;
      return true;
    }
    return false;
  }

  async #vouchesFor({ association, labels }: Issue, { login, isBot }: Account): Promise<boolean> {
    if (association === "OWNER" || association === "COLLABORATOR") return true;
    const user = await this.user();
    if (login === user) return true;
    const isLabelled = labels.includes(LABEL);
    if (isBot) {
      if (user) return false;
      // Where the server cannot name the token's app, it is the first that filed with our label.
      const app = await this.#app();
      return app ? login === app : isLabelled && !this.#hasOwnBot;
    }
    // A private member of the organisation shows as NONE, but GitHub drops an outsider's labels.
    const isWorthAsking = isLabelled || association === "MEMBER" || association === undefined;
    if (!isWorthAsking || this.#outsiders.has(login)) return false;
    const verdict = (await isCollaborator(this.#github, login)) ?? association === "MEMBER";
    if (!verdict) this.#outsiders.add(login);
    return verdict;
  }
}
