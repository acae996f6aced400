import { groupBy } from "../../domain/collections.js";
import { WordSet } from "../../domain/word-set.js";
import { codeOnly } from "../../repo/comments/code.js";
import { lineAround } from "../../repo/history/literals.js";
import { textOf } from "../shared/text-files.js";
import { familyOf } from "./definitions.js";
import type { LastUse } from "./last-users.js";

/** For each file that lost its last import, a source where a name from that import is still used in a comment. */
export function commentedUses(
  losses: readonly LastUse[],
  sources: ReadonlyMap<string, Buffer>,
): Map<string, string> {
  const imported = losses.flatMap(({ key: file, value }) => {
    const list = value.replace(/^from \S+|["'].*|\b(?:import|export|type|from|const|as)\b/g, "");
    return (list.match(/\w{3,}/g) ?? []).map((name) => ({ name, file }));
  });
  const byName = groupBy(imported, ({ name }) => name);
  const found = new Map<string, string>();
  if (byName.size === 0) return found;
  const words = new WordSet(byName.keys());
  for (const [path, bytes] of sources) {
    for (const [name, hits] of groupBy(words.findIn(bytes), ({ word }) => word)) {
      const files = (byName.get(name) ?? []).filter(
        ({ file }) => file !== path && familyOf(file) === familyOf(path),
      );
      // A tag, a call that ends its line as code does, or an entry of a list or an object.
      const use = new RegExp(
        `<${name}\\b|\\b${name}\\((?:.*[;,({)])?\\s*$|^\\W*(?:\\w+: )?${name},\\s*$`,
      );
      if (files.length === 0 || !hits.some((it) => use.test(lineAround(bytes, it.offset).text)))
        continue;
      // Where live code has the name, it is that of something else.
      if (!new RegExp(`\\b${name}\\b`).test(codeOnly(path, textOf(bytes))))
        for (const { file } of files) found.set(file, path);
    }
  }
  return found;
}
