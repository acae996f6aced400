import type { ZodType } from "zod";
import { InputError, messageOf } from "./errors.js";
import { lineAt } from "./text.js";

/** Parses a file's JSON. A syntax error names the file and the line. */
export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = messageOf(error);
    const place = `${file}:${lineAt(text, errorOffset(text))}`;
    throw new InputError(
      `${place}: This is not valid JSON (${cause.replace(/(?: in JSON at|, [".]).*/s, "")}).`,
      "Fix it there. JSON takes straight double quotes, and no comments or trailing commas.",
    );
  }
}

// V8 gives no position for an unexpected token, so find the shortest start of the text that has one.
function errorOffset(text: string): number {
  const isDamaged = (length: number): boolean => {
    try {
      JSON.parse(text.slice(0, length));
      return false;
    } catch (error) {
      const position = /at position (\d+)/.exec(messageOf(error))?.[1];
      return position ? Number(position) < length : !messageOf(error).includes("Unexpected end");
    }
  };
  let [sound, damaged] = [0, text.trimEnd().length];
  while (damaged - sound > 1) {
    const middle = (sound + damaged) >> 1;
    if (isDamaged(middle)) damaged = middle;
    else sound = middle;
  }
  return sound;
}

/** Checks a file's data against its schema. The error names the key, such as `allowances[2].reason`. */
export function validated<T>(schema: ZodType<T>, data: unknown, file: string, remedy: string): T {
  const parsed = schema.safeParse(data);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const key = (issue?.path ?? [])
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`))
    .join("")
    .replace(/^\./, "");
  throw new InputError(`${file}: ${key ? `${key}: ` : ""}${issue?.message}`, remedy);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function jsonText(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
