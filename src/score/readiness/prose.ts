import { splitFrontMatter } from "../../domain/front-matter.js";

/** Whether 30 characters remain without frontmatter, headings and markup. */
export function isSubstantive(text: string): boolean {
  const lines = splitFrontMatter(text).body.split("\n");
  const prose = lines.filter((line) => !line.trimStart().startsWith("#")).join(" ");
  return prose.replace(/[\s`*_>#-]+/g, " ").trim().length >= 30;
}
