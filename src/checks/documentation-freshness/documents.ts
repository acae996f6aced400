import { posix } from "node:path";

export type Language = "javascript" | "python" | "go" | "rust";
export type Format = "markdown" | "rst" | Language;

export interface Document {
  path: string;
  format: Format;
}

const EXTENSIONS: Record<Format, string> = {
  markdown: "md mdx mdc markdown cursorrules windsurfrules clinerules roorules",
  rst: "rst rest",
  javascript: "js jsx mjs cjs ts tsx mts cts",
  python: "py pyi",
  go: "go",
  rust: "rs",
};
const FORMATS = new Map(
  Object.entries(EXTENSIONS).flatMap(([format, extensions]) =>
    extensions.split(" ").map((extension) => [`.${extension}`, format as Format]),
  ),
);

export function formatOf(path: string): Format | undefined {
  if (path.endsWith(".min.js")) return undefined;
  const format = FORMATS.get(path.slice(path.lastIndexOf(".")).toLowerCase());
  if (format !== undefined || !path.includes("/rules/")) return format;
  return /\.(cursor|windsurf)\/rules\/[^.]+(\.txt)?$/.test(path) ? "markdown" : undefined;
}

export function isProse(format: Format | undefined): format is "markdown" | "rst" {
  return format === "markdown" || format === "rst";
}

export function isSource(path: string): boolean {
  const format = formatOf(path);
  return format !== undefined && !isProse(format);
}

/** Folders of other people's code, and of build output. */
export const FOREIGN_FOLDERS = [
  ...["node_modules", "vendor", "_vendor", "vendored", "third_party", "third-party"],
  ...["dist", ".yarn"],
];

const RECORD_FOLDER =
  /(^|\/)[._]?(change(log|set)?s?(\.d)?|news(fragments)?|releases|release[-_]?notes|whats[-_]?new|history|blog|posts|announce(ments)?|adrs?|decisions?|(architecture[-_])?decision[-_]records|rfcs?|peps|proposals|plans?|planning|specs|archived?s?|post[-_]?mortems?|incidents|retros?|retrospectives|reflections|snapshots|meetings?|meeting[-_]notes|versioned_docs)\//i;
const RECORD_NAME =
  /(^|[-_. ])(change[-_]?logs?|release[-_ ]?notes|whats[-_]?new|reflection[-_]log|post[-_]?mortem|retrospective|roadmap|prd|spike|(phase|sprint)[-_]?\d+)([-_. ]|$)|^(changes|history|news|releases|todo|decisions)([-_.]v?\d.*)?$|(^|[-_. ])(plan|proposal)$|^(adr|rfc|[a-z]{1,3}[ei]p)[-_]?\d|^0\d{3}-|^(v|release-)?\d+\.\d+(\.\w+)?$/i;
const DATED = /(^|\D)(19|20)\d\d[-_/][01]\d[-_/][0-3]\d(\D|$)/;
const INSTRUCTIONS =
  /(^|\/)((AGENTS|CLAUDE|GEMINI|HARNESS|SKILL)(\.local)?\.md|\.\w+rules|copilot-instructions\.md)$|\.(mdc|(instructions|prompt|agent)\.md)$|(^|\/)\.(agents|claude|cursor|windsurf|kiro)\/(rules|steering|commands|agents|skills|[^/]+$)/;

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
  return /(^|[-_/.])(migrat(e|ion|ing)|upgrad(e|ing)|deprecations?|breaking)([-_/.]|$)/i.test(path);
}

/** It will be copied somewhere else, and its references are meant for there. */
export function isTemplate(path: string): boolean {
  return /(^|[-_/.])(templates?|skeletons?|scaffolds?|boilerplates?|partials|snippets|_?includes)[-_/.]|\{\{/i.test(
    path,
  );
}

/** Written for those who work on this repository, so `package.json` in it means the one here. */
export function isForContributors({ path, format }: Document): boolean {
  if (!isProse(format)) return false;
  if (/(^|\/)skills\//.test(path) && !path.startsWith(".")) return false;
  return (
    isInstructions(path) ||
    /(^|[-_/.])(contribut\w*|develop(ment|ers?|ing)|hacking|maintain\w*|architecture|internals|releasing|onboarding)[-_/.]/i.test(
      path,
    )
  );
}
