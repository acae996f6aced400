import type { Source } from "../domain/finding.js";
import { isWithin } from "../domain/globs.js";
import { didRun, type NotChecked, type Result } from "../domain/result.js";

/** Whether the part of the check that is `source` ran to the end on a path, or with none, everywhere. */
export function wasChecked(
  result: Result,
  { source, path, kind }: Omit<NotChecked, "message">,
): boolean {
  if (!didRun(result) || !hasRun(result, source)) return false;
  return !result.notChecked.some(
    (gap) =>
      gap.source === source &&
      (!gap.kind || !kind || gap.kind === kind) &&
      (!gap.path || !path || overlap(path, gap.path)),
  );
}

// A model's verdict alone says nothing of what a command or a built-in found, nor the other way round.
function hasRun({ runner, judgement }: Result, source: Source): boolean {
  if (source === "agent") return judgement !== undefined;
  if (runner.kind === "agent") return runner.check !== undefined;
  // A saved report may leave its runner out.
  return runner.kind !== "none" || judgement === undefined;
}

function overlap(path: string, gap: string): boolean {
  const folder = gap.replace(/^\.\/|\/+$/g, "");
  return folder === "." || folder === "" || isWithin(path, folder) || isWithin(folder, path);
}
