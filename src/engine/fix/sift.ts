import { FixStopped } from "../../fixes/file-change.js";
import { uncommitted, uncommittedAmong } from "../../fixes/readiness.js";
import { isProse } from "../../repo/languages.js";
import { type Edit, pathsOf, type Rejection, rejectionOf } from "./edits.js";
import { screen } from "./screen.js";
import type { Session } from "./session.js";
import { among } from "./targets.js";
import { type Proof, stillFinds, type Trial } from "./trial.js";

/** Each try runs the rule and perhaps a whole test suite. */
const MAX_TRIES = 24;

export interface Sifted {
  proof?: Proof;
  rejections: Rejection[];
  /** A sentence with the agent's last words, to follow another. Empty if it had none. */
  said?: string;
}

/** Finds the edits that pass together, and why each other one does not. */
export async function sift(
  edits: Edit[],
  trial: Trial,
  session: Session,
  least = 1,
): Promise<Sifted> {
  const sifted: Sifted = { rejections: [] };
  let tries = 0;
  const add = async (group: Edit[]): Promise<void> => {
    const { edits: kept = [], gone } = sifted.proof ?? {};
    try {
      tries++;
      sifted.proof = await trial.prove([...kept, ...group], gone ? gone.length + 1 : least);
    } catch (error) {
      const rejection = rejectionOf(group, error);
      if (rejection.error.state === "refused") throw error;
      if (group.length === 1 || tries >= MAX_TRIES) return void sifted.rejections.push(rejection);
      const half = Math.ceil(group.length / 2);
      await add(group.slice(0, half));
      await add(group.slice(half));
    }
  };
  const sound = await screened(edits, trial, session, sifted.rejections);
  if (sound.length > 0) await add(sound);
  if (sifted.proof && least > 0) await dropIdle(sifted, sifted.proof, trial);
  return sifted;
}

async function screened(
  edits: Edit[],
  { attempt }: Trial,
  { runContext, options }: Session,
  rejections: Rejection[],
): Promise<Edit[]> {
  const dirty = options.apply
    ? await uncommittedAmong(runContext.workspace.repo, pathsOf(edits))
    : [];
  const sound: Edit[] = [];
  for (const edit of edits) {
    try {
      const mixed = pathsOf([edit]).filter((path) => dirty.includes(path));
      if (mixed.length > 0) throw uncommitted(mixed);
      await screen(edit.changes, attempt.before.result.findings, attempt.origin);
      sound.push(edit);
    } catch (error) {
      rejections.push(rejectionOf([edit], error));
    }
  }
  return sound;
}

/** An edit that fixes nothing is unproved, and must not ride along with those that do. */
async function dropIdle(sifted: Sifted, { edits, gone }: Proof, trial: Trial): Promise<void> {
  const { targets, origin } = trial.attempt;
  // Code and its documents may have to change together, so only a fix to documents alone is held to this.
  const needsNoOthers = origin === "freehand" && targets.every(({ path }) => path && isProse(path));
  const idle = edits.filter(({ findings }) =>
    findings.length > 0 ? among(findings, gone).length === 0 : needsNoOthers,
  );
  if (idle.length === 0 || idle.length === edits.length) return;
  try {
    sifted.proof = await trial.prove(
      edits.filter((edit) => !idle.includes(edit)),
      gone.length,
    );
  } catch (error) {
    if (!(error instanceof FixStopped)) throw error;
    // The other edits need them after all.
    return;
  }
  for (const edit of idle) {
    const error =
      edit.findings.length > 0
        ? stillFinds(edit.findings)
        : new FixStopped("rolled-back", "This edit was dropped, because no finding needs it.");
    sifted.rejections.push(rejectionOf([edit], error));
  }
}
