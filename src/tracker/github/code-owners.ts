import ignore from "ignore";
import { folderOf } from "../../domain/paths.js";
import { codeOwnersEntries } from "../code-owners.js";

/** GitHub's patterns are those of .gitignore, and the last that matches decides. */
export function readCodeOwners(text: string): (path: string) => string[] {
  const entries = codeOwnersEntries(text).map(({ pattern, owners }) => {
    const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(pattern);
    // Unlike git, GitHub does not carry `docs/*` into subfolders.
    const isTooDeep = (path: string): boolean =>
      pattern.endsWith("/*") && path.includes("/") && matcher.ignores(folderOf(path));
    return { owners, matches: (path: string) => matcher.ignores(path) && !isTooDeep(path) };
  });
  return (path) => entries.findLast(({ matches }) => matches(path))?.owners ?? [];
}
