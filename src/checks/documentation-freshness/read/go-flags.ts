import type { Found } from "../claim.js";
import { locate } from "./words.js";

/** Fewer letters are as likely to be several short flags. */
const FLAG = /^-[a-z][\w-]{3,}(?==|$)/;
const HELP_LINE = /^ {1,4}(-[a-z][\w-]{3,})(?:=.*: \S|(?: \w+)?\n\s+[A-Za-z])/dgm;

/** Go's `flag` takes `-soak` and `--soak` for the same flag, so both have one name. */
export function goFlagsIn(words: readonly string[]): Found[] {
  return words.flatMap((word) => FLAG.exec(word)?.[0] ?? []).map(mentionOf);
}

/** The entries of the help text that `flag` prints. */
export function goHelpIn(text: string): Found[] {
  return text.includes("  -") && /^usage\b/im.test(text) ? locate(text, HELP_LINE, mentionOf) : [];
}

export function hasOneDash({ text, name }: Found): boolean {
  return name === `-${text}`;
}

function mentionOf(text: string): Found {
  return { text, name: `-${text}` };
}
