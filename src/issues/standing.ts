import { once } from "../domain/collections.js";
import { DAY_MS } from "../domain/dates.js";
import type { Report } from "../domain/report.js";
import type { GitHub } from "../github/client.js";
import { compare } from "../github/repository.js";

/** Whether a report speaks for the default branch, which it must to close or reopen an issue. */
export class Standing {
  /** Why it does not, once that is known. */
  objection: string | undefined;
  readonly #github: GitHub;
  readonly #report: Report;
  readonly #branch: string | undefined;
  readonly #predates = new Map<string, boolean>();

  private constructor(github: GitHub, report: Report, defaultBranch: string | undefined) {
    this.#github = github;
    this.#report = report;
    this.#branch = defaultBranch;
  }

  static async of(github: GitHub, report: Report, branch: string | undefined): Promise<Standing> {
    const standing = new Standing(github, report, branch);
    standing.objection = await standing.#firstObjection();
    return standing;
  }

  async #firstObjection(): Promise<string | undefined> {
    const { dirty, commit, branch } = this.#report;
    if (dirty) return "the work tree had uncommitted changes";
    if (!commit) return "the run was not made on a commit";
    if (!this.#branch) return "GitHub named no default branch";
    const isOnBranch = branch ? branch === this.#branch : isMerged(await this.#position());
    return isOnBranch ? undefined : `the run was not on the default branch, ${this.#branch}`;
  }

  readonly #position = once(async (): Promise<string | undefined> => {
    const [branch, commit] = [this.#branch ?? "", this.#report.commit ?? ""];
    const position = await compare(this.#github, branch, commit);
    // No answer means an unknown commit only on a server that can compare at all.
    return position ?? ((await compare(this.#github, branch, branch)) && "unpushed");
  });

  /** Whether the report may overrule what was seen at commit `since`. Costs requests, so ask only before acting. */
  async overrules(since: string | undefined): Promise<boolean> {
    if (this.objection) return false;
    const position = await this.#position();
    if (position && !isMerged(position)) {
      this.objection = `the run's commit is not on GitHub's ${this.#branch} yet`;
      return false;
    }
    const commit = this.#report.commit ?? "";
    if (position !== "behind" || !since || since === commit) return true;
    if (!this.#predates.has(since)) {
      this.#predates.set(since, (await compare(this.#github, since, commit)) === "behind");
    }
    return !this.#predates.get(since);
  }
}

function isMerged(position: string | undefined): boolean {
  return position === "identical" || position === "behind";
}

/** Whether a run at `time` came after the report. One far in the future, from a slip with --now, blocks no real run. */
export function isLater(time: string | undefined, { startedAt }: Report): boolean {
  const [theirs, ours, now] = [Date.parse(time ?? ""), Date.parse(startedAt), Date.now()];
  return theirs > ours && !(theirs > now + 90 * DAY_MS && ours < now + DAY_MS);
}
