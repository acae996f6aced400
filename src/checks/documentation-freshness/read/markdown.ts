import { type Document, isInstructions } from "../documents.js";
import type { PlacedMention } from "../reference.js";
import { markdownBlocks } from "./blocks.js";
import { Collector, linkTo, locate, type Located } from "./collector.js";
import { readInline } from "./inline.js";
import { spanMentions } from "./shell.js";
import { pathIn } from "./words.js";

/** `@docs/setup.md`, by which an agent's instructions take in another file. */
const IMPORT = /(?:^|\s)@([\w./-]{1,300}\.\w+)/dg;

export function markdownMentions(text: string, { path }: Document): PlacedMention[] {
  const collector = new Collector();
  const imports = (prose: string): Located[] => locate(prose, IMPORT, pathIn);
  readMarkdown(collector, text, 1, {
    indentedCode: !path.endsWith(".mdx"),
    inProse: isInstructions(path) ? imports : undefined,
  });
  return collector.mentions;
}

interface Dialect {
  indentedCode?: boolean;
  /** Finds mentions that stand in neither a span nor a link. */
  inProse?: (prose: string) => Located[];
}

export function readMarkdown(
  collector: Collector,
  text: string,
  firstLine: number,
  { indentedCode, inProse }: Dialect,
): void {
  for (const block of markdownBlocks(text, { indentedCode })) {
    const line = firstLine + block.line - 1;
    if (block.kind === "code") {
      collector.code(block.text, line, block.language);
      continue;
    }
    const { prose, spans, links } = readInline(block.text);
    if (block.kind === "heading") collector.heading(prose, block.depth);
    const found: Located[] = [];
    for (const { text, offset } of links) found.push({ mention: linkTo(text), offset });
    for (const { text, offset } of spans) {
      for (const mention of spanMentions(text)) {
        found.push({ mention, offset: offset + Math.max(text.indexOf(mention.text), 0) });
      }
    }
    collector.paragraph(block.text, line, prose, inProse ? found.concat(inProse(prose)) : found);
  }
}
