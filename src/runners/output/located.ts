import type { Severity } from "../../domain/finding.js";

/** A finding as a tool reported it, with the path as the tool wrote it. */
export interface Located {
  path?: string;
  line?: number;
  message: string;
  severity?: Severity;
}

const PLAIN = /^(.{1,500}?):(\d{1,9})(?::\d{1,9}(?=[:\s]))?(?::| -)?\s*(?<=[:\s])(\S.*)$/;
const TSC = /^(.{1,500}?)\((\d{1,9}),\d{1,9}\): (.+)$/;

/** Reads `file:line[:col]: message` or tsc's `file(line,col): message`. */
export function locatedLine(text: string): Located | undefined {
  const [, path, line, message] = TSC.exec(text) ?? PLAIN.exec(text) ?? [];
  if (!path || !message) return undefined;
  const severity = /^(?:fatal )?error\b/i.test(message) ? "error" : undefined;
  return { path, line: Number(line) || undefined, message, severity };
}
