import type { FixStep } from "../../domain/fix-step.js";
import { pathMatcher } from "../../domain/globs.js";
import type { Rule } from "../../domain/rule.js";
import { clip, foldSpace } from "../../domain/text.js";
import type { Claim } from "../answer.js";
import type { View } from "../view.js";

export type Edit = Extract<FixStep, { kind: "edit" }>;

/** A claim's edits as a fix, or why they are set aside. Its finding stands either way. */
export interface Proposal {
  fix?: Edit[];
  setAside?: string;
}

/** Weighs what only the verifier knows. Whether an edit is in bounds, fits and works is for the fix gate. */
export async function proposalOf(view: View, rule: Rule, claim: Claim): Promise<Proposal> {
  const { edits = [], quote, missing } = claim;
  if (edits.length === 0) return {};
  if (!rule.autoFix) return { setAside: "the rule does not have Auto-fix: true" };

  const pathOf = ({ path }: { path: string }): string => view.repo.inside(path) ?? path;
  const excluded = edits.map(pathOf).find(pathMatcher(rule.exclude));
  if (excluded) return { setAside: `${excluded} is in the rule's Exclude` };

  // The gate sees a quote go. For an absence it has nothing to look for.
  const name = !quote && missing && (missing.text ?? missing.path.replace(/.*\//, ""));
  const times = (text: string): number => foldSpace(text).split(name || "").length;
  if (name && edits.every((edit) => times(edit.old) === times(edit.new))) {
    return { setAside: `they neither add nor remove "${clip(name, 100)}"` };
  }

  const isRead = (await view.files()).has(claim.path);
  const text = isRead ? view.textOf(claim.path) : undefined;
  const fix = edits.map((given): Edit => {
    const edit = { kind: "edit" as const, ...given };
    return text && claim.line && pathOf(edit) === claim.path
      ? onLine(edit, text, claim.line)
      : edit;
  });
  return { fix };
}

/** Text to replace that the file has many times means the one on the finding's line. */
function onLine(edit: Edit, text: string, line: number): Edit {
  const whole = text.split("\n", line).at(-1) ?? "";
  const around = whole.split(edit.old);
  const isAmbiguous = text.indexOf(edit.old) !== text.lastIndexOf(edit.old);
  if (!isAmbiguous || around.length !== 2) return edit;
  // An earlier edit could shift a line number, so one is given only where the whole line occurs again.
  const hasTwin = text.indexOf(whole) !== text.lastIndexOf(whole);
  return { ...edit, old: whole, new: around.join(edit.new), ...(hasTwin && { line }) };
}
