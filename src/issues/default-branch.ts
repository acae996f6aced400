import { once } from "../domain/collections.js";
import type { Report } from "../domain/report.js";
import type { Position, Tracker } from "../tracker/tracker.js";
import type { Checkout } from "./checkout.js";

/** Where commits are compared: on the server, or in the checkout where the server will not say. */
export interface CommitSources {
  tracker: Tracker;
  checkout: Checkout;
}

/** Whether a report speaks for the default branch, which it must to close or reopen an issue. */
export class DefaultBranchCheck {
  /** Why it does not, once that is known. */
  objection: string | undefined;
  /** The run was made on another branch. */
  isElsewhere = false;
  readonly #sources: CommitSources;
  readonly #commit: string;
  readonly #branch: string;
  readonly #predates = new Map<string, boolean>();

  private constructor(sources: CommitSources, commit: string, defaultBranch: string) {
    this.#sources = sources;
    this.#commit = commit;
    this.#branch = defaultBranch;
  }

  /** `named` is the default branch, where the server gives it. */
  static async of(
    sources: CommitSources,
    report: Report,
    named?: string,
  ): Promise<DefaultBranchCheck> {
    const branch = named ?? (await sources.checkout.defaultBranch(report.branch));
    const standing = new DefaultBranchCheck(sources, report.commit ?? "", branch ?? "");
    standing.isElsewhere = Boolean(branch && report.commit) && !(await standing.#isOn(report));
    standing.objection = standing.#firstObjection(report);
    return standing;
  }

  async #isOn({ branch }: Report): Promise<boolean> {
    return branch ? branch === this.#branch : isMerged(await this.#position());
  }

  #firstObjection({ dirty, commit }: Report): string | undefined {
    if (dirty) return "the work tree had uncommitted changes";
    if (!commit) return "the run was not made on a commit";
    if (!this.#branch)
      return `neither ${this.#sources.tracker.conventions.name} nor origin/HEAD names the default branch`;
    return this.isElsewhere ? `the run was not on the default branch, ${this.#branch}` : undefined;
  }

  readonly #position = once(async (): Promise<Position | undefined> => {
    const { tracker, checkout } = this.#sources;
    const position = await tracker.compare(this.#branch, this.#commit);
    if (position) return position;
    // No answer means a commit that was never pushed only on a server that can compare at all.
    const canCompare = await tracker.compare(this.#branch, this.#branch);
    return canCompare ? "ahead" : checkout.positionOn(this.#branch);
  });

  /** Whether the report may overrule what was seen at commit `since`. Costs requests, so ask only before acting. */
  async overrules(since: string | undefined): Promise<boolean> {
    if (this.objection) return false;
    const position = await this.#position();
    if (position && !isMerged(position)) {
      this.objection = `the run's commit is not on ${this.#sources.tracker.conventions.name}'s ${this.#branch} yet`;
      return false;
    }
    if (position === "identical" || !since || since === this.#commit) return true;
    if (!this.#predates.has(since)) {
      const { tracker, checkout } = this.#sources;
      const order =
        (await tracker.compare(since, this.#commit)) ?? (await checkout.positionTo(since));
      this.#predates.set(since, order === "behind");
    }
    return !this.#predates.get(since);
  }
}

function isMerged(position: Position | undefined): boolean {
  return position === "identical" || position === "behind";
}
