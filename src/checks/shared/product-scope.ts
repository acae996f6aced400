import type { Rule } from "../../domain/rule.js";
import { checkScope, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { BY_PATH } from "../../repo/path-kinds.js";
import type { Repo } from "../../repo/repo.js";

/** The code whose design a rule judges. Tests lie beside it, so Paths takes them in only by naming them. */
export function productScope(repo: Repo, rule: Rule): (path: string, text?: string) => boolean {
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  const asksForTests = rule.paths.some((entry) => BY_PATH.test(entry) || BY_PATH.test(`${entry}/`));
  return (path, text) => inScope(path, text) && (asksForTests || !BY_PATH.test(path));
}
