import type { Finding } from "../../domain/finding.js";
import type { FixStep } from "../../domain/fix-step.js";
import { unique } from "../../domain/collections.js";
import { type FileChange, FixStopped, withMovesPaired } from "../../fixes/file-change.js";
import { pathsIn, planChanges } from "../../fixes/plan.js";
import { isProse } from "../../repo/languages.js";
import type { Repo } from "../../repo/repo.js";

/** The smallest part of a fix that is kept or dropped by itself. */
export interface Edit {
  changes: FileChange[];
  /** The findings that it is for, as far as can be told. */
  findings: Finding[];
  /** Where a check gave it as steps. Two such edits may be in one file. */
  steps?: FixStep[];
}

/** An edit that was dropped, or a finding that got none. */
export interface Rejection {
  findings: Finding[];
  paths: string[];
  error: FixStopped;
  /** The edit passed, and its commit failed. Another edit would not help. */
  isFinal?: boolean;
}

export function pathsOf(edits: readonly Edit[]): string[] {
  return unique(edits.flatMap(({ changes }) => changes.map(({ path }) => path)));
}

/** Rethrows what is no failure of the edits. */
export function rejectionOf(edits: readonly Edit[], error: unknown): Rejection {
  if (!(error instanceof FixStopped)) throw error;
  return { findings: edits.flatMap(({ findings }) => findings), paths: pathsOf(edits), error };
}

/** The edits as one set of changes to `base`. */
export function changesOf(edits: readonly Edit[], base: Repo): FileChange[] {
  const steps = edits.flatMap((edit) => edit.steps ?? []);
  return steps.length > 0 ? planChanges(base, steps) : edits.flatMap(({ changes }) => changes);
}

export function editFromSteps(finding: Finding, steps: FixStep[], base: Repo): Edit | Rejection {
  try {
    return { findings: [finding], steps, changes: planChanges(base, steps) };
  } catch (error) {
    return { ...rejectionOf([], error), findings: [finding], paths: unique(pathsIn(steps)) };
  }
}

/**
 * Splits changes into edits, a file each. Where code changed that holds no finding, the others may depend
 * on it, so all the code is one edit.
 */
export function splitChanges(changes: readonly FileChange[], targets: readonly Finding[]): Edit[] {
  const editOf = (part: FileChange[]): Edit => ({
    changes: part,
    findings: targets.filter((finding) => part.some(({ path }) => path === finding.path)),
  });
  const edits = withMovesPaired(changes).map(editOf);
  const code = edits.filter((edit) => !pathsOf([edit]).every(isProse));
  if (code.every(({ findings }) => findings.length > 0)) return edits;
  return [
    editOf(code.flatMap((edit) => edit.changes)),
    ...edits.filter((edit) => !code.includes(edit)),
  ];
}
