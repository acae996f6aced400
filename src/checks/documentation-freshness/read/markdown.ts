import { markdownBlocks } from "./blocks.js";
import type { Collector, Marked } from "./collector.js";
import { type Inline, readInline } from "./inline.js";

/** `marks` says what the spans and links of a paragraph stand for, where that is not themselves. */
export function readMarkdown(
  collector: Collector,
  text: string,
  firstLine = 1,
  marks = (inline: Inline): Marked => inline,
): void {
  const indentedCode = !collector.document.path.endsWith(".mdx");
  for (const block of markdownBlocks(text, { indentedCode })) {
    const line = firstLine + block.line - 1;
    if (block.kind === "code") {
      collector.code(block.text, line, block.language);
      continue;
    }
    const inline = readInline(block.text);
    if (block.kind === "heading") collector.heading(inline.prose, block.depth);
    collector.paragraph(block.text, line, inline.prose, marks(inline));
  }
}
