import { isInstructions } from "../../repo/document-kinds.js";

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
