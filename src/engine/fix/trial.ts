import type { Finding } from "../../domain/finding.js";
import type { Copy } from "../../fixes/copy.js";
import { type FileChange, FixStopped } from "../../fixes/file-change.js";
import { isOnlyHidden } from "../../fixes/gutting.js";
import { checkpoint } from "../../fixes/observe.js";
import { isProse } from "../../repo/languages.js";
import { checkOf } from "../../runners/bind.js";
import type { Evaluation } from "../to-result.js";
import { type Control, controlFor, withUnproved } from "./control.js";
import { changesOf, type Edit } from "./edits.js";
import { assertNothingNew, losesQuote, rerun } from "./rerun.js";
import type { Origin } from "./screen.js";
import type { Session } from "./session.js";
import { among, named, without } from "./targets.js";

/** Edits that have passed together. */
export interface Proof {
  edits: Edit[];
  changes: FileChange[];
  /** The targets that they fix. */
  gone: Finding[];
  before: Evaluation;
  /** The rule's result with them. */
  after: Evaluation;
}

export interface Attempt {
  before: Evaluation;
  targets: Finding[];
  origin: Origin;
}

/** Tries sets of edits, one after another, in one copy. */
export class Trial {
  readonly #session: Session;
  readonly #copy: Copy;
  readonly #restore: () => Promise<void>;
  readonly #control: Control;
  readonly attempt: Attempt;

  private constructor(
    session: Session,
    copy: Copy,
    attempt: Attempt,
    restore: () => Promise<void>,
  ) {
    this.#session = session;
    this.#copy = copy;
    this.attempt = attempt;
    this.#restore = restore;
    this.#control = controlFor(attempt.before, session);
  }

  /** Each set is tried on the copy as it is at this moment. */
  static async open(session: Session, copy: Copy, attempt: Attempt): Promise<Trial> {
    return new Trial(session, copy, attempt, await checkpoint(copy));
  }

  /** Throws FixStopped unless the edits fix at least `least` of the targets, and break nothing. */
  async prove(edits: Edit[], least: number): Promise<Proof> {
    const { gate, runContext, verifier } = this.#session;
    const { before, targets, origin } = this.attempt;
    const copy = this.#copy;
    await this.#restore();
    const changes = changesOf(edits, copy.view());
    await copy.commit(changes);
    gate.checkScripts(copy.view());
    const again = await rerun(before, copy, runContext);
    const after = await withUnproved(before, again, changes, this.#control);
    assertNothingNew(before, after);
    const edited = edits.flatMap(({ findings }) => findings);
    const gone = goneFrom(after, targets, changes, edited);
    if (gone.length < least) {
      const left = without(edited, gone);
      throw stillFinds(left.length > 0 ? left : without(targets, gone));
    }
    if (origin === "freehand") assertNotHidden(after, gone, changes);
    await verifier.assertStillGreen(before.rule, copy);
    const result = { ...after.result, findings: without(after.result.findings, gone) };
    return { edits, changes, gone, before, after: { ...after, result } };
  }
}

export function stillFinds(findings: readonly Finding[]): FixStopped {
  return new FixStopped("rolled-back", `With the fix, the rule still finds: ${named(findings)}`);
}

/** A model's finding is gone when its quote is, or, if it has none, when its own edit is made. */
export function goneFrom(
  after: Evaluation,
  targets: Finding[],
  changes: FileChange[],
  edited: Finding[] = [],
): Finding[] {
  const unfound = new Set(without(targets, after.result.findings));
  return targets.filter((finding) => {
    if (finding.source !== "agent") return unfound.has(finding);
    return finding.quote === undefined
      ? among([finding], edited).length > 0
      : losesQuote(finding, changes);
  });
}

/** A stale reference can leave the report and stay on the page: in a comment, or without its backticks. */
export function assertNotHidden(after: Evaluation, gone: Finding[], changes: FileChange[]): void {
  if (checkOf(after.runner) !== "documentation-freshness") return;
  // Where something else was added or changed, that may be what the line refers to.
  if (!changes.every(({ path, before }) => before && isProse(path))) return;
  const hidden = gone.filter(
    (finding) =>
      !`${finding.quote}`.includes("#") &&
      !finding.kind?.includes("anchor") &&
      isOnlyHidden(finding, changes),
  );
  if (hidden.length > 0)
    throw new FixStopped(
      "rolled-back",
      `Silencing is no fix: the text is hidden from the rule, and still says the same: ${named(hidden)}`,
    );
}
