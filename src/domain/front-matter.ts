// What follows a thematic break at the top of a page is a blank line, and no key.
const FRONT_MATTER =
  /^(---|\+\+\+)[ \t]*\n(?!\n+(?![\n]|[\w-]+ ?[:=]))((?:[^]*?\n)??)\1[ \t]*(?:\n|$)/;

export interface Split {
  /** The YAML or TOML between the fences. Undefined for a page with no front matter. */
  frontMatter?: string;
  body: string;
}

/** `text` has `\n` line endings. */
export function splitFrontMatter(text: string): Split {
  const [whole = "", , frontMatter] = FRONT_MATTER.exec(text) ?? [];
  return { frontMatter, body: text.slice(whole.length) };
}
