import { isObject } from "../domain/json.js";

/** Models often write null, or a blank, for a key that they mean to leave out. An edit's `new` may be empty. */
export function withoutBlanks(data: unknown, depth = 5): unknown {
  if (depth === 0) return data;
  if (Array.isArray(data)) return data.map((item) => withoutBlanks(item, depth - 1));
  if (!isObject(data)) return data;
  return Object.fromEntries(
    Object.entries(data)
      .map(([key, value]) => [key, withoutBlanks(value, depth - 1)] as const)
      .filter(([key, value]) => key === "new" || !isBlank(value)),
  );
}

function isBlank(value: unknown): boolean {
  return value === null || value === "" || (isObject(value) && Object.keys(value).length === 0);
}

/** The list that a model wrote as a string of JSON; any other value as it is. */
export function unquotedList(value: unknown): unknown {
  if (typeof value !== "string" || !value.trimStart().startsWith("[")) return value;
  try {
    return withoutBlanks(JSON.parse(value));
  } catch {
    return value;
  }
}

/** The JSON of a reply that has it in one Markdown fence, on its own line numbers. Any other text as it is. */
export function unfenced(text: string): string {
  const lines = text.split("\n");
  const fences = lines.flatMap((line, index) => (/^```\w*$/.test(line.trim()) ? [index] : []));
  const [open = 0, close] = fences;
  return fences.length === 2
    ? "\n".repeat(open + 1) + lines.slice(open + 1, close).join("\n")
    : text;
}
