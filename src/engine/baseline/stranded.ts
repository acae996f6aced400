import { InputError } from "../../domain/errors.js";
import { COUNTS, type Counts } from "../../trust/counts.js";
import { findRule } from "../select.js";
import type { Workspace } from "../workspace.js";

/** A note for each entry that holds counts for no rule, as after a rule is renamed. */
export async function strandedNotes(workspace: Workspace, counts: Counts): Promise<string[]> {
  const notes: string[] = [];
  for (const [id, { files }] of counts) {
    if (files.size === 0 || (await isInUse(workspace, id, counts))) continue;
    notes.push(
      `The baseline of "${id}" is unused: no declared rule has that id. If the rule was renamed, give the entry its new id in ${COUNTS}. Otherwise remove it.`,
    );
  }
  return notes;
}

async function isInUse(workspace: Workspace, id: string, counts: Counts): Promise<boolean> {
  if (workspace.rules.some(({ rule }) => rule.id === id)) return true;
  try {
    // A stock rule can be run without being declared, unless a declared one has taken its place.
    const stock = await findRule(workspace, id);
    const isReplaced = workspace.rules.some(
      ({ rule }) => rule.tool === stock.rule.tool && !counts.has(rule.id),
    );
    return stock.rule.id === id && !isReplaced;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
