import type { Finding } from "../../domain/finding.js";
import { foldersAbove, nameOf } from "../../domain/paths.js";
import { count } from "../../domain/text.js";
import type { FileChange } from "../../fixes/file-change.js";

/** With "chore: " before it, a subject stays within commitlint's 100 characters. */
const MAX_TITLE_CHARS = 80;

/** A commit's subject. It says where the fix is, so that the commits of one run can be told apart. */
export function fixTitle(
  rule: string,
  gone: readonly Finding[],
  changes: readonly FileChange[],
): string {
  const what = `Fix ${gone.length > 0 ? count(gone.length, "finding") : "part"} of ${rule}`;
  const titles = placesOf(changes.map(({ path }) => path)).map((place) => `${what} in ${place}`);
  return titles.find((title) => title.length <= MAX_TITLE_CHARS) ?? what;
}

/** Ways to say where the files are, the most exact first. */
function placesOf(paths: readonly string[]): string[] {
  const [first, ...others] = paths;
  if (first === undefined) return [];
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  const byFile = [`${first}${more}`, `${nameOf(first)}${more}`];
  const [folder] = foldersAbove(first)
    .map((above) => `${above}/`)
    .filter((above) => others.every((path) => path.startsWith(above)))
    .sort((a, b) => b.length - a.length);
  return folder && others.length > 0 ? [folder, ...byFile] : byFile;
}
