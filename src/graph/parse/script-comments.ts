import type { Comment } from "oxc-parser";
import type { Recorder } from "./recorder.js";

// `@import { A } from "./a"`, or `import("./a")` in the type of a tag. An `@example` has no such type.
const JSDOC_IMPORT =
  /@import\s[^@"']{1,500}from ?["']([^"'\n]+)["']|\bimport\((?<=@\w{1,20} \{[^@]{0,500})["']([^"'\n]+)["']\)/g;

/** Records the comments that the compiler reads. It reads JSDoc's types in JavaScript only. */
export function recordComment(comment: Comment, isJavaScript: boolean, to: Recorder): void {
  const { type, value, start, end } = comment;
  if (/^[\s/*]*@ts-(?:ignore|expect-error|nocheck)\b/.test(value)) {
    to.construct(comment, "type-ignore");
  }
  const referenced = /^\/\s*<reference\s+path=["']([^"']+)/.exec(value)?.[1];
  if (referenced) to.import(comment, referenced.replace(/^(?![./])/, "./"), true);
  if (!isJavaScript || type !== "Block" || !value.startsWith("*")) return;
  for (const { 1: byTag, 2: inType = "", index } of value.matchAll(JSDOC_IMPORT)) {
    to.import({ start: start + "/*".length + index, end }, byTag ?? inType, true);
  }
}
