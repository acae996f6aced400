import { unique } from "../../domain/collections.js";
import { type Finding, placeOf } from "../../domain/finding.js";
import { addUsage } from "../../domain/report.js";
import { type FixRecord, restate, type Result, type TokenUsage } from "../../domain/result.js";
import { count, listSome } from "../../domain/text.js";
import { shortHash } from "../../repo/history.js";
import { MAX_FIX_FILES } from "../../trust/fix-limits.js";
import type { Rejection } from "./edits.js";
import { authorLine, NOT_TESTED } from "./proposal.js";
import { trustViolation } from "./rewriting.js";
import { among, without } from "./targets.js";

const MAX_SHOWN = 5;

export const TOO_MANY_FILES = `one run fixes at most ${MAX_FIX_FILES} files of a rule`;

/** One proved set of changes, and what was done with it. */
export interface Kept {
  record: FixRecord;
  gone: Finding[];
  proof: string[];
  model?: string;
}

/** What became of one rule's findings, over all its batches. */
export class Tally {
  readonly kept: Kept[] = [];
  readonly rejections: Rejection[] = [];
  /** Sentences on what a limit left for another run. */
  readonly waiting: string[] = [];
  /** Findings that an earlier rule's fix brought about, such as those of a file that has moved. */
  arisen: Finding[] = [];
  #usage: TokenUsage | undefined;

  readonly spend = (usage: TokenUsage): void => {
    this.#usage = this.#usage ? addUsage(this.#usage, usage) : usage;
  };

  wait(amount: number, noun: string, cause: string): void {
    const subject = count(amount, `more ${noun} waits`, `more ${noun}s wait`);
    if (amount > 0) this.waiting.push(`${subject}, because ${cause}. Run it again.`);
  }

  paths(): string[] {
    return unique(this.kept.flatMap(({ record }) => record.paths));
  }

  /** The rule's result, with its fix. */
  applyTo(result: Result): Result {
    const gone = this.kept.flatMap((kept) => kept.gone);
    // A later try may have fixed what an earlier one failed on.
    const rejections = this.rejections.filter(
      ({ findings }) => findings.length === 0 || without(findings, gone).length > 0,
    );
    const fix = this.#record(rejections, gone);
    if (!fix)
      return this.waiting.length > 0
        ? { ...result, notes: [...result.notes, ...this.waiting] }
        : result;
    if (fix.state === "refused") {
      const { status, reason, detail, remedy } = trustViolation(fix.detail);
      return { ...result, fix, status, reason, detail, remedy };
    }
    const applied = this.kept.flatMap((kept) => (kept.record.state === "applied" ? kept.gone : []));
    const fixable = new Set(among(result.findings, gone));
    const fixed = new Set(among([...fixable], applied));
    const findings = result.findings.map((finding) =>
      fixable.has(finding)
        ? { ...finding, fixable: true, ...(fixed.has(finding) && { fixed: true }) }
        : finding,
    );
    const arisen = fix.state === "applied" ? without(this.arisen, gone) : [];
    return restate({ ...result, findings: [...findings, ...arisen], fix });
  }

  #record(rejections: Rejection[], gone: Finding[]): FixRecord | undefined {
    const left = rejections.map(({ findings, paths, error }) => ({
      fingerprints: without(findings, gone).map(({ fingerprint }) => fingerprint),
      paths,
      why: error.message,
    }));
    const extras = { ...(left.length > 0 && { left }), ...(this.#usage && { usage: this.#usage }) };
    const complaints = unique(rejections.map(complaintOf));
    const shown = [
      ...complaints.slice(0, MAX_SHOWN),
      ...(complaints.length > MAX_SHOWN ? [`And ${complaints.length - MAX_SHOWN} more.`] : []),
    ];
    if (this.kept.length === 0) {
      const worst = rejections.find(({ error }) => error.state === "refused") ?? rejections[0];
      return (
        worst && {
          state: worst.error.state,
          detail: [...shown, ...this.waiting].join("\n"),
          paths: [],
          ...extras,
        }
      );
    }
    // Once something is committed the record is of that, and the rest is only mentioned.
    const applied = this.kept.filter(({ record }) => record.state === "applied");
    const main = applied.length > 0 ? applied : this.kept;
    const unapplied = this.kept
      .filter((kept) => !main.includes(kept))
      .map(({ record }) => `Not applied: ${listSome(record.paths)}. ${record.detail}`);
    const records = main.map(({ record }) => record);
    const commits = records.flatMap(({ commit }) => commit ?? []);
    const proof = unique(main.flatMap((kept) => kept.proof));
    const model = main.find((kept) => kept.model)?.model;
    const byModel = main.filter((kept) => kept.model).length;
    const author =
      byModel < main.length ? `A model wrote part of it (${model}).` : authorLine(model);
    const summary = [
      ...(commits.length > 1
        ? [`It is ${count(commits.length, "commit")}: ${listSome(commits.map(shortHash))}.`]
        : []),
      ...unique(records.map(({ detail }) => detail)),
      ...proof.filter((line) => line === NOT_TESTED || line.endsWith("before and after.")),
      ...(model ? [author] : []),
    ];
    const diff = records.map((record) => record.diff ?? "").join("");
    return {
      state: applied.length > 0 ? "applied" : "verified",
      detail: [
        summary.join(" "),
        ...unapplied,
        ...shown.map((line) => `Not fixed: ${line}`),
        ...this.waiting,
      ].join("\n"),
      paths: unique(records.flatMap(({ paths }) => paths)),
      ...(commits.length > 0 && { commit: commits.at(-1), commits }),
      ...(diff && { diff }),
      ...(proof.length > 0 && { proof, tested: !proof.includes(NOT_TESTED) }),
      ...(model && { model }),
      ...extras,
    };
  }
}

/** Names the edit that failed, or else its findings, and says why. */
export function complaintOf({ findings, paths, error }: Rejection): string {
  const places = unique(findings.map(placeOf).filter(Boolean));
  const isOne = findings.length === 1 && paths.length <= 1;
  const where = listSome(paths.length === 0 || (isOne && places.length > 0) ? places : paths, 3);
  return where && !error.message.includes(where) ? `${where}: ${error.message}` : error.message;
}
