import type { Finding } from "../../domain/finding.js";
import type { Copy } from "../../fixes/copy.js";
import { type FileChange, FixStopped, withMovesPaired } from "../../fixes/file-change.js";
import { MAX_FIX_FILES } from "../../trust/fix-limits.js";
import type { Evaluation } from "../to-result.js";
import { type Edit, splitChanges } from "./edits.js";
import { plannedEdits, rewritesOf, runFixCommand } from "./make.js";
import type { Origin } from "./screen.js";
import type { Session } from "./session.js";
import { sift, type Sifted } from "./sift.js";
import { without } from "./targets.js";
import { Trial } from "./trial.js";

export interface OwnFix extends Sifted {
  origin: Origin;
  /** The edits that are past the limit on files. */
  waiting: Edit[];
}

/** Makes and proves the fix that a rule has by itself: its Fix command, its Tool's rewrites, or its check's steps. */
export function tryOwnFix(
  before: Evaluation,
  targets: Finding[],
  session: Session,
): Promise<OwnFix> {
  const origin = originOf(before, targets);
  return session.inCopy(async (copy) => {
    const trial = await Trial.open(session, copy, { before, targets, origin });
    if (origin === "check" || origin === "freehand") {
      const planned = await plannedEdits(before, targets, copy, session.gate);
      const { now, waiting } = withinLimit(planned.filter((each) => "changes" in each));
      await session.gate.checkFiles(now.flatMap(({ changes }) => changes));
      const { proof, rejections } = await sift(now, trial, session);
      return {
        origin,
        waiting,
        proof,
        rejections: [...planned.filter((each) => "error" in each), ...rejections],
      };
    }
    const changes = await changesBy(before, targets, copy, session);
    if (changes.length === 0) throw new FixStopped("rolled-back", "The fix changes no file.");
    await session.gate.checkFiles(changes);
    const files = withMovesPaired(changes).flatMap((part) => splitChanges(part, targets));
    const { now, waiting } = withinLimit(
      files.sort((a, b) => Math.sign(b.findings.length) - Math.sign(a.findings.length)),
    );
    // A finding with no place goes only with the last file, so a first part is proved by the whole.
    const isPart = waiting.length > 0 && now.every(({ findings }) => findings.length === 0);
    if (isPart) await trial.prove(files, 1);
    const edits = splitChanges(
      now.flatMap((edit) => edit.changes),
      targets,
    );
    return { origin, waiting, ...(await sift(edits, trial, session, isPart ? 0 : 1)) };
  });
}

function originOf({ rule, rewrites }: Evaluation, targets: readonly Finding[]): Origin {
  if (rule.fix !== undefined) return "command";
  if (rewrites) return "tool";
  return targets.every(({ hasFix }) => hasFix) ? "check" : "freehand";
}

async function changesBy(
  before: Evaluation,
  targets: Finding[],
  copy: Copy,
  session: Session,
): Promise<FileChange[]> {
  const { fix } = before.rule;
  if (fix === undefined) return rewritesOf(before, targets, copy);
  const changes = await runFixCommand(fix, before, copy, await session.runContext.commands());
  // The command fixes all that it can, and only some findings may have been asked for.
  const isNarrowed =
    session.options.only?.has(before.rule.id) === true || session.options.limit !== undefined;
  const others = isNarrowed ? without(before.result.findings, targets) : [];
  const holds = (findings: Finding[], part: FileChange[]): boolean =>
    findings.some((finding) => part.some(({ path }) => path === finding.path));
  return withMovesPaired(changes)
    .filter((part) => holds(targets, part) || !holds(others, part))
    .flat();
}

/** The first edits that together touch no more files than one fix may. A move counts once. */
function withinLimit(edits: readonly Edit[]): { now: Edit[]; waiting: Edit[] } {
  const files = new Set<string>();
  const [now, waiting]: [Edit[], Edit[]] = [[], []];
  for (const edit of edits) {
    const own = withMovesPaired(edit.changes).flatMap(([first]) => first?.path ?? []);
    const added = own.filter((path) => !files.has(path));
    const fits = files.size + added.length <= MAX_FIX_FILES;
    if (fits) added.forEach((path) => files.add(path));
    (fits ? now : waiting).push(edit);
  }
  return { now, waiting };
}
