import { memoize } from "../../domain/collections.js";
import { nameOf } from "../../domain/paths.js";
import { readableText } from "../../domain/text.js";
import { WordSet } from "../../domain/word-set.js";
import { lineAround } from "../../repo/history/literals.js";
import type { Search } from "../../repo/history/losses.js";
import { hasTestName } from "../../repo/path-kinds.js";
import type { DefinitionKind } from "./declarations.js";
import { type Definition, definitionReader, kindsIn, mayDefine } from "./definitions.js";
import { scriptsIn } from "./task-files.js";

/** Of all that a test file defines, only a test is something that a document would name. */
const TEST_NAME = /^test_\w+_/;

const kindsOf = memoize(kindsIn, 20_000);

/** A definition, with the line that made it. */
export type Found = Definition & { source: string };

/** Looks in history for definitions of these `kinds` and `names`. */
export function nameSearch(
  names: ReadonlySet<string>,
  kinds: readonly DefinitionKind[],
): Search<Found> {
  const words = new WordSet(names);
  const seeksTests = [...names].some((name) => TEST_NAME.test(name));
  return {
    name: kinds.join("-"),
    key: JSON.stringify([...names].sort()),
    covers: (path) =>
      kindsOf(path).some((kind) => kinds.includes(kind)) &&
      (mayDefine(path) || (seeksTests && hasTestName(path))),
    read(path, bytes) {
      const found = new Map<string, Found>();
      for (const { kind, name, source } of definitionsIn(path, bytes, words)) {
        const key = `${kind} ${name}`;
        if (!kinds.includes(kind) || !names.has(name) || found.has(key)) continue;
        if (!TEST_NAME.test(name) && !mayDefine(path)) continue;
        // A copy, since a slice would keep the whole file's text alive.
        found.set(
          key,
          JSON.parse(JSON.stringify({ kind, name, source: source.trim().slice(0, 200) })) as Found,
        );
      }
      return found;
    },
  };
}

function definitionsIn(path: string, bytes: Buffer, words: WordSet): Found[] {
  if (nameOf(path) === "package.json") {
    return scriptsIn(readableText(bytes)).map((name) => ({ kind: "script", name, source: name }));
  }
  const lines = candidateLines(path, bytes, words);
  if (lines.length === 0) return [];
  const read = definitionReader(path, true);
  return lines.flatMap((source) => read(source.trimEnd()).map((one) => ({ ...one, source })));
}

function candidateLines(path: string, bytes: Buffer, words: WordSet): string[] {
  const kind = kindsOf(path)[0];
  if (/^(target|recipe|task|rake)$/.test(kind ?? "")) return readableText(bytes).split("\n");
  if (kind === "label") return readableText(bytes).match(/^[ \t]*\.\. +_.*/gm) ?? [];
  let done = 0;
  return words.findIn(bytes).flatMap(({ offset }) => {
    if (offset < done) return [];
    const { text, end } = lineAround(bytes, offset);
    done = end;
    return text;
  });
}
