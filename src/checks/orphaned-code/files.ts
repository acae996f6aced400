import type { Gap } from "../../domain/outcome.js";
import { fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import type { CheckContext } from "../check.js";
import { familyOf } from "./definitions.js";
import { lastUsers } from "./last-users.js";
import { findUnnamed, sourcesIn } from "./unnamed.js";

/** Those of `paths` that lost their last import, and that nothing names or may load now. */
export async function orphanedAmong(
  context: CheckContext,
  paths: readonly string[],
  gaps: Gap[],
): Promise<Set<string>> {
  const { repo } = context;
  const only = new Set(paths.filter((path) => (familyOf(path) ?? "go") !== "go"));
  if (only.size === 0 || (await repo.history()) !== "full") return new Set();
  const isOurs = (path: string): boolean =>
    !fileKinds(repo).isAny(path, [...NOT_MAINTAINED, "test", "example"]);
  const unread: Gap[] = [];
  const unnamed = await findUnnamed(context, await sourcesIn(repo), isOurs, unread, only);
  const files = unnamed.files.filter((path) => !unnamed.whyReachable(path, true));
  // A file that could not be read may import them.
  if (files.length === 0 || unread.length > 0) return new Set();
  const losses = await lastUsers(context, { ...unnamed, names: [], files }, gaps);
  return new Set(losses.map(({ key }) => key));
}
