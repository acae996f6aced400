import type { Mention, Setting } from "../claim.js";
import type { Reader } from "../claim-kind.js";
import type { Document } from "../documents.js";
import { BLANK, type Piece } from "./inline.js";
import { blockCommands, type Command, spanCommands, spanText } from "./shell.js";

/** A mention with its line, and the name of the kind whose reader found it. */
export interface Placed extends Mention {
  kind: string;
  line: number;
}

/** The marked parts of a paragraph. */
export interface Marked {
  spans?: readonly (Piece & { isLinkText?: boolean })[];
  links?: readonly Piece[];
  roles?: readonly (Piece & { role: string })[];
}

/** For each sort of piece, the kinds that read it. */
type Readers = Record<keyof Reader, readonly { kind: string; read: Reader }[]>;

export function readersOf(kinds: readonly (readonly [string, { read: Reader }])[]): Readers {
  const all = kinds.map(([kind, { read }]) => ({ kind, read }));
  const of = (piece: keyof Reader): typeof all => all.filter(({ read }) => piece in read);
  const [span, command, link] = [of("span"), of("command"), of("link")];
  return { span, command, link, role: of("role"), prose: of("prose"), code: of("code") };
}

/** Offers each piece of a document to every reader, and gives what they find its line and setting. */
export class Collector {
  readonly mentions: Placed[] = [];
  /** One for each mention. */
  readonly settings: Setting[] = [];
  #outline: { depth: number; title: string; lead?: string }[] = [];
  #leads: readonly string[] = [];
  /** How many paragraphs have come since the last heading, with the heading itself. */
  #paragraphs = 0;
  #headings: readonly string[] = [];
  #lastProse = "";
  #found: Placed[] = [];

  constructor(
    readonly document: Document,
    readonly readers: Readers,
  ) {}

  /** What follows stands apart from what came before, as one comment does from the last. */
  restart(): void {
    [this.#outline, this.#headings, this.#leads, this.#lastProse] = [[], [], [], ""];
  }

  /** A scanner calls this before it passes the same text to `paragraph`. */
  heading(title: string, depth: number): void {
    this.#outline = [...this.#outline.filter((above) => above.depth < depth), { depth, title }];
    this.#headings = this.#outline.map((heading) => heading.title);
    this.#leads = this.#outline.map(({ lead = "" }) => lead);
    this.#paragraphs = 0;
  }

  /** `source` starts on `line`. `prose` is the same with its code blanked out. */
  paragraph(source: string, line: number, prose: string, marked: Marked): void {
    const { document } = this;
    this.#lastProse = prose;
    const section = ++this.#paragraphs === 2 && this.#outline.at(-1);
    if (section) {
      section.lead = prose.slice(0, LEAD_LENGTH);
      this.#leads = this.#leads.with(-1, section.lead);
    }
    for (const link of marked.links ?? []) {
      this.#offer("link", link, (read) => read.link?.(link.text, document));
    }
    for (const span of marked.spans ?? []) {
      const commands = spanCommands(span.text);
      for (const command of commands ?? []) this.#command(span, command);
      const text = commands ? "" : spanText(span.text);
      if (text) this.#offer("span", span, (read) => read.span?.(text, document), span.isLinkText);
    }
    for (const one of marked.roles ?? []) {
      this.#offer("role", one, (read) => read.role?.(one.role, one.text));
    }
    if (prose) {
      this.#offer("prose", { text: source, offset: 0 }, (read) =>
        read.prose?.(prose, document, source),
      );
    }
    this.#place(source, line, (offset) => this.#setting(prose, offset));
  }

  code(text: string, line: number, language: string): void {
    // A paragraph that names code of its own is about that, unless it leads into the block.
    const isApart = this.#lastProse.includes(BLANK) && /\.\s*$/.test(this.#lastProse.slice(-9));
    const prose = isApart ? "" : this.#lastProse;
    const setting = this.#setting(prose, Math.max(prose.length - 1, 0));
    for (const { piece, command } of blockCommands(text, language)) this.#command(piece, command);
    this.#offer("code", { text, offset: 0 }, (read) => read.code?.(text, language, this.document));
    this.#place(text, line, () => setting);
  }

  #setting(prose: string, offset: number): Setting {
    return { prose, offset, headings: this.#headings, leads: this.#leads };
  }

  #command(piece: Piece, { words, assignments, context }: Command): void {
    this.#offer("command", piece, (read) => context(read.command?.(words, assignments) ?? []));
  }

  #offer(
    sort: keyof Reader,
    piece: Piece,
    ask: (read: Reader) => Mention[] | undefined,
    isLinkText = false,
  ): void {
    this.readers[sort].forEach(({ kind, read }) => {
      ask(read)?.forEach((mention) => {
        // Words that a reader joined may stand on two lines.
        if (mention.text.includes(" ") && !piece.text.includes(mention.text))
          mention.text = mention.name;
        const offset =
          piece.offset + (mention.offset ?? Math.max(piece.text.indexOf(mention.text), 0));
        // In place: copying tens of thousands of mentions of many shapes costs as much as finding them.
        const placed = mention as Placed;
        placed.kind = kind;
        placed.offset = offset;
        if (isLinkText) placed.isLinkText = true;
        this.#found.push(placed);
      });
    });
  }

  #place(source: string, firstLine: number, settingAt: (offset: number) => Setting): void {
    if (this.#found.length === 0) return;
    let line = firstLine;
    let lineEnd = source.indexOf("\n");
    if (this.#found.length > 1) this.#found.sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
    this.#found.forEach((mention) => {
      const offset = mention.offset ?? 0;
      for (; lineEnd !== -1 && lineEnd < offset; line++)
        lineEnd = source.indexOf("\n", lineEnd + 1);
      this.settings.push(settingAt(offset));
      mention.line = line;
      mention.offset = undefined;
      this.mentions.push(mention);
    });
    this.#found = [];
  }
}

const LEAD_LENGTH = 200;
