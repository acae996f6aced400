import { codeSpan, markdownText } from "../domain/markdown-text.js";
import { clip, count, foldSpace, printable } from "../domain/text.js";

// GitHub takes one more than Gitea.
const TITLE_LIMIT = 255;
const CODE = /((?<=^| )`[^`]{1,300}`[.,;:]?(?= |$))/;

/** One line of Markdown in which only plain code spans take effect, cut at `limit` with a count. */
export function prose(text: string, limit: number): string {
  const line = foldSpace(text);
  const shown = clip(line, limit)
    .split(CODE)
    .map((part, index) => {
      if (index % 2 === 0) return (part.startsWith(" ") ? " " : "") + markdownText(part);
      const end = part.lastIndexOf("`");
      return codeSpan(part.slice(1, end)) + part.slice(end + 1);
    })
    .join("");
  return line.length > limit ? `${shown} ${leftOut(line.length - limit + 1, "character")}` : shown;
}

export function leftOut(amount: number, unit: string): string {
  return `(${count(amount, `more ${unit}`)} left out)`;
}

/** A title takes no escapes, so a zero-width space breaks up what GitHub would link. */
export function titleText(text: string): string {
  const line = printable(foldSpace(text).slice(0, 2 * TITLE_LIMIT));
  return clip(
    line.replace(/@(?=\w)|#(?=\d)|\bGH-(?=\d)|:(?=\/\/)|<(?=!--)/gi, "$&\u200b"),
    TITLE_LIMIT,
  );
}
