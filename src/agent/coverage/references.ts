import { posix } from "node:path";
import { groupBy, unique } from "../../domain/collections.js";
import { folderOf, joined, nameOf } from "../../domain/paths.js";
import { isPage } from "../../repo/document-kinds.js";
import type { View } from "../view.js";
import { COMPOUND, isLockFile, nameIndex, nameKey } from "./names.js";

const PATH_LIKE = /(?<![\w.@/-])[\w.@/-]{0,200}[./][\w.@-]{0,100}\w/g;
const CODE_WORD = /`[\w.:]{0,80}?(\w{3,80})(?:\(\))?`|\b(\w{3,80})\(/g;
const CODE_SPAN = /`[^`\n]{1,200}`|--[\w-]+/g;
// A file that is named outright counts for as much as this many names.
const NAMED_OUTRIGHT = 3;

/** A file of code that another file refers to. */
export interface CodeReference {
  path: string;
  /** The names by which it does. */
  names: string[];
  weight: number;
}

/** Gives the code that a file refers to, by path or by a name that few files have. The closest comes first. */
export async function referenceFinder(
  view: View,
): Promise<(path: string, text: string) => CodeReference[]> {
  const [files, index] = await Promise.all([view.files(), nameIndex(view)]);
  const byName = groupBy(files, nameOf);
  const byStem = groupBy(index.files, stemOf);

  function fileNamed(token: string, from: string): string | undefined {
    const near = joined(folderOf(from), token);
    const exact = [near, token.replace(/^\.?\/|^.*\/blob\/[^/]+\//, "")].find((path) =>
      files.has(path),
    );
    if (exact) return exact;
    // An import may leave out its extension, or give that of the built file.
    const alike = token.startsWith(".")
      ? byStem.get(stemOf(near))?.filter((path) => folderOf(path) === folderOf(near))
      : byName.get(nameOf(token))?.filter((path) => path.endsWith(`/${token}`));
    return alike?.length === 1 ? alike[0] : undefined;
  }

  return (path, text) => {
    const references = new Map<string, CodeReference>();
    const note = (file: string | undefined, weight: number, name?: string): void => {
      if (!file || file === path || isPage(file) || isLockFile(file)) return;
      const reference = references.get(file) ?? { path: file, names: [], weight: 0 };
      references.set(file, reference);
      reference.weight += weight;
      if (name) reference.names.push(name);
    };
    for (const token of unique(text.match(PATH_LIKE) ?? []))
      note(fileNamed(token, path), NAMED_OUTRIGHT);
    for (const name of namesIn(text)) {
      const holders = index.filesOf(nameKey(name));
      if (!holders.includes(path)) for (const file of holders) note(file, 1 / holders.length, name);
    }
    const namesakes = isPage(path) ? (byStem.get(stemOf(path)) ?? []) : [];
    if (namesakes.length === 1 && stemOf(path) !== "index") note(namesakes[0], NAMED_OUTRIGHT);
    return [...references.values()].sort(
      (a, b) => b.weight - a.weight || (a.path < b.path ? -1 : 1),
    );
  };
}

/** The words of a text that read as names in code. Prose has hyphens too, so those count only in code spans and flags. */
function namesIn(text: string): string[] {
  const marked = (text.match(CODE_SPAN) ?? []).join(" ");
  return unique([
    ...(marked.match(COMPOUND) ?? []),
    ...(text.match(COMPOUND) ?? []).filter((name) => !name.includes("-")),
    ...[...text.matchAll(CODE_WORD)].map(([, spanned, called]) => spanned ?? called ?? ""),
  ]);
}

function stemOf(path: string): string {
  return nameKey(posix.parse(path).name);
}
