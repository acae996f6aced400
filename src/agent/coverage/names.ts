import { anyOf } from "../../domain/text.js";
import { isPage } from "../../repo/document-kinds.js";
import { fileKinds } from "../../repo/file-kinds.js";
import { languageOf } from "../../repo/languages.js";
import type { Repo } from "../../repo/repo.js";
import { View } from "../view.js";

const MAX_SOURCE_CHARS = 1_000_000;
// A name that is in more files than this does not say which of them a document is about.
const MOST_FILES = 3;

const SETTINGS =
  /\.(?:json|ya?ml|toml|ini|cfg|xml|gradle|pkl|proto|graphql|sql|gemspec)$|(?:^|\/)(?:Makefile|Dockerfile|justfile|go\.mod)$/i;
const LOCK_FILE = /(?:[-.]lock|shrinkwrap)(?:\.\w+)?$/;

/** A name of several words, as in `maxTries`, `MAX_TRIES` or `max-tries`. */
export const COMPOUND =
  /\b(?:[A-Za-z][A-Za-z\d]*(?:[-_][A-Za-z\d]+)+|[A-Za-z][A-Z]*[a-z\d]+[A-Z][A-Za-z\d]*)/g;
const DEFINITION = anyOf(
  [
    /\b(?:function|class|interface|def|fn|fun|func(?: \([^)\n]{0,80}\))?|struct|enum|trait|module|record) +(?:self\.)?([A-Za-z_]\w{2,})/,
    /^(?:export |pub )?(?:const|let|var|type|static) +([A-Za-z_]\w{2,})/,
    /^([A-Z][A-Z\d_]{2,}) *[:=]/,
  ],
  "gm",
);

/** One key for a flag, a setting and a variable that are the same words. */
export function nameKey(name: string): string {
  return name.replace(/[-_]/g, "").toLowerCase();
}

export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(path);
}

export function definedNames(text: string): string[] {
  return [...text.matchAll(DEFINITION)].map(
    ([, name, variable, constant]) => name ?? variable ?? constant ?? "",
  );
}

/** Where the product's own code has each name. It goes by pattern, so that it holds for any language. */
export interface NameIndex {
  files: string[];
  /** The few files that define a name or, where none does, that use it. */
  filesOf(key: string): string[];
}

export function nameIndex({ repo }: View): Promise<NameIndex> {
  return repo.shared(buildIndex);
}

async function buildIndex(repo: Repo): Promise<NameIndex> {
  const view = new View(repo, {});
  const kinds = fileKinds(view.repo);
  const [defined, used] = [new Map<string, string[]>(), new Map<string, string[]>()];
  const files: string[] = [];
  for (const path of await view.files()) {
    const isCode = languageOf(path) !== undefined || (SETTINGS.test(path) && !isLockFile(path));
    if (!isCode || isPage(path) || kinds.of(path) !== "ours") continue;
    const text = view.textIfReadable(path);
    if (text === undefined || text.length > MAX_SOURCE_CHARS) continue;
    files.push(path);
    add(defined, definedNames(text), path);
    add(used, text.match(COMPOUND) ?? [], path);
  }
  const filesOf = (key: string): string[] => {
    const holders = defined.get(key) ?? used.get(key) ?? [];
    return holders.length > MOST_FILES ? [] : holders;
  };
  return { files, filesOf };
}

function add(index: Map<string, string[]>, names: string[], path: string): void {
  for (const name of new Set(names)) {
    const key = nameKey(name);
    const holders = index.get(key);
    if (!holders) index.set(key, [path]);
    else if (holders.length <= MOST_FILES && holders.at(-1) !== path) holders.push(path);
  }
}
