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
