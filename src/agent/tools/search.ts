import { setImmediate as nextTurn } from "node:timers/promises";
import * as z from "zod";
import { chunks } from "../../domain/collections.js";
import { messageOf } from "../../domain/errors.js";
import { listSome, printable } from "../../domain/text.js";
import { withinTime } from "../patterns.js";
import { Refusal, type View } from "../view.js";
import { selectFiles, selection } from "./files.js";
import { defineTool, page } from "./tool.js";

const MAX_MATCHES = 100;
const MATCH_CHARS = 300;
const BATCH_FILES = 200;

export const search = defineTool({
  name: "search",
  description: "Finds lines that match a JavaScript regular expression, as path:line:text.",
  input: z.object({
    pattern: z.string().min(1).max(1000),
    ...selection,
    ignore_case: z.boolean().optional(),
  }),
  async run(input, { view, signal }) {
    const pattern = compile(input.pattern, input.ignore_case ? "im" : "m");
    const matches: string[] = [];
    const unread: string[] = [];
    for (const batch of chunks(await selectFiles(view, input), BATCH_FILES)) {
      await nextTurn();
      signal.throwIfAborted();
      const texts = batch.map((path) => ({ path, text: textOrNote(view, path, unread) }));
      withinTime(() => {
        for (const { path, text } of texts) {
          if (matches.length > MAX_MATCHES || !pattern.test(text)) continue;
          // Matched again once masked, so that a pattern cannot spell out a secret.
          matches.push(...matchingLines(path, view.mask(text), pattern));
        }
      });
      if (matches.length > MAX_MATCHES) break;
    }
    const found = page(matches, MAX_MATCHES, () => "There are more: narrow the search.");
    const note = unread.length > 0 ? `\n[Could not be read: ${listSome(unread)}.]` : "";
    return (found || "No line matches.") + note;
  },
});

function compile(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch (error) {
    throw new Refusal(messageOf(error));
  }
}

function textOrNote(view: View, path: string, unread: string[]): string {
  try {
    return view.textOf(path) ?? "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    unread.push(path);
    return "";
  }
}

function matchingLines(path: string, text: string, pattern: RegExp): string[] {
  const matches: string[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    const at = line.search(pattern);
    if (at === -1) continue;
    const from = at < MATCH_CHARS / 2 ? 0 : at - MATCH_CHARS / 3;
    matches.push(`${printable(path)}:${index + 1}:${line.slice(from, from + MATCH_CHARS)}`);
    if (matches.length > MAX_MATCHES) break;
  }
  return matches;
}
