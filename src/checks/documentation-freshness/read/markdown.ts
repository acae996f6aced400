import { frontMatterOf, markdownBlocks } from "./blocks.js";
import type { Collector, Marked } from "./collector.js";
import { FRONT_LINK, type Inline, readInline } from "./inline.js";

/** `marks` says what the spans and links of a paragraph stand for, where that is not themselves. */
export function readMarkdown(
  collector: Collector,
  text: string,
  firstLine = 1,
  marks = (inline: Inline): Marked => inline,
): void {
  const indentedCode = !collector.document.path.endsWith(".mdx");
  const front = frontMatterOf(text);
  if (/^(hero|features):/m.test(front)) {
    const links = [...front.matchAll(FRONT_LINK)].map((one) => ({
      text: one[0],
      offset: one.index,
    }));
    collector.paragraph(front, firstLine, "", { links });
  }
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
