import type { Finding } from "../domain/finding.js";
import { isProse } from "../repo/languages.js";
import { type FileChange, textOf } from "./file-change.js";

/** About a section, which may rightly go when the feature that it describes has gone. */
const WORDS_PER_FINDING = 300;
const FEW_WORDS = 10;
const COMMENT = /<!--[^]*?(?:-->|$)/g;
const MARKUP = /<!--|-->|<\/?code>|[`*~\\\s\p{Cf}]/gu;

/** How a document was deleted or gutted to lose its findings, if it was. */
export function whyGutted(
  { path, before, after }: FileChange,
  targets: readonly Finding[],
  isFreehand: boolean,
): string | undefined {
  const own = targets.filter((finding) => finding.path === path);
  const lines = new Set(own.flatMap(({ line }) => line ?? []));
  // A finding with no line is about the file as a whole, and its fix may be to remove it.
  if (!before || !isProse(path) || (lines.size === 0 && (own.length > 0 || !isFreehand)))
    return undefined;
  if (!after) return `Silencing is no fix: it deletes or moves the document ${path}.`;

  const text = textOf(before);
  const [old, kept] = [
    wordsOf(text),
    wordsOf(textOf(after).replace(COMMENT, (comment) => (text.includes(comment) ? comment : ""))),
  ];
  const sound = wordsOf(
    text
      .split("\n")
      .filter((_, index) => !lines.has(index + 1))
      .join("\n"),
  );
  const lost = missingFrom(kept, sound);
  const isGutted =
    kept.length * 2 < old.length ||
    (lost >= FEW_WORDS && lost * 2 > sound.length) ||
    lost > WORDS_PER_FINDING * Math.max(1, own.length);
  return isGutted
    ? `Silencing is no fix: it guts ${path}, removing ${missingFrom(kept, old)} of its ${old.length} words.`
    : undefined;
}

/** Whether the finding's line is still in its document, at most with other markup or inside a comment. */
export function isOnlyHidden(
  { path, line, quote }: Finding,
  changes: readonly FileChange[],
): boolean {
  const change = changes.find((each) => each.path === path);
  if (!change || line === undefined || !isProse(change.path)) return false;
  const [before, after] = [textOf(change.before), textOf(change.after)];
  const added = (after.match(COMMENT) ?? []).filter((comment) => !before.includes(comment));
  if (quote && added.some((comment) => comment.includes(quote))) return true;
  const [old = [], now = []] = [before, after].map((text) => text.split("\n").map(meaningOf));
  const times = (texts: string[]): number => texts.filter((text) => text === old[line - 1]).length;
  return times(now) >= times(old);
}

/** A line less its markup. In a drawn tree, the indentation says which folder holds the entry. */
function meaningOf(line: string): string {
  return `${line.search(/[├└]|[|`]--/)} ${line.replace(MARKUP, "")}`;
}

function wordsOf(text: string): string[] {
  // Chinese and Japanese have no spaces, so each character counts as a word.
  return text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s`[\]()]*/gu) ?? [];
}

function missingFrom(kept: readonly string[], words: readonly string[]): number {
  const left = new Map<string, number>();
  for (const word of kept) left.set(word, (left.get(word) ?? 0) + 1);
  return words.filter((word) => {
    left.set(word, (left.get(word) ?? 0) - 1);
    return (left.get(word) ?? 0) < 0;
  }).length;
}
