import { posix } from "node:path";
import { groupBy } from "../../../domain/collections.js";
import { formatOf, isProse, isSource } from "../documents.js";
import type { Loss } from "../lost-definitions.js";
import { yieldingToEventLoop } from "../yield-to-event-loop.js";
import type { DocHistory } from "../doc-history.js";
import { docComments } from "../read/doc-comments.js";
import type { Tree } from "../tree.js";
import { WordSet } from "../word-set.js";

const NOT_CODE =
  /\.(txt|lock|sum|map|snap|patch|diff|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|mp[34]|webm|wasm|zip|gz|tgz|jar|bin|csv|po|log)$|-lock\.\w+$/i;

/** Up to this many names, one search for them all is quicker than splitting a file into words. */
const FEW = 20;

/** The names of those `losses` that no code or configuration holds any more, outside comments. */
export function vanishedNames(
  losses: readonly Loss[],
  tree: Tree,
  past: DocHistory,
): Promise<ReadonlySet<string>> {
  // The product's source was searched before history was.
  const others = tree.files.filter(
    (path) => !tree.product().has(path) && !isProse(formatOf(path)) && !NOT_CODE.test(path),
  );
  const names = losses.map(({ name }) => name);
  return absentFrom(others, names, tree, past);
}

/** Those of `names` that the product's own source does not hold, outside comments. */
export function absentFromProduct(
  names: Iterable<string>,
  tree: Tree,
  past: DocHistory,
): Promise<ReadonlySet<string>> {
  return absentFrom(tree.product(), names, tree, past);
}

async function absentFrom(
  files: Iterable<string>,
  names: Iterable<string>,
  tree: Tree,
  past: DocHistory,
): Promise<ReadonlySet<string>> {
  const unseen = new WordSet(names);
  for await (const path of yieldingToEventLoop(files, past.signal)) {
    if (unseen.words.size === 0) break;
    const text = textOf(path, tree, past);
    if (unseen.findIn(Buffer.from(text)).length === 0) continue;
    const code = Buffer.from(withoutComments(path, text));
    for (const { word } of unseen.findIn(code)) unseen.delete(word);
  }
  return unseen.words;
}

/** Those of `paths` that the product's own source does not spell out. */
export async function unspokenPaths(
  paths: readonly string[],
  tree: Tree,
  past: DocHistory,
): Promise<ReadonlySet<string>> {
  const unseen = new Set(paths);
  if (unseen.size === 0) return unseen;
  const byName = groupBy(unseen, (path) => posix.basename(path));
  const names = [...byName.keys()].map((name) => name.replace(/\W/g, "\\$&"));
  const clue = names.length > FEW ? /^/ : new RegExp(names.join("|"));
  const pathsIn = (text: string): string[] =>
    (text.match(/[\w./-]{3,}/g) ?? []).flatMap((word) => {
      const namesakes = byName.get(word.slice(word.lastIndexOf("/") + 1)) ?? [];
      return namesakes.filter((path) => word.endsWith(path) && unseen.has(path));
    });
  for await (const file of yieldingToEventLoop(tree.product(), past.signal)) {
    const text = textOf(file, tree, past);
    if (!clue.test(text) || pathsIn(text).length === 0) continue;
    for (const path of pathsIn(withoutComments(file, text))) unseen.delete(path);
    if (unseen.size === 0) break;
  }
  return unseen;
}

/** Empty for a binary file. */
function textOf(path: string, tree: Tree, { gaps }: DocHistory): string {
  const text = tree.read(path, isSource(path) ? gaps : []) ?? "";
  return text.slice(0, 1000).includes("\0") ? "" : text;
}

export function withoutComments(path: string, text: string): string {
  const format = formatOf(path);
  if (format === undefined || isProse(format)) return text;
  let [code, done] = ["", 0];
  for (const { start, end } of docComments(text, format)) {
    // JSDoc can declare a type all by itself.
    const declared = text.slice(start, end).match(/@(typedef|callback|prop(erty)?)\b.*/g) ?? [];
    code += `${text.slice(done, start)} ${declared.join(" ")} `;
    done = end;
  }
  return (code + text.slice(done)).replace(/^[ \t]*(\/\/|# ).*/gm, "");
}
