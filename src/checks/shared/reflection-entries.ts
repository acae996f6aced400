import { ruleScope } from "../../domain/globs.js";
import type { Gap } from "../../domain/outcome.js";
import { loadReflections, type Reflection } from "../../harness/reflections.js";
import type { CheckContext } from "../check.js";
import { readOrNote } from "./coverage.js";

/** The reflections in a rule's scope, and what could not be read. Undefined when there is no log. */
export async function reflectionsFor({
  repo,
  rule,
}: CheckContext): Promise<{ entries: Reflection[]; gaps: Gap[] } | undefined> {
  const gaps: Gap[] = [];
  const { entries, problems, paths } = await loadReflections({
    files: async () => (await repo.files()).filter(ruleScope(rule)),
    text: (path) => readOrNote(repo, path, gaps),
  });
  for (const { path, line, message } of problems) {
    gaps.push({
      path,
      message: `${path}:${line}: ${message}`,
    });
  }
  return paths.length > 0 ? { entries, gaps } : undefined;
}
