import { ageLimit, cutoff, describeAge } from "../../domain/age.js";
import { unique } from "../../domain/collections.js";
import type { Rule } from "../../domain/rule.js";
import type { Repo } from "../../repo/repo.js";

export interface NamedPath {
  path: string;
  isFolder: boolean;
}

/** The paths that a rule's description names, in order. Prose such as `and/or` names none. */
export function namedPaths(repo: Repo, { whatItChecks }: Rule): NamedPath[] {
  const words = unique(whatItChecks.split(/[\s`"'“”‘’(),;:]+/)).filter(
    (word) => word.length < 256 && /[./]/.test(word) && isPathShaped(word),
  );
  return words.flatMap((word): NamedPath[] => {
    const written = word.replace(/(?<=\w|\/)\.$/, "");
    const path = repo.inside(written);
    if (!path) return [];
    if (/\.(?:md[cx]?|json)$|^\.\w+rules$/i.test(written)) return [{ path, isFolder: false }];
    const isPath = whatItChecks.includes(`\`${written}\``) || repo.kindOf(path) === "folder";
    const isFolder = written.endsWith("/") || (written.includes("/") && isPath);
    return isFolder ? [{ path, isFolder }] : [];
  });
}

// The second pattern takes milliseconds to compile, which the Stop hook can seldom spare.
function isPathShaped(word: string): boolean {
  return /^[\w.][\w./@-]*$/.test(word) || /^[\p{L}\p{N}_.][\p{L}\p{N}_./@-]*$/u.test(word);
}

export function namedFolders(repo: Repo, rule: Rule): string[] {
  return namedPaths(repo, rule).flatMap(({ path, isFolder }) => (isFolder ? [path] : []));
}

export interface Grace {
  /** Whether something that fell due on `date` has waited long enough to be reported. */
  isOver: (date: Date) => boolean;
  notes: string[];
}

/** For a check with no age of its own, a Threshold is the time allowed for catching up. */
export function gracePeriod(rule: Rule, now: Date): Grace {
  if (rule.threshold === undefined) return { isOver: () => true, notes: [] };
  const { age, from } = ageLimit(rule, { amount: 0, unit: "day" });
  return {
    isOver: (date) => date < cutoff(now, age),
    notes: [`Allowed ${describeAge(age)} to catch up (${from}).`],
  };
}
