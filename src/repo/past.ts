import { gitBytes, type GitOptions } from "./git.js";
import { readableText } from "../domain/text.js";
import type { Repo } from "./repo.js";

/** Options under which a partial clone fails to read an object it lacks, and does not fetch it. */
export function localOnly(signal?: AbortSignal, input?: string): GitOptions {
  // Git older than 2.39.4 knows only the second.
  return { signal, input, env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" } };
}

/** The text of each `revision:path` that names a file. */
export async function pastTexts(
  repo: Repo,
  names: readonly string[],
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const asked = [...new Set(names)].filter((name) => !name.includes("\n"));
  const texts = new Map<string, string>();
  if (asked.length === 0) return texts;
  const input = `${asked.join("\n")}\n`;
  const output = await gitBytes(repo.root, ["cat-file", "--batch"], localOnly(signal, input));
  let at = 0;
  for (const name of asked) {
    const start = output.indexOf("\n", at) + 1;
    const [, type, size] = /^\w+ (\w+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    if (type === "blob") texts.set(name, readableText(output.subarray(start, at - 1)));
  }
  return texts;
}
