import * as z from "zod";
import { validated } from "../../domain/json.js";
import { clip } from "../../domain/text.js";
import { withoutBlanks } from "../loose-json.js";
import type { ReadingLog } from "../reading-log.js";
import type { View } from "../view.js";

export const MAX_OUTPUT_CHARS = 30_000;
const MAX_LINE_CHARS = 2000;

export interface ToolContext {
  view: View;
  /** Aborted when the call has had its time. */
  signal: AbortSignal;
  log?: ReadingLog;
}

/** A read-only tool. `run` gives masked text, or throws a `Refusal`. */
export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  run: (input: unknown, context: ToolContext) => Promise<string>;
}

export function defineTool<Input>(tool: {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  run: (input: Input, context: ToolContext) => Promise<string>;
}): Tool {
  const parse = (input: unknown): Input =>
    validated(tool.input, withoutBlanks(input ?? {}), "Bad input", "See the tool's schema.");
  return { ...tool, run: async (input, context) => tool.run(parse(input), context) };
}

export const pathInput = z.string().max(4096);
export const lineInput = z.coerce.number().int().min(1);

/** As many of `lines` as fit in one reply. `rest` says how to get those after the first `shown`. */
export function page(
  lines: readonly string[],
  most: number,
  rest: (shown: number) => string,
  longestLine = MAX_LINE_CHARS,
): string {
  const shown: string[] = [];
  let size = 0;
  for (const line of lines.slice(0, most)) {
    const text = clip(line, longestLine);
    size += text.length + 1;
    if (size > MAX_OUTPUT_CHARS) break;
    shown.push(text);
  }
  if (shown.length < lines.length) shown.push(`[Cut. ${rest(shown.length)}]`);
  return shown.join("\n");
}
