const FRONTMATTER = /^---[ \t]*\n((?:[^]*?\n)??)---[ \t]*(?:\n|$)/;

export function splitFrontmatter(text: string): { frontmatter?: string; body: string } {
  const [whole = "", frontmatter] = FRONTMATTER.exec(text) ?? [];
  return { frontmatter, body: text.slice(whole.length) };
}

/** Whether 30 characters remain without frontmatter, headings and markup. */
export function isSubstantive(text: string): boolean {
  const lines = splitFrontmatter(text).body.split("\n");
  const prose = lines.filter((line) => !line.trimStart().startsWith("#")).join(" ");
  return prose.replace(/[\s`*_>#-]+/g, " ").trim().length >= 30;
}
