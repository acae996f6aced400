import { groupBy } from "../../../domain/collections.js";
import { WordSet } from "../../../domain/word-set.js";
import { languageOf } from "../../../repo/languages.js";
import type { DocHistory } from "../doc-history.js";
import { formatOf, isProse, isSource } from "../documents.js";
import { docComments } from "../read/doc-comments.js";
import type { Tree } from "../tree.js";
import { eachInTurns } from "../turns.js";
import { type Scope, SourceSearches } from "./source-searches.js";

const NOT_CODE =
  /(?<!CMakeLists)\.txt$|(^|\/)(CHANGE(S|LOG)|NEWS|HISTORY|RELEASE.?NOTES)$|\.(lock|sum|map|snap|patch|diff|svg|png|jpe?g|gif|webp|ico|pdf|woff2?|ttf|mp[34]|webm|wasm|zip|gz|tgz|jar|bin|csv|po|log)$|-lock\.\w+$/i;

export const MANUAL = /^(docs?|documentation)\/|\/docs?\/.*\.html$/;
const TEST_TITLE = /(?<![\w.])(describe|it|test|context)[( ]["'][^"'\n]*$/;

const RUBY_STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?<!\S)# .*/g;

interface NameSearch {
  /** Names what is cached. */
  topic: string;
  scope: Scope;
  /** Whether a name that stands at `offset` counts. */
  counts?: (name: string, code: Buffer, offset: number, path: string) => boolean;
}

const searchesOf = new WeakMap<Tree, SourceSearches>();

/** Keeps what this run's searches found, for the next. */
export function saveSearches(tree: Tree): void {
  searchesOf.get(tree)?.save();
}

/** Those of `names` that no code or configuration holds, outside comments. Each caller needs a `topic` of its own. */
export async function absentEverywhere(
  names: Iterable<string>,
  tree: Tree,
  past: DocHistory,
  topic: string,
  counts = isOwnUse(tree),
): Promise<ReadonlySet<string>> {
  const absent = await absentFromProduct(names, tree, past, topic, counts);
  return absentFrom({ topic: `other-${topic}`, scope: "other", counts }, absent, tree, past);
}

/** Those of `names` that the product's own source does not hold, outside comments. Each caller needs a `topic` of its own. */
export function absentFromProduct(
  names: Iterable<string>,
  tree: Tree,
  past: DocHistory,
  topic: string,
  counts = isOwnUse(tree),
): Promise<ReadonlySet<string>> {
  return absentFrom({ topic: `product-${topic}`, scope: "product", counts }, names, tree, past);
}

/** `kiln.Oven` in a script does not show that the package kiln still has it: the script may be stale too. So may a test's title. */
function isOwnUse(tree: Tree): NonNullable<NameSearch["counts"]> {
  return (_, code, offset, path) => {
    if (TEST_TITLE.test(code.toString("latin1", Math.max(offset - 80, 0), offset))) return false;
    if (code[offset - 1] !== 0x2e || !path.endsWith(".py")) return true;
    const owner = /(?<![\w.])(\w+)\.$/.exec(
      code.toString("latin1", Math.max(offset - 40, 0), offset),
    )?.[1];
    return owner === undefined || !tree.folders.has(owner) || path.startsWith(`${owner}/`);
  };
}

/** A manual's menus and samples go stale with its pages, and do not show that the project has a name. */
export function outsideManual(tree: Tree): NonNullable<NameSearch["counts"]> {
  const isUse = isOwnUse(tree);
  return (name, code, offset, path) => !MANUAL.test(path) && isUse(name, code, offset, path);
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
  topic = "paths",
): Promise<ReadonlySet<string>> {
  const counts = (path: string, code: Buffer, offset: number): boolean => {
    const [before, after] = [offset - 1, offset + Buffer.byteLength(path)].map((at) =>
      String.fromCharCode(code[at] ?? 0),
    );
    return !/[\w.-]/.test(before ?? "") && !/[\w./-]/.test(after ?? "");
  };
  return absentFrom({ topic: `product-${topic}`, scope: "product", counts }, paths, tree, past);
}

/** An unchanged file is opened only for a name that is new, or that has left the file where it was seen. */
async function absentFrom(
  { topic, scope, counts = () => true }: NameSearch,
  names: Iterable<string>,
  tree: Tree,
  { repo, stateFolder, signal, gaps }: DocHistory,
): Promise<ReadonlySet<string>> {
  const asked = new Set(names);
  if (asked.size === 0) return asked;
  const { unchanged } = await repo.listing();
  const searches =
    searchesOf.get(tree) ??
    new SourceSearches(stateFolder, tree, unchanged, (one) => pathsIn(one, tree));
  searchesOf.set(tree, searches);
  const [{ changed, same }, last] = [searches.filesIn(scope), searches.last(topic)];
  const holders = new Map(
    last?.holders.filter(([name, path]) => asked.has(name) && same.has(path)),
  );

  const search = async (sought: string[], among: Iterable<string>): Promise<string[]> => {
    if (sought.length === 0) return [];
    const unseen = new WordSet(sought);
    const look = (path: string): void => {
      searches.opened.add(path);
      const bytes = tree.bytes(path, isSource(path) ? gaps : []);
      if (bytes === undefined) return searches.forget(scope, path);
      if (unseen.findIn(bytes, 1).length === 0) return;
      const text = tree.read(path, []) ?? "";
      if (text.slice(0, 1000).includes("\0")) return;
      const code = Buffer.from(withoutComments(path, text));
      for (const { word, offset } of unseen.findIn(code)) {
        if (!unseen.words.has(word) || !counts(word, code, offset, path)) continue;
        unseen.delete(word);
        holders.set(word, path);
      }
    };
    await eachInTurns([...among], signal, look, () => unseen.words.size === 0);
    return [...unseen.words];
  };
  const wasAbsent = new Set(last?.absent);
  const open = [...asked].filter((name) => !holders.has(name));
  const left = groupBy(await search(open, changed), (name) => wasAbsent.has(name));
  const absent = [...(left.get(true) ?? []), ...(await search(left.get(false) ?? [], same))];
  searches.add(topic, { absent, holders: [...holders] });
  return new Set(absent);
}

function pathsIn(scope: Scope, tree: Tree): string[] {
  const product = tree.product();
  if (scope === "product") return [...product];
  return tree.files.filter(
    (path) => !product.has(path) && !isProse(formatOf(path)) && !NOT_CODE.test(path),
  );
}

export function withoutComments(path: string, text: string): string {
  const format = formatOf(path);
  if (languageOf(path) === "ruby") return text.replace(RUBY_STRING_OR_COMMENT, "$1");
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
