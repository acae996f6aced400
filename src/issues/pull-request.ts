import { unique } from "../domain/collections.js";
import { placeOf } from "../domain/finding.js";
import { codeSpan } from "../domain/markdown-text.js";
import type { Result } from "../domain/result.js";
import { count } from "../domain/text.js";
import { leftOut, prose, titleText } from "./escape-markdown.js";

const MAX_KEYS = 500;
const MAX_LISTED = 100;

/** The title, a blank line and the body of the pull request for one rule's fix. Undefined if it has none. */
export function pullRequestText({ name, findings, fix }: Result): string | undefined {
  if (!fix || fix.paths.length === 0) return undefined;
  const fixed = findings.filter(({ fixable }) => fixable);
  const open = findings.filter(({ fixable, allowed }) => !fixable && !allowed);
  const listed = fixed
    .slice(0, MAX_LISTED)
    .map(
      (finding) =>
        `- ${finding.path ? `${codeSpan(placeOf(finding))}: ` : ""}${prose(finding.message, 200)}`,
    );
  // One issue may hold several findings, and stays open until the last is fixed.
  const issues = unique(fixed.flatMap(({ issue }) => issue ?? [])).filter(
    (number) => !open.some(({ issue }) => issue === number),
  );
  const proof = [
    ...(fix.proof ?? []),
    fix.model ? `A model wrote it (${fix.model}).` : "No model wrote it.",
  ];
  const keys = (fixed.length > 0 ? fixed : findings).map(({ fingerprint }) => fingerprint).sort();
  const sections = [
    titleText(
      fixed.length > 0 ? `Fix ${count(fixed.length, "finding")} of ${name}` : `Fix part of ${name}`,
    ),
    fixed.length > 0 && `## What it fixes\n\n${listed.join("\n")}`,
    fixed.length > MAX_LISTED && leftOut(fixed.length - MAX_LISTED, "finding"),
    `## Proof\n\n${proof.map((line) => `- ${prose(line, 300)}`).join("\n")}`,
    open.length > 0 &&
      `${count(open.length, "finding of this rule stays", "findings of this rule stay")} open.`,
    issues.map((number) => `Closes #${number}`).join("\n"),
    // The workflow compares this line with those of closed pull requests.
    `<!-- harness-gc proposes ${keys.slice(0, MAX_KEYS).join(" ")} -->`,
  ];
  return `${sections.filter(Boolean).join("\n\n")}\n`;
}
