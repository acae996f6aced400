import { groupBy } from "../../../domain/collections.js";
import { WordSet } from "../../../domain/word-set.js";
import { readCache, writeCache } from "../../../state/cache.js";
import type { DocHistory } from "../doc-history.js";
import { formatOf, isProse, isSource } from "../documents.js";
import { docComments } from "../read/doc-comments.js";
import type { Tree } from "../tree.js";
import { yieldingToEventLoop } from "../yield-to-event-loop.js";

const NOT_CODE =
  /\.(txt|lock|sum|map|snap|patch|diff|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|mp[34]|webm|wasm|zip|gz|tgz|jar|bin|csv|po|log)$|-lock\.\w+$/i;

interface NameSearch {
  /** Names the cache file. */
  topic: string;
  files: () => Iterable<string>;
  /** Whether a name that stands at `offset` counts. */
  counts?: (name: string, code: Buffer, offset: number, path: string) => boolean;
}

/** What the last run found. A file is its blob and its path. */
interface Searched {
  files: string[];
  /** The names that none of them holds. */
  absent: string[];
  /** For each of the other names, one file that holds it. */
  holders: [name: string, file: string][];
}

/** Those of `names` that no code or configuration holds, outside comments. Each caller needs a `topic` of its own. */
export async function absentEverywhere(
  names: Iterable<string>,
  tree: Tree,
  past: DocHistory,
  topic: string,
): Promise<ReadonlySet<string>> {
  const files = (): string[] =>
    tree.files.filter(
      (path) => !tree.product().has(path) && !isProse(formatOf(path)) && !NOT_CODE.test(path),
    );
  const absent = await absentFromProduct(names, tree, past, topic);
  return absentFrom({ topic: `other-${topic}`, files, counts: isOwnUse(tree) }, absent, tree, past);
}

/** Those of `names` that the product's own source does not hold, outside comments. Each caller needs a `topic` of its own. */
export function absentFromProduct(
  names: Iterable<string>,
  tree: Tree,
  past: DocHistory,
  topic: string,
  counts = isOwnUse(tree),
): Promise<ReadonlySet<string>> {
  return absentFrom({ topic: `product-${topic}`, files: tree.product, counts }, names, tree, past);
}

/** `kiln.Oven` in a script does not show that the package kiln still has it: the script may be stale too. */
function isOwnUse(tree: Tree): NonNullable<NameSearch["counts"]> {
  return (_, code, offset, path) => {
    if (code[offset - 1] !== 0x2e || !path.endsWith(".py")) return true;
    const owner = /(?<![\w.])(\w+)\.$/.exec(
      code.toString("latin1", Math.max(offset - 40, 0), offset),
    )?.[1];
    return owner === undefined || !tree.folders.has(owner) || path.startsWith(`${owner}/`);
  };
}

/** A name in each style of joining words, since a parser or a serialiser may derive one from another. */
export function spellingsOf(name: string): string[] {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split(/[-_]/);
  const pascal = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return [
    ...new Set([
      name,
      words.join("_"),
      words.join("-"),
      pascal,
      pascal.charAt(0).toLowerCase() + pascal.slice(1),
    ]),
  ];
}

/** Those of `paths` that the product's own source does not spell out, alone or as the end of a longer one. */
export function unspokenPaths(
  paths: readonly string[],
  tree: Tree,
  past: DocHistory,
): Promise<ReadonlySet<string>> {
  const counts = (path: string, code: Buffer, offset: number): boolean => {
    const [before, after] = [offset - 1, offset + Buffer.byteLength(path)].map((at) =>
      String.fromCharCode(code[at] ?? 0),
    );
    return !/[\w.-]/.test(before ?? "") && !/[\w./-]/.test(after ?? "");
  };
  return absentFrom({ topic: "product-paths", files: tree.product, counts }, paths, tree, past);
}

/** An unchanged file is opened only for a name that is new, or that has left the file where it was seen. */
async function absentFrom(
  { topic, files, counts = () => true }: NameSearch,
  names: Iterable<string>,
  tree: Tree,
  { repo, stateFolder, signal, gaps }: DocHistory,
): Promise<ReadonlySet<string>> {
  const asked = new Set(names);
  if (asked.size === 0) return asked;
  const blobs = (await repo.listing()).unchanged;
  const idOf = (path: string): string => `${blobs.get(path) ?? ""} ${path}`;
  const paths = [...files()];
  const settled = new Set(paths.filter((path) => blobs.has(path)).map(idOf));
  const last = stateFolder ? readCache<Searched>(stateFolder, topic, "") : undefined;
  const holders = new Map(
    last?.holders.filter(([name, file]) => asked.has(name) && settled.has(file)),
  );

  let hasRead = false;
  const search = async (sought: string[], among: readonly string[]): Promise<string[]> => {
    const unseen = new WordSet(sought);
    for await (const path of yieldingToEventLoop(among, signal)) {
      if (unseen.words.size === 0) break;
      hasRead = true;
      const text = tree.read(path, isSource(path) ? gaps : []);
      if (text === undefined) settled.delete(idOf(path));
      if (!text || text.slice(0, 1000).includes("\0")) continue;
      if (unseen.findIn(Buffer.from(text)).length === 0) continue;
      const code = Buffer.from(withoutComments(path, text));
      for (const { word, offset } of unseen.findIn(code)) {
        if (!counts(word, code, offset, path)) continue;
        unseen.delete(word);
        holders.set(word, idOf(path));
      }
    }
    return [...unseen.words];
  };
  const [wasAbsent, wasRead] = [new Set(last?.absent), new Set(last?.files)];
  const open = [...asked].filter((name) => !holders.has(name));
  const byAge = groupBy(paths, (path) => wasRead.has(idOf(path)));
  const left = groupBy(await search(open, byAge.get(false) ?? []), (name) => wasAbsent.has(name));
  const absent = [
    ...(left.get(true) ?? []),
    ...(await search(left.get(false) ?? [], byAge.get(true) ?? [])),
  ];
  const searched: Searched = { files: [...settled], absent, holders: [...holders] };
  if (stateFolder && hasRead) writeCache(stateFolder, topic, "", searched);
  return new Set(absent);
}

export function withoutComments(path: string, text: string): string {
  const format = formatOf(path);
  if (format === undefined && isSource(path))
    return text.replace(/^[ \t]*(\/\/|\/?\*|# (?!define)).*/gm, "");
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
