import picomatch from "picomatch";
import type { Rule } from "./rule.js";

/** Tests paths from the root. A folder covers all that is under it; a glob with no slash matches at any depth. */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const plain = patterns.map((pattern) => pattern.replace(/^\.?\/+|\/+$/g, "") || ".");
  if (plain.includes(".")) return () => true;
  const globs = plain
    .map((glob) => (!glob.includes("/") && glob.includes("*") ? `**/${glob}` : glob))
    .flatMap((glob) => [glob, `${glob}/**`]);
  const matches = picomatch(globs, { dot: true, nonegate: true });
  return (path) => plain.some((folder) => isWithin(path, folder)) || matches(path);
}

/** Whether a path is inside the rule's Paths, where it has any, and outside its Exclude. */
export function ruleScope(rule: Pick<Rule, "paths" | "exclude">): (path: string) => boolean {
  const included = rule.paths.length > 0 ? pathMatcher(rule.paths) : () => true;
  const excluded = pathMatcher(rule.exclude);
  return (path) => included(path) && !excluded(path);
}

/** Whether `path` is `folder` or lies under it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(`${folder}/`);
}
