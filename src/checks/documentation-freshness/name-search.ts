import { posix } from "node:path";
import { groupBy } from "../../domain/collections.js";
import { readableText } from "../../domain/text.js";
import { detached } from "../../repo/removed-lines.js";
import { type Definition, type DefinitionKind, definitionReader, kindIn } from "./definitions.js";
import { absentFromProduct } from "./judge/living-names.js";
import type { DocHistory } from "./doc-history.js";
import type { Reference } from "./reference.js";
import { scriptsIn } from "./task-files.js";
import type { Tree } from "./tree.js";
import { WordSet } from "./word-set.js";

type Found = Definition & { source: string };

/** What a version of a file defines, by kind and name. */
export type Definitions = ReadonlyMap<string, Found>;

const NEWLINE = 0x0a;
const NOTHING: Definitions = new Map();

/** The names to look for in history: those that documents give, less the identifiers that the product still holds. */
export class NameSearch {
  readonly #identifiers: WordSet;

  constructor(readonly names: Readonly<Record<DefinitionKind, ReadonlySet<string>>>) {
    this.#identifiers = new WordSet(names.symbol);
  }

  static async of(
    references: readonly Reference[],
    tree: Tree,
    past: DocHistory,
  ): Promise<NameSearch> {
    const byKind = groupBy(references, ({ kind }) => kind);
    const named = (kind: Reference["kind"]): Set<string> =>
      new Set(byKind.get(kind)?.map(({ name }) => name));
    const symbol = await absentFromProduct(named("symbol"), tree, past);
    const [script, target, label] = [named("script"), named("target"), named("label")];
    return new NameSearch({ symbol, variable: symbol, script, target, label });
  }

  mayBeIn(path: string): boolean {
    const kind = kindIn(path);
    return kind !== undefined && this.names[kind].size > 0;
  }

  definedIn(path: string, bytes: Buffer): Definitions {
    let found: Map<string, Found> | undefined;
    for (const one of this.#definitions(path, bytes)) {
      const key = `${one.kind} ${one.name}`;
      if (!this.names[one.kind].has(one.name) || found?.has(key)) continue;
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
    const kind = kindIn(path);
    if (kind === "target") return readableText(bytes).split("\n");
    if (kind === "label") return readableText(bytes).match(/^[ \t]*\.\. _.*/gm) ?? [];
    const lines: string[] = [];
    let end = -1;
    for (const { offset } of this.#identifiers.findIn(bytes)) {
      if (offset < end) continue;
      const start = bytes.lastIndexOf(NEWLINE, offset) + 1;
      end = bytes.indexOf(NEWLINE, offset);
      if (end === -1) end = bytes.length;
      lines.push(bytes.toString("utf8", start, end).replace(/^\ufeff/, ""));
    }
    return lines;
  }
}
