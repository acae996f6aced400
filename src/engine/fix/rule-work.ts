import { messageOf } from "../../domain/errors.js";
import type { Finding } from "../../domain/finding.js";
import { FixStopped } from "../../fixes/file-change.js";
import type { Evaluation } from "../to-result.js";
import type { Rejection } from "./edits.js";
import { handOver } from "./hand-over.js";
import type { Session } from "./session.js";
import type { Sifted } from "./sift.js";
import { Tally } from "./tally.js";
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
    { proof, rejections }: Sifted,
    targets: Finding[],
    model?: string,
  ): Promise<Rejection[]> {
    const explained = [...rejections.flatMap(({ findings }) => findings), ...(proof?.gone ?? [])];
    const left = without(targets, explained);
    // An edit that failed and has no finding of its own may have been for any of them.
    const unplaced = rejections.find(({ findings }) => findings.length === 0);
    const all = [...rejections];
    if (left.length > 0 && unplaced && !proof) unplaced.findings = left;
    else if (left.length > 0 && proof?.gone.length !== 0)
      all.push({ findings: left, paths: [], error: stillFinds(left) });
    if (!proof) return all;
    try {
      const { kept, isBuiltOn } = await handOver(proof, model, this.session);
      this.tally.kept.push(kept);
      if (isBuiltOn) this.current = proof.after;
      return all;
    } catch (error) {
      return [{ ...this.rejection(proof.gone, error), isFinal: true }, ...all];
    }
  }

  /** Those of `findings` that no kept fix covers, at their present lines. */
  stillOpen(findings: readonly Finding[]): Finding[] {
    const gone = this.tally.kept.flatMap((kept) => kept.gone);
    return without(among(this.current.result.findings, findings), gone);
  }

  /** Any error as the reason why these findings stay open. Only an interruption is thrown on. */
  rejection(findings: Finding[], error: unknown): Rejection {
    this.session.runContext.workspace.signal.throwIfAborted();
    const stopped =
      error instanceof FixStopped ? error : new FixStopped("failed", messageOf(error));
    return { findings, paths: [], error: stopped };
  }
}
