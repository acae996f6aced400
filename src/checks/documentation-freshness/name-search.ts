import { posix } from "node:path";
import { readableText } from "../../domain/text.js";
import { detached } from "../../repo/removed-lines.js";
import { type Definition, type DefinitionKind, definitionReader, kindsIn } from "./definitions.js";
import { scriptsIn } from "./task-files.js";
import { WordSet } from "./word-set.js";

type Found = Definition & { source: string };

/** What a version of a file defines, by kind and name. */
export type Definitions = ReadonlyMap<string, Found>;

const NEWLINE = 0x0a;
const NOTHING: Definitions = new Map();

/** Names to look for in history, and the kinds of definition that count. */
export class NameSearch {
  readonly #words: WordSet;

  constructor(
    readonly names: ReadonlySet<string>,
    readonly kinds: readonly DefinitionKind[],
  ) {
    this.#words = new WordSet(names);
  }

  mayBeIn(path: string): boolean {
    return kindsIn(path).some((kind) => this.kinds.includes(kind));
  }

  definedIn(path: string, bytes: Buffer): Definitions {
    let found: Map<string, Found> | undefined;
    for (const one of this.#definitions(path, bytes)) {
      const key = `${one.kind} ${one.name}`;
      if (!this.kinds.includes(one.kind) || !this.names.has(one.name) || found?.has(key)) continue;
      const source = detached(one.source.trim().slice(0, 200));
      (found ??= new Map()).set(key, { kind: one.kind, name: detached(one.name), source });
    }
    return found ?? NOTHING;
  }

  #definitions(path: string, bytes: Buffer): Found[] {
    if (posix.basename(path) === "package.json") {
      const scripts = scriptsIn(readableText(bytes));
      return scripts.map((name) => ({ kind: "script", name, source: name }));
    }
    const lines = this.#tellingLines(path, bytes);
    if (lines.length === 0) return [];
    const read = definitionReader(path);
    return lines.flatMap((source) => read(source.trimEnd()).map((one) => ({ ...one, source })));
  }

  #tellingLines(path: string, bytes: Buffer): string[] {
    const [kind] = kindsIn(path);
    if (kind === "target") return readableText(bytes).split("\n");
    if (kind === "label") return readableText(bytes).match(/^[ \t]*\.\. _.*/gm) ?? [];
    const lines: string[] = [];
    let end = -1;
    for (const { offset } of this.#words.findIn(bytes)) {
      if (offset < end) continue;
      const start = bytes.lastIndexOf(NEWLINE, offset) + 1;
      end = bytes.indexOf(NEWLINE, offset);
      if (end === -1) end = bytes.length;
      lines.push(bytes.toString("utf8", start, end).replace(/^\ufeff/, ""));
    }
    return lines;
  }
}
