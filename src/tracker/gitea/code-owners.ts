import { unique } from "../../domain/collections.js";
import { codeOwnersEntries } from "../code-owners.js";

/** Gitea's patterns are regular expressions, which `!` negates, and all that match count. */
export function readCodeOwners(text: string): (path: string) => string[] {
  const entries = codeOwnersEntries(text).flatMap(({ pattern, owners }) => {
    const isNegated = pattern.startsWith("!");
    try {
      const source = pattern.slice(isNegated ? 1 : 0).replace(/\\(.)/g, "$1");
      return [{ owners, isNegated, expression: new RegExp(`^${source}$`) }];
    } catch {
      // Gitea skips such a line too.
      return [];
    }
  });
  return (path) =>
    unique(
      entries
        .filter(({ expression, isNegated }) => expression.test(path) !== isNegated)
        .flatMap(({ owners }) => owners),
    );
}
