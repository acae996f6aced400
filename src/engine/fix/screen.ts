import type { Finding } from "../../domain/finding.js";
import { type FileChange, FixStopped } from "../../fixes/file-change.js";
import { whyGutted } from "../../fixes/gutting.js";
import { whySilencing } from "../../fixes/silencing.js";
import { whyUnparsable } from "../../fixes/syntax.js";

/** Who made a fix. A check's steps and a Tool's rewrites are the rule's own answer, so they silence nothing. */
export type Origin = "check" | "tool" | "command" | "freehand" | "unknown";

/** Throws for what can be seen in the changes alone: a syntax error, or a finding that is silenced. */
export async function screen(
  changes: readonly FileChange[],
  targets: readonly Finding[],
  origin: Origin,
): Promise<void> {
  const isFreehand = origin === "freehand" || origin === "unknown";
  const silencing =
    isFreehand || origin === "command"
      ? (whySilencing(changes, { targets, isFreehand }) ??
        changes.map((change) => whyGutted(change, targets, origin === "freehand")).find(Boolean))
      : undefined;
  if (silencing) throw new FixStopped("rolled-back", silencing);
  for (const change of changes) {
    // A file that only moves is as sound as it was.
    const isMoved =
      !change.before &&
      changes.some(({ before }) => before && change.after?.content.equals(before.content));
    const error = isMoved ? undefined : await whyUnparsable(change);
    if (error) throw new FixStopped("rolled-back", error);
  }
}
