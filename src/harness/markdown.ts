import type { Nodes, Root } from "mdast";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { toString } from "mdast-util-to-string";
import { gfmTable } from "micromark-extension-gfm-table";
import { remark } from "remark";
import type { Processor } from "unified";
import { foldSpace } from "../domain/text.js";

// Values are sliced from the source, since inline Markdown would eat the `*`, `\` and `__` of a
// command. With these off, no paragraph can make parsing quadratic, and a wrapped `> file` stays put.
const UNUSED_SYNTAX = [
  ...["attention", "autolink", "characterEscape", "characterReference", "codeText", "htmlText"],
  ...["labelEnd", "labelStartImage", "labelStartLink", "definition"],
  ...["blockQuote", "codeIndented", "headingAtx", "htmlFlow", "setextUnderline"],
];

function blocksOnly(this: Processor): undefined {
  this.data("micromarkExtensions", [gfmTable(), { disable: { null: UNUSED_SYNTAX } }]);
  this.data("fromMarkdownExtensions", [gfmTableFromMarkdown()]);
}

const blockParser = remark().use(blocksOnly);
const inlineParser = remark();

/** A run of lines as Markdown blocks, each of which knows its source and its line in the file. */
export class Blocks {
  readonly root: Root;
  readonly #text: string;
  readonly #firstLine: number;

  constructor(lines: readonly string[], firstLine: number) {
    this.#text = lines.join("\n");
    this.#firstLine = firstLine;
    this.root = blockParser.parse(this.#text);
  }

  source(node: Nodes): string {
    return this.#text.slice(node.position?.start.offset, node.position?.end.offset);
  }

  line(node: Nodes): number {
    return this.#firstLine + (node.position?.start.line ?? 1) - 1;
  }
}

/** A heading or a name as a reader sees it, without its emphasis, links and code marks. */
export function plainText(markdown: string): string {
  const text = foldSpace(withoutTrailingComment(markdown));
  if (text.length > 200 || !/[*_`[\\&]/.test(text)) return text;
  return foldSpace(toString(inlineParser.parse(`# ${text}`)));
}

export function withoutTrailingComment(text: string): string {
  const start = text.lastIndexOf("<!--");
  const isTrailing = start !== -1 && text.indexOf("-->", start) === text.trimEnd().length - 3;
  return isTrailing ? text.slice(0, start).trimEnd() : text;
}
