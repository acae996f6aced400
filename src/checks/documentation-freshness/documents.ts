import { isInstructions } from "../../repo/document-kinds.js";
import { type Language, languageOf } from "../../repo/languages.js";
import { DECLARATIONS } from "./declarations.js";

/** The languages whose doc comments are read. TypeScript's are JavaScript's. */
const COMMENTED = ["javascript", "python", "go", "rust"] as const satisfies Language[];
export type CommentedLanguage = (typeof COMMENTED)[number];
const PROSE = ["markdown", "rst", "asciidoc", "rdoc"] as const;
type ProseFormat = (typeof PROSE)[number];
export type Format = ProseFormat | CommentedLanguage;

export interface Document {
  path: string;
  format: Format;
}

const MARKDOWN =
  /\.(?:md[xc]?|markdown|ronn|(?:cursor|windsurf|cline|roo)rules)$|\.(?:cursor|windsurf)\/rules\/[^.]+(?:\.txt)?$/i;

export function formatOf(path: string): Format | undefined {
  const language = languageOf(path);
  if (language !== undefined) {
    if (path.endsWith(".min.js")) return undefined;
    return language === "typescript" ? "javascript" : COMMENTED.find((it) => it === language);
  }
  if (MARKDOWN.test(path)) return "markdown";
  if (/\.re?st$/i.test(path)) return "rst";
  if (/\.(adoc|asciidoc)$/i.test(path)) return "asciidoc";
  return /\.rdoc$/i.test(path) ? "rdoc" : undefined;
}

export function isProse(format: Format | undefined): format is ProseFormat {
  return PROSE.includes(format as ProseFormat);
}

/** Whether the file is code whose declarations are read. */
export function isSource(path: string): boolean {
  return DECLARATIONS.has(languageOf(path)) && !path.endsWith(".min.js");
}

/** Written for those who work on this repository, so `package.json` in it means the one here. */
export function isForContributors({ path, format }: Document): boolean {
  if (!isProse(format)) return false;
  if (/(^|\/)skills\//.test(path) && !path.startsWith(".")) return false;
  return (
    isInstructions(path) ||
    /(^|\/)pull_request_template/i.test(path) ||
    /(^|[-_/.])(contribut\w*|develop(ment|ers?|ing)|hacking|maintain\w*|architecture|internals|releasing|onboarding|agents?[-_]docs)[-_/.]/i.test(
      path,
    )
  );
}
