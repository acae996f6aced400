import type { Gap } from "../../domain/outcome.js";
import { filesAt, textsAt } from "../../repo/history/contents.js";
import type { HistoryContext } from "../../repo/history/context.js";
import { readLog } from "../../repo/history/read-log.js";
import { lacking } from "../../repo/history/versions.js";

/** The text of each `revision:path` that names a file. One that was there and cannot be read is a gap. */
export async function oldTexts(
  context: HistoryContext,
  names: readonly string[],
  gaps: Gap[],
): Promise<Map<string, string>> {
  const texts = await textsAt(context, names);
  for (const name of new Set(names.filter((it) => !texts.has(it)))) {
    const [, revision = "", path = ""] = /^([^:]*):(.*)/s.exec(name) ?? [];
    // Git gives one answer for a file that was not there and for one that the clone lacks.
    if (!(await readLog(context)).everHad(path)) continue;
    if ((await filesAt(context, revision, path)).some((it) => it.path === path))
      gaps.push({ message: lacking(name).message });
  }
  return texts;
}
