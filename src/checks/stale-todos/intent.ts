import { isHistoricalDocument, isPage, isTemplate } from "../../repo/document-kinds.js";
import type { FileKinds } from "../../repo/file-kinds.js";

/** It names an issue, a version or an event that it waits for. */
const WAITS =
  /#\d|https?:|\b[A-Z]{2,}-\d|\bv?\d+\.[\dx]|\bv\d|\b(?:when|once|until|after|next major|upstream)\b/;
/** It asks, wishes or explains. */
const MUSES =
  /^(?:HACK|XXX)|\?|\b(?:maybe|perhaps|might|could|consider|ideally|probably|eventually|would be)\b/i;
const FOR_THE_READER = /\b(?:your?|here|replace (?:this|with)|fill in)\b/i;

/** Whether a TODO stands on purpose, and so is less likely to be a forgotten task. */
export function isDeliberate(todo: string): boolean {
  return WAITS.test(todo) || MUSES.test(todo);
}

/** Why a real marker may be no task for this repository's maintainers. */
export function whyNoTask(path: string, todo: string, kinds: FileKinds): string | undefined {
  if (isPage(path) && isHistoricalDocument(path)) return "The document is a record of its own day.";
  const isSample = isTemplate(path) || kinds.isAny(path, ["example"]);
  return isSample && FOR_THE_READER.test(todo)
    ? "It is in a template or an example, and speaks to whoever uses that."
    : undefined;
}
