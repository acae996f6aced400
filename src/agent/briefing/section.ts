import { codeBlock } from "../../domain/markdown-text.js";
import { clip, count } from "../../domain/text.js";

export interface Section {
  title: string;
  /** Our own words about the entries. */
  lead?: string;
  /** Text from the repository, most important first. */
  entries: string[];
  /** In characters. */
  limit?: number;
}

/** A section whose entries sit in a fence that they cannot close. Empty when there are none. */
export function sectionText(
  { title, lead, entries, limit = 20_000 }: Section,
  mask: (text: string) => string,
): string {
  if (entries.length === 0) return "";
  const shown: string[] = [];
  let [room, isCut] = [limit, false];
  for (const entry of entries) {
    const text = mask(entry);
    isCut = text.length > room;
    if (!isCut || shown.length === 0) shown.push(clip(text, limit));
    if (isCut) break;
    room -= text.length + 1;
  }
  const left = entries.length - shown.length;
  const rest =
    left > 0 ? `${count(left, "more entry", "more entries")} did not fit.` : "It did not all fit.";
  return [`## ${title}`, lead, codeBlock(shown.join("\n")), isCut && rest]
    .filter(Boolean)
    .join("\n\n");
}
