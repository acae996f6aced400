import { isObject } from "../../domain/json.js";

/** The JSON object that a tool printed, after any banner such as that of `npm run`. */
export function jsonReport(output: string): Record<string, unknown> | undefined {
  const start = output.search(/^\{/m);
  if (start < 0 || /^[^>\s]/m.test(output.slice(0, start))) return undefined;
  try {
    const report: unknown = JSON.parse(output.slice(start));
    return isObject(report) ? report : undefined;
  } catch {
    return undefined;
  }
}

/** Whether the output opens a JSON object, after any banner, and ends before closing it. */
export function isCutOffJson(output: string): boolean {
  const start = output.search(/^\{\s*"/m);
  if (start < 0 || /^[^>\s]/m.test(output.slice(0, start))) return false;
  let [depth, inText] = [0, false];
  for (const [mark] of output.slice(start).matchAll(/\\.|["{}]/g)) {
    if (mark === '"') inText = !inText;
    else if (!inText && mark === "{") depth++;
    else if (!inText && mark === "}" && --depth === 0) return false;
  }
  return true;
}

/** The JSON that stands among a tool's other lines, from the first line that starts with a brace. */
export function embeddedJson(output: string): unknown {
  try {
    return JSON.parse(output.slice(output.search(/^\{/m), output.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
