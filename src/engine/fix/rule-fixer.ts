import { messageOf } from "../../domain/errors.js";
import type { Finding } from "../../domain/finding.js";
import type { FixRecord, Result } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import { AgentUnusable, FixStopped } from "../../fixes/file-change.js";
import {
  assertIdentity,
  assertReady,
  uncommitted,
  uncommittedAmong,
} from "../../fixes/readiness.js";
import { MAX_FIX_FILES } from "../../trust/fix-limits.js";
import type { Evaluation } from "../to-result.js";
import { tryAgentFix } from "./agent-fix.js";
import type { Rejection } from "./edits.js";
import { handOver } from "./hand-over.js";
import { assertApproved } from "./make.js";
import { DEFAULT_BATCH_SIZE, type FixAgent } from "./options.js";
import { tryOwnFix } from "./own-fix.js";
import { rerun } from "./rerun.js";
import type { Session } from "./session.js";
import type { Sifted } from "./sift.js";
import { complaintOf, Tally } from "./tally.js";
import { among, hasOwnFix, nextBatch, openIn, whyNotForAgent, without } from "./targets.js";
import { stillFinds } from "./trial.js";

/** An agent that fails this many tries in a row, as when it is not logged in, is asked no more. */
const MAX_CRASHES = 4;

/** Fixes one rule's findings: first with what the rule has, then with the agent, a batch at a time. */
export class RuleFixer {
  readonly #session: Session;
  readonly #first: Evaluation;
  readonly #agent: FixAgent | undefined;
  readonly #tally = new Tally();
  /** The rule's result with the fixes that have been kept. */
  #current: Evaluation;
  /** The findings that were asked for, and are within `--limit`. */
  #targets: Finding[] = [];
  #crashes = 0;

  constructor(first: Evaluation, session: Session) {
    const { requested, agent } = session.options;
    this.#session = session;
    this.#first = this.#current = first;
    this.#agent = requested || first.rule.fixByAgent ? agent : undefined;
  }

  async fix(): Promise<Result> {
    const wanted = this.#wantedIn(this.#first);
    if (wanted.length === 0) return this.#first.result;
    try {
      await this.#start(wanted);
      await this.#fixByRule();
      if (this.#agent) await this.#fixByAgent(this.#agent);
    } catch (error) {
      this.#tally.rejections.push(this.#rejection(wanted, error));
    }
    return this.#tally.applyTo(this.#first.result);
  }

  #wantedIn(evaluation: Evaluation): Finding[] {
    const { requested, only } = this.#session.options;
    if (!requested && !evaluation.rule.autoFix) return [];
    const asked = only?.get(evaluation.rule.id);
    return openIn(evaluation, requested).filter((finding) => {
      if (asked && !asked.includes(finding.fingerprint)) return false;
      return (
        hasOwnFix(evaluation, finding) ||
        (this.#agent !== undefined && !this.#whyNotForAgent(finding))
      );
    });
  }

  #whyNotForAgent(finding: Finding): string | undefined {
    return whyNotForAgent(this.#first, finding, this.#session.gate.boundary);
  }

  async #start(wanted: Finding[]): Promise<void> {
    const session = this.#session;
    const { rule } = this.#first;
    let targets = wanted;
    if (session.room > 0) {
      if (rule.verify !== undefined)
        await assertApproved(this.#first, await session.runContext.commands());
      await session.verifier.assertGreen(rule, session.inCopy);
      targets = await this.#reproduce(wanted);
    }
    const own = targets.filter((finding) => hasOwnFix(this.#current, finding));
    this.#targets = [...own, ...without(targets, own)].slice(0, session.room);
    session.room -= this.#targets.length;
    this.#wait(targets.length - this.#targets.length, "finding", "of --limit");
  }

  /** Runs the rule in a copy first, where an earlier fix or the copy itself could make a finding vanish. */
  async #reproduce(wanted: Finding[]): Promise<Finding[]> {
    const session = this.#session;
    const hasEarlier = session.changes().length > 0;
    const isOwn = this.#first.rule.autoFix && !this.#agent;
    if (!hasEarlier && isOwn) return wanted;
    const where = hasEarlier ? "With the earlier fixes" : "In a copy of the repository";
    this.#current = await session.inCopy((copy) =>
      rerun(this.#first, copy, session.runContext, where),
    );
    const vanished = without(wanted, this.#current.result.findings);
    const targets = this.#wantedIn(this.#current);
    if (!hasEarlier) {
      const error = new FixStopped(
        "declined",
        "The rule does not find it in a copy, so no fix could be proved.",
      );
      if (vanished.length > 0)
        this.#tally.rejections.push({ findings: vanished, paths: [], error });
      return among(targets, wanted);
    }
    this.#tally.arisen = without(this.#current.result.findings, this.#first.result.findings);
    const state = session.hasPending() ? "verified" : "applied";
    const record: FixRecord = { state, detail: "An earlier rule's fix covers it.", paths: [] };
    if (vanished.length > 0) this.#tally.kept.push({ record, gone: vanished, proof: [] });
    return targets;
  }

  async #fixByRule(): Promise<void> {
    const targets = this.#targets.filter((finding) => hasOwnFix(this.#current, finding));
    if (targets.length === 0) return;
    try {
      const { origin, waiting, ...sifted } = await tryOwnFix(this.#current, targets, this.#session);
      const later = waiting.flatMap(({ findings }) => findings);
      this.#targets = without(this.#targets, later);
      this.#wait(waiting.length, "edit", `one run fixes at most ${MAX_FIX_FILES} files of a rule`);
      const model =
        origin === "freehand"
          ? (this.#first.result.judgement?.model ?? "a submitted answer")
          : undefined;
      this.#tally.rejections.push(...(await this.#settle(sifted, without(targets, later), model)));
    } catch (error) {
      const rejection = this.#rejection(targets, error);
      if (rejection.error.state === "refused") throw error;
      this.#tally.rejections.push(rejection);
    }
  }

  async #fixByAgent(agent: FixAgent): Promise<void> {
    const { options } = this.#session;
    let queue = await this.#agentTargets();
    const total = queue.length;
    while (queue.length > 0 && this.#tally.paths().length < MAX_FIX_FILES) {
      if (this.#session.agentTrouble) throw new FixStopped("failed", this.#session.agentTrouble);
      const batch = nextBatch(queue, options.batchSize ?? DEFAULT_BATCH_SIZE);
      const done = total - queue.length;
      options.onProgress?.(
        `${this.#first.rule.name}: ${agent.name} has findings ${done + 1} to ${done + batch.length} of ${total}`,
      );
      let rejections = await this.#tryBatch(agent, batch, []);
      const again = this.#stillOpen(batch);
      // A commit that git or the person's own work has stopped is not the agent's to fix.
      const isWorthRetry = rejections.some(
        ({ error, isFinal }) => !isFinal && error.state !== "declined",
      );
      if (again.length > 0 && isWorthRetry && !this.#session.agentTrouble) {
        options.onProgress?.(`  trying ${count(again.length, "finding")} once more`);
        rejections = await this.#tryBatch(agent, again, rejections.map(complaintOf));
      }
      this.#tally.rejections.push(...rejections);
      options.onProgress?.(
        `  ${batch.length - this.#stillOpen(batch).length} of ${batch.length} verified`,
      );
      queue = this.#stillOpen(without(queue, batch));
    }
    this.#wait(queue.length, "finding", `one run fixes at most ${MAX_FIX_FILES} files of a rule`);
  }

  /** What could not be committed is left out before an agent is paid for it. */
  async #agentTargets(): Promise<Finding[]> {
    const { options, runContext } = this.#session;
    const { repo } = runContext.workspace;
    const open = this.#stillOpen(this.#targets).filter((finding) => !this.#whyNotForAgent(finding));
    if (!options.apply || open.length === 0) return open;
    await assertReady(repo);
    if (!options.dryRun) await assertIdentity(repo);
    const dirty = await uncommittedAmong(
      repo,
      open.flatMap(({ path }) => path ?? []),
    );
    const mixed = open.filter(({ path }) => path && dirty.includes(path));
    if (mixed.length > 0)
      this.#tally.rejections.push({ findings: mixed, paths: dirty, error: uncommitted(dirty) });
    return without(open, mixed);
  }

  async #tryBatch(agent: FixAgent, targets: Finding[], complaints: string[]): Promise<Rejection[]> {
    const session = this.#session;
    const filesLeft = MAX_FIX_FILES - this.#tally.paths().length;
    try {
      const batch = {
        agent,
        before: this.#current,
        targets,
        complaints,
        filesLeft,
        onUsage: this.#tally.spend,
      };
      const sifted = await tryAgentFix(batch, session);
      this.#crashes = 0;
      return await this.#settle(sifted, targets, agent.name);
    } catch (error) {
      const rejection = this.#rejection(targets, error);
      this.#crashes = rejection.error.state === "failed" ? this.#crashes + 1 : 0;
      if (error instanceof AgentUnusable || this.#crashes >= MAX_CRASHES)
        session.agentTrouble = rejection.error.message;
      return [rejection];
    }
  }

  /** Commits or sets aside what was proved, and gives the reason for each target that is left. */
  async #settle(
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
      const { kept, isBuiltOn } = await handOver(proof, model, this.#session);
      this.#tally.kept.push(kept);
      if (isBuiltOn) this.#current = proof.after;
      return all;
    } catch (error) {
      return [{ ...this.#rejection(proof.gone, error), isFinal: true }, ...all];
    }
  }

  /** Those of `findings` that no kept fix covers, at their present lines. */
  #stillOpen(findings: readonly Finding[]): Finding[] {
    const gone = this.#tally.kept.flatMap((kept) => kept.gone);
    return without(among(this.#current.result.findings, findings), gone);
  }

  #wait(amount: number, noun: string, cause: string): void {
    if (amount === 0) return;
    this.#tally.waiting.push(
      `${count(amount, `more ${noun}`)} ${amount === 1 ? "waits" : "wait"}, because ${cause}. Run it again.`,
    );
  }

  #rejection(findings: Finding[], error: unknown): Rejection {
    this.#session.runContext.workspace.signal.throwIfAborted();
    return {
      findings,
      paths: [],
      error: error instanceof FixStopped ? error : new FixStopped("failed", messageOf(error)),
    };
  }
}
