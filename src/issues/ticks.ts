import { codeSpan } from "../domain/markdown-text.js";
import { ourText } from "./managed-body.js";

const TICKED = /^- \[[xX]\] .*\(`([^`\s]+)`\)[ \t\r]*$/gm;

/** A checklist's line for a finding. `text` is Markdown. */
export function checkbox(text: string, fingerprint: string, ticked: ReadonlySet<string>): string {
  return `- [${ticked.has(fingerprint) ? "x" : " "}] ${text} (${codeSpan(fingerprint)})`;
}

/** The fingerprints that people have ticked in an issue. Only those who may edit it can. */
export function tickedIn(body = ""): Set<string> {
  return new Set(
    [...ourText(body).matchAll(TICKED)].flatMap(([, fingerprint]) => fingerprint ?? []),
  );
}
