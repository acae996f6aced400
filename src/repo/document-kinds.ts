import { posix } from "node:path";
import { anyOf } from "../domain/text.js";

export function isImage(path: string): boolean {
  return /\.(?:png|jpe?g|gif|svg|webp)$/i.test(path);
}

/** Whether the file is a page of prose, as opposed to code or data. */
export function isPage(path: string): boolean {
  return (
    /\.(?:md[xc]?|markdown|re?st|adoc|asciidoc|rdoc)$/i.test(path) ||
    /(?:^|\/)(?:README(?:\.txt)?|\.\w+rules)$/.test(path)
  );
}

export function isRootReadme(path: string): boolean {
  return /^readme\.\w+$/i.test(path);
}

const RECORD_FOLDER = new RegExp(
  String.raw`(^|\/)[._]?(change(log|set)?s?(\.d)?|news(fragments)?|releases|release[-_]?notes` +
    "|whats[-_]?new|history|blog|posts|announce(ments)?|adrs?|decisions?" +
    "|(architecture[-_])?decision[-_]records|rfcs?|peps|proposals|plans?|planning" +
    "|specs|archived?s?|post[-_]?mortems?|incidents|retros?|retrospectives" +
    String.raw`|reflections|snapshots|meetings?|meeting[-_]notes|versioned_docs)\/`,
  "i",
);
const RECORD_NAME = anyOf(
  [
    /(^|[-_. ])(change[-_]?logs?|release[-_ ]?notes|whats[-_]?new|reflection[-_]log|post[-_]?mortem|retrospective|announcement|roadmap|prd|spike|(phase|sprint)[-_]?\d+)([-_. ]|$)/,
    /^(changes|history|news|releases|todos?|decisions|rfc)([-_.]v?\d.*)?$|(^|[-_. ])(plan|proposal)$/,
    /^(adr|rfc|[a-z]{1,3}[ei]p)[-_]?\d|^0\d{3}-|^(v|release-)?\d+\.\d+(\.\w+)?$/,
  ],
  "i",
);
const DATED = /(^|\D)(19|20)\d\d[-_/][01]\d[-_/][0-3]\d(\D|$)/;
const INSTRUCTIONS = anyOf([
  /(^|\/)((AGENTS|CLAUDE|GEMINI|HARNESS|SKILL)(\.local)?\.md|\.\w+rules|copilot-instructions\.md)$/,
  /\.(mdc|(instructions|prompt|agent)\.md)$/,
  /(^|\/)\.(agents|claude|cursor|windsurf|kiro)\/(rules|steering|commands|agents|skills|[^/]+$)/,
]);

/** Whether a coding agent takes its instructions from the file. */
export function isInstructions(path: string): boolean {
  return INSTRUCTIONS.test(path);
}

/** A changelog, plan, decision record or post: it tells of its own day, and cannot go stale. */
export function isHistoricalDocument(path: string): boolean {
  if (isInstructions(path)) return false;
  return RECORD_FOLDER.test(path) || RECORD_NAME.test(posix.parse(path).name) || DATED.test(path);
}

/** Its job is to name things that are gone, but its links should work. */
export function isMigrationGuide(path: string): boolean {
  return /(^|[-_/.])(migrat(e|ion|ing)|upgrad(e|ing)|deprecations?|breaking)([-_/.]|$)|(^|\/)migrations\/v\d/i.test(
    path,
  );
}

/** Its front matter calls it a guide from one version to another. */
export function hasMigrationTitle(text: string): boolean {
  return /^---\r?\n(?:(?!---).*\r?\n)*?title: \W?(?:Migrat|Upgrad)(?:e|ing) (?:from |to )?v?\d/i.test(
    text,
  );
}

/** It will be copied somewhere else, and its references are meant for there. */
export function isTemplate(path: string): boolean {
  return /(^|[-_/.])(templates?|skeletons?|scaffolds?|boilerplates?|partials|snippets|_?includes)[-_/.]|\{\{|\.(src|in|tm?pl)\.(mdx?|rst|adoc)$/i.test(
    path,
  );
}

/** Other pages include it, so its links and labels are read from there. */
export function isFragment(path: string): boolean {
  return /(^|\/)(_[^/]*$|_?(includes?|partials?|snippets?)\/)/.test(path);
}
