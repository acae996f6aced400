import { posix } from "node:path";
import { groupBy } from "../../../domain/collections.js";
import { formatOf, isForeign, isProse, isTest } from "../documents.js";
import type { Loss } from "../lost-definitions.js";
import { paced } from "../pace.js";
import type { Past } from "../past.js";
import { docComments } from "../read/doc-comments.js";
import type { Tree } from "../tree.js";

const NOT_CODE =
  /\.(txt|lock|sum|map|snap|patch|diff|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|mp[34]|webm|wasm|zip|gz|tgz|jar|bin|csv|po|log)$|-lock\.\w+$/i;

/** Up to this many words, one search for them all is quicker than splitting a file into words. */
const FEW = 20;

/** The names of those `losses` that no code or configuration holds any more, outside comments. */
export function vanishedNames(
  losses: readonly Loss[],
  tree: Tree,
  past: Past,
): Promise<Set<string>> {
  const files = tree.files.filter((path) => !isProse(formatOf(path)) && !NOT_CODE.test(path));
  // Most were only reworded in their own file, and the product's source usually settles the rest.
  const homes = new Set(losses.map(({ path }) => path));
  const byRank = groupBy(files, (path) => (homes.has(path) ? 0 : isProduct(path) ? 1 : 2));
  const sorted = ([0, 1, 2] as const).flatMap((rank) => byRank.get(rank) ?? []);
  const names = losses.map(({ name }) => name);
  return unseenIn(sorted, names, (text) => text.match(/\w{3,}/g) ?? [], tree, past);
}

/** Those of `paths` that the product's own source does not spell out. */
export function unspokenPaths(
  paths: readonly string[],
  tree: Tree,
  past: Past,
): Promise<Set<string>> {
  const files = tree.files.filter(isProduct);
  const byName = groupBy(paths, (path) => posix.basename(path));
  const pathsIn = (text: string): string[] =>
    (text.match(/[\w./-]{3,}/g) ?? []).flatMap((word) => {
      const namesakes = byName.get(word.slice(word.lastIndexOf("/") + 1)) ?? [];
      return namesakes.filter((path) => word.endsWith(path));
    });
  return unseenIn(files, paths, pathsIn, tree, past);
}

function isProduct(path: string): boolean {
  return isSource(path) && !isTest(path) && !isForeign(path);
}

function isSource(path: string): boolean {
  const format = formatOf(path);
  return format !== undefined && !isProse(format);
}

async function unseenIn(
  files: readonly string[],
  wanted: readonly string[],
  wordsIn: (text: string) => string[],
  tree: Tree,
  { gaps, signal }: Past,
): Promise<Set<string>> {
  const unseen = new Set(wanted);
  if (unseen.size === 0) return unseen;
  let mayHold = anyOf(unseen, wordsIn);
  for await (const path of paced(files, signal)) {
    const text = tree.read(path, isSource(path) ? gaps : []) ?? "";
    if (text.slice(0, 1000).includes("\0")) continue;
    if (!mayHold(text)) continue;
    for (const word of wordsIn(withoutComments(path, text))) unseen.delete(word);
    if (unseen.size === 0) break;
    mayHold = anyOf(unseen, wordsIn);
  }
  return unseen;
}

function anyOf(
  words: ReadonlySet<string>,
  wordsIn: (text: string) => string[],
): (text: string) => boolean {
  const holdsOne = (text: string): boolean => wordsIn(text).some((word) => words.has(word));
  if (words.size > FEW) return holdsOne;
  const pattern = new RegExp([...words].map((word) => word.replace(/\W/g, "\\$&")).join("|"));
  return (text) => pattern.test(text) && holdsOne(text);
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
