import { unique } from "../../domain/collections.js";
import { messageOf } from "../../domain/errors.js";
import { type Finding, placeOf } from "../../domain/finding.js";
import { clip, foldSpace, listSome, printable } from "../../domain/text.js";
import { FixStopped } from "../../fixes/file-change.js";
import { shortHash } from "../../repo/history.js";
import type { Evaluation } from "../to-result.js";
import type { Rejection } from "./edits.js";
import { handOver } from "./hand-over.js";
import type { Session } from "./session.js";
import type { Sifted } from "./sift.js";
import { complaintOf, type Kept, Tally } from "./tally.js";
import { among, without } from "./targets.js";
import { stillFinds } from "./trial.js";

/** Where the fixing of one rule stands. */
export class RuleWork {
  readonly session: Session;
  readonly tally = new Tally();
  /** The rule's result with the fixes that have been kept. */
  current: Evaluation;

  constructor(first: Evaluation, session: Session) {
    this.current = first;
    this.session = session;
  }

  /** Commits or sets aside what was proved, and gives the reason for each target that is left. */
  async settle(
    { proof, rejections, said }: Sifted,
    targets: Finding[],
    model?: string,
  ): Promise<Rejection[]> {
    const explained = [...rejections.flatMap(({ findings }) => findings), ...(proof?.gone ?? [])];
    const left = without(targets, explained);
    // An edit that failed and has no finding of its own may have been for any of them.
    const unplaced = rejections.find(({ findings }) => findings.length === 0);
    const all = [...rejections];
    if (left.length > 0 && unplaced && !proof) unplaced.findings = left;
    else if (left.length > 0 && proof?.gone.length !== 0) {
      // The task asks the agent to say why it leaves a finding.
      const error = said
        ? new FixStopped("rolled-back", `The agent left ${listSome(left.map(placeOf), 3)}.${said}`)
        : stillFinds(left);
      all.push({ findings: left, paths: [], error });
    }
    if (!proof) return all;
    try {
      const { kept, isBuiltOn } = await handOver(proof, model, this.session);
      this.tally.kept.push(kept);
      if (kept.record.state === "applied") this.session.failedCommits = 0;
      if (isBuiltOn) this.current = proof.after;
      return all;
    } catch (error) {
      const rejection = this.rejection(proof.gone, error);
      if (rejection.error.state === "failed") this.session.failedCommits++;
      return [{ ...rejection, isFinal: true }, ...all];
    }
  }

  /** Those of `findings` that no kept fix covers, at their present lines. */
  stillOpen(findings: readonly Finding[]): Finding[] {
    const gone = this.tally.kept.flatMap((kept) => kept.gone);
    return without(among(this.current.result.findings, findings), gone);
  }

  /** Says what became of a batch while the run goes on, so that a person can stop one that gets nowhere. */
  showProgress(batch: Finding[], kept: readonly Kept[], rejections: readonly Rejection[]): void {
    const { onProgress } = this.session.options;
    const outcomes = kept.map(({ record: { commit, detail } }) =>
      commit ? `Committed as ${shortHash(commit)}.` : detail,
    );
    const verified = `${batch.length - this.stillOpen(batch).length} of ${batch.length} verified.`;
    const trouble = rejections.slice(0, 1).map((first) => clip(foldSpace(complaintOf(first)), 300));
    onProgress?.(`  ${printable(unique([verified, ...outcomes, ...trouble]).join(" "))}`);
  }

  /** Any error as the reason why these findings stay open. Only an interruption is thrown on. */
  rejection(findings: Finding[], error: unknown): Rejection {
    this.session.runContext.workspace.signal.throwIfAborted();
    const stopped =
      error instanceof FixStopped ? error : new FixStopped("failed", messageOf(error));
    return { findings, paths: [], error: stopped };
  }
}
