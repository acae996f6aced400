import type { Mention, PlacedMention, Setting } from "../reference.js";
import { BLANK } from "./inline.js";
import { blockMentions } from "./shell.js";

export interface Located {
  mention: Mention;
  offset: number;
}

/** Gathers a document's mentions in reading order, and gives each its line and setting. */
export class Collector {
  readonly mentions: PlacedMention[] = [];
  #outline: { depth: number; title: string }[] = [];
  #headings: readonly string[] = [];
  #lastProse = "";

  heading(title: string, depth: number): void {
    this.#outline = [...this.#outline.filter((above) => above.depth < depth), { depth, title }];
    this.#headings = this.#outline.map((heading) => heading.title);
  }

  /** `text` starts on `line`; `prose` is the same with its code blanked out. */
  paragraph(text: string, line: number, prose: string, found: Located[]): void {
    this.#lastProse = prose;
    if (found.length === 0) return;
    let lineEnd = text.indexOf("\n");
    for (const { mention, offset } of found.sort((a, b) => a.offset - b.offset)) {
      for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = text.indexOf("\n", lineEnd + 1);
      this.#place(mention, line, { prose, offset, headings: this.#headings });
    }
  }

  code(text: string, line: number, language: string): void {
    // A paragraph that names code of its own is about that, unless it leads into the block.
    const isApart = this.#lastProse.includes(BLANK) && /\.\s*$/.test(this.#lastProse.slice(-9));
    const prose = isApart ? "" : this.#lastProse;
    const setting = { prose, offset: Math.max(prose.length - 1, 0), headings: this.#headings };
    for (const { row, mention } of blockMentions(text, language)) {
      this.#place(mention, line + row, setting);
    }
  }

  // In place: copying tens of thousands of mentions of many shapes costs as much as finding them.
  #place(mention: Mention, line: number, setting: Setting): void {
    this.mentions.push(Object.assign(mention, { line, setting }));
  }
}

/** What `read` makes of the first group of each match. The pattern needs the flags `d` and `g`. */
export function locate(
  text: string,
  pattern: RegExp,
  read: (word: string) => Mention | undefined,
): Located[] {
  const found: Located[] = [];
  // Not matchAll, which copies the pattern for each of thousands of paragraphs.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const mention = read(match[1] ?? "");
    if (mention) found.push({ mention, offset: match.indices?.[1]?.[0] ?? match.index });
  }
  return found;
}

export function linkTo(text: string): Mention {
  return { kind: "link", text, name: text };
}
