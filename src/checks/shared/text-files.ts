import { setImmediate } from "node:timers/promises";
import type { Gap } from "../../domain/outcome.js";
import { decodeText } from "../../domain/text.js";
import { bytesOrNote } from "../../repo/unread.js";
import type { CheckContext } from "../check.js";

const MEDIA =
  /\.(?:png|jpe?g|gif|webp|avif|ico|icns|mp[34]|mov|webm|wav|pdf|zip|t?gz|jar|woff2?|[ot]tf|eot|wasm|so|dll|exe|bin)$/i;

export interface FileBytes {
  path: string;
  /** UTF-8, or another encoding that leaves ASCII as it is. */
  bytes: Buffer;
}

export interface FileText {
  path: string;
  /** Its lines end as git counts them, at a line feed, or at a carriage return if it has none. */
  text: string;
}

/** Reads those of `paths` that hold text. Links are passed over, and what cannot be read is added to `gaps`. */
export async function* eachFileBytes(
  { repo, signal }: Pick<CheckContext, "repo" | "signal">,
  paths: readonly string[],
  gaps: Gap[],
): AsyncGenerator<FileBytes> {
  const tracked = await repo.tracked();
  for (const [index, path] of paths.entries()) {
    // Lets a timeout or Ctrl-C be heard.
    if (index % 256 === 255) await setImmediate(undefined, { signal });
    const isLink = tracked.has(path)
      ? tracked.get(path) === "120000"
      : repo.kindOf(path) === "link";
    if (isLink || MEDIA.test(path)) continue;
    const bytes = bytesOrNote(repo, path, gaps);
    if (!bytes) continue;
    const head = bytes.subarray(0, 512);
    if (!head.includes(0)) yield { path, bytes };
    else if (!decodeText(head).includes("\0"))
      yield { path, bytes: Buffer.from(decodeText(bytes)) };
  }
}

export async function* eachFileText(
  context: Pick<CheckContext, "repo" | "signal">,
  paths: readonly string[],
  gaps: Gap[],
): AsyncGenerator<FileText> {
  for await (const { path, bytes } of eachFileBytes(context, paths, gaps))
    yield { path, text: textOf(bytes) };
}

export function textOf(bytes: Buffer): string {
  const text = decodeText(bytes);
  return text.includes("\r") ? text.replaceAll("\r", text.includes("\n") ? "" : "\n") : text;
}

/** HARNESS.md and our own records name whatever a rule looks for, and are no evidence of it. */
export function isCollectorsFile(
  path: string,
  { harness }: Pick<CheckContext, "harness">,
): boolean {
  return path === harness?.path || path.startsWith(".harness-gc/");
}

/** Gives each item a subject that tells it from others of the same words in its file. */
export function numbered<T extends { path: string }>(
  items: readonly T[],
  wordsOf: (item: T) => string,
): (T & { subject: string })[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const key = `${item.path}\0${wordsOf(item)}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { ...item, subject: `${wordsOf(item)} #${seen.get(key)}` };
  });
}
