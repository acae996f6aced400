const ROUTE_PARAMETER = /(?<=\/)(?::[A-Za-z_]\w*(?:\?(?!\w))?|\{[^/\s{}]+\}|<\w[\w:]*>|\[\w+\])/g;

/** Gives `/:id`, `/{userId}`, `/<int:id>` and `/[id]` one spelling, as code and its documents seldom share one. */
export function withPlainParameters(text: string): string {
  return text.replace(ROUTE_PARAMETER, "{}");
}

// Matched first and kept, since nothing is markup inside code.
const CODE = "^ *(?<fence>```|~~~)[^]*?^ *\\k<fence>|`[^`\\n]+`";
const EMPHASIS = new RegExp(
  String.raw`${CODE}|(?<![\p{L}\p{N}_\\])(?<mark>_{1,3})(?<inner>[^\s_](?:.{0,200}?[^\s_\\])?)\k<mark>(?![\p{L}\p{N}_])`,
  "gmu",
);
const ESCAPE = new RegExp(String.raw`${CODE}|\\(?<escaped>[!-/:-@[-\x60{-~])`, "gm");

/** Markdown as its reader sees names: `A\_KEY` and `__A_KEY__` are A_KEY. A parser would be too slow for whole folders. */
export function withoutNameMarkup(markdown: string): string {
  return markdown
    .replace(EMPHASIS, (whole, _fence, _mark, inner?: string) => inner ?? whole)
    .replace(ESCAPE, (whole, _fence, escaped?: string) => escaped ?? whole);
}
