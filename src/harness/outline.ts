import { BlockBudget, refuseTooManyHeadings } from "./limits.js";
import { Blocks, plainText } from "./markdown.js";
import type { VisibleText } from "./visible.js";

/** A heading and what is under it. Its body is parsed only if it is asked for. */
export class Section {
  readonly children: Section[] = [];
  /** The lines up to the next heading of any depth. */
  readonly body: string[] = [];
  readonly heading: string;
  readonly title: string;
  readonly depth: number;
  readonly line: number;
  readonly #budget: BlockBudget;
  #blocks?: Blocks;

  constructor(budget: BlockBudget, heading: string, depth: number, line: number) {
    this.#budget = budget;
    this.heading = heading;
    this.title = plainText(heading);
    this.depth = depth;
    this.line = line;
  }

  get blocks(): Blocks {
    if (this.#blocks) return this.#blocks;
    const lines = this.body.slice(0, this.body.findLastIndex((line) => line.trim() !== "") + 1);
    this.#budget.spend(lines, this.line);
    return (this.#blocks = new Blocks(lines, this.line + 1));
  }

  /** Its Markdown, subsections included. */
  get text(): string {
    const own = [`${"#".repeat(this.depth)} ${this.heading}`, ...this.body].join("\n").trimEnd();
    const parts = [own.replace(/\n\s{0,3}-{3,}$/, ""), ...this.children.map(({ text }) => text)];
    return parts
      .join("\n\n")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
  }

  descendants(): Section[] {
    return this.children.flatMap((child) => [child, ...child.descendants()]);
  }

  /** The sections below whose title, less numbering and emoji, matches and that hold no other such. */
  find(title: RegExp): Section[] {
    return this.children.flatMap((child) => {
      const inner = child.find(title);
      const matches = title.test(child.title.replace(/^\P{L}+/u, ""));
      // A file's own title may be the same as its section's.
      return matches && (child.depth > 1 || inner.length === 0) ? [child] : inner;
    });
  }
}

/** The file's headings as a tree under one untitled root. */
export function outline({ lines, structure }: VisibleText, path: string): Section {
  const budget = new BlockBudget(path);
  const root = new Section(budget, "", 0, 0);
  const open = [root];
  let underline = -1;
  let headings = 0;
  for (const [index, line] of lines.entries()) {
    const heading = hashHeading(structure[index] ?? "") ?? underlinedHeading(structure, index);
    if (!heading) {
      open.at(-1)?.body.push(index === underline ? "" : line);
      continue;
    }
    refuseTooManyHeadings(++headings, path, index + 1);
    if (heading.underlined) underline = index + 1;
    while ((open.at(-1)?.depth ?? 0) >= heading.depth) open.pop();
    const section = new Section(budget, heading.text, heading.depth, index + 1);
    open.at(-1)?.children.push(section);
    open.push(section);
  }
  return root;
}

interface Heading {
  text: string;
  depth: number;
  underlined?: boolean;
}

function hashHeading(line: string): Heading | undefined {
  const [start, hashes] = /^ {0,3}(#(?=\s)|#{2,6}(?!#))/.exec(line) ?? [];
  if (!start || !hashes) return undefined;
  const text = line.slice(start.length).trim();
  return { text: text.replace(/\s#{1,6}$/, "").trimEnd(), depth: hashes.length };
}

function underlinedHeading(lines: string[], index: number): Heading | undefined {
  const [, mark] = /^(={3,}|-{3,})\s*$/.exec(lines[index + 1] ?? "") ?? [];
  const text = lines[index]?.trimEnd() ?? "";
  // A field or a sentence with a `---` right below it is not meant as a heading.
  const isTitle = /^[\p{L}\p{N}][^:|]{0,60}$/u.test(text) && !text.endsWith(".");
  if (!mark || !isTitle || lines[index - 1]?.trim()) return undefined;
  return { text, depth: mark.startsWith("=") ? 1 : 2, underlined: true };
}
