import type { Mention } from "../claim.js";
import { pathIn } from "./words.js";

/** Their arguments are things to be made, removed or printed, or are somewhere else. */
const NAMES_NO_FILE =
  /^(mkdir|touch|rm|rmdir|echo|printf|tee|curl|wget|ssh|scp|gh|brew|apt(-get)?|git(?! (add|diff)\b)|docker (pull|push|run|exec)|go (get|install))(\s|$)/;
const OUTPUT_FLAG =
  /^(\d?>>?|-o|--?(out\w*(-\w+)?|dest\w*|(results?|report|log)(-?file)?|(save|write|export)-(to|as)))$/;
/** `--file` names what most commands read, and what these write. */
const WRITES_FILE = /^((pg_)?dump|export|generateschema|spectacular)$/;

/** The paths that a command makes, which later commands may then use. */
export function createdBy(words: readonly string[]): string[] {
  if (/^(mkdir|touch|tee)$/.test(words[0] ?? "")) return words.slice(1);
  if (/^(cp|mv|ln)$/.test(words[0] ?? "")) return words.slice(-1);
  return words.filter((_, index) => isOutputFlag(words[index - 1] ?? "", index, words));
}

function isOutputFlag(word: string, at: number, words: readonly string[]): boolean {
  if (word !== "--file") return OUTPUT_FLAG.test(word);
  return words.slice(0, at).some((one) => WRITES_FILE.test(one));
}

/** The paths that a command relies on. */
export function pathsOf(words: readonly string[]): Mention[] {
  if (NAMES_NO_FILE.test(words.slice(0, 2).join(" "))) return [];
  const created = new Set(createdBy(words));
  const takesPattern = /^(grep|rg|sed|awk)$/.test(words[0] ?? "");
  const pattern = takesPattern ? words.slice(1).find((word) => word[0] !== "-") : undefined;
  return words
    .filter((word, index) => !isOutputFlag(word.replace(/=.*/, ""), index, words))
    .filter((word) => word !== pattern && !created.has(word) && !/^--out/.test(word))
    .flatMap((word) => pathIn(word.replace(/^--[\w-]+=/, "")) ?? []);
}
