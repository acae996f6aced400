import type { Severity } from "../../domain/finding.js";

/** A finding as a tool reported it, with the path as the tool wrote it. */
export interface Located {
  path?: string;
  line?: number;
  message: string;
  severity?: Severity;
  /** What it is about, where the tool says. */
  subject?: string;
  remedy?: string;
  /** General help on findings of its sort, which gives way to the rule's Remedy. */
  advice?: string;
  /** The tool's own identity for it. */
  toolFingerprint?: string;
}

const PLAIN = /^(.{1,500}?):(\d{1,9})(?::\d{1,9}(?=[:\s]))?(?::| -)?\s*(?<=[:\s])(\S.*)$/;
const EMPTY_MATCH = /^([^:]{1,500}):(\d{1,9}):$/;
const TSC = /^(.{1,500}?)\((\d{1,9}),\d{1,9}\): (.+)$/;

/** Reads `file:line[:col]: message` or tsc's `file(line,col): message`. */
export function locatedLine(text: string): Located | undefined {
  const [, path, line, message = "The line is empty."] =
    TSC.exec(text) ?? PLAIN.exec(text) ?? EMPTY_MATCH.exec(text) ?? [];
  return path ? located(path, line, message) : undefined;
}

/** A finding whose message may start with its level. */
export function located(path: string, line: string | undefined, message: string): Located {
  const level = /^(?:fatal )?(error\b|(?:note|info|style)(?=:))/i.exec(message)?.[1]?.toLowerCase();
  const severity = level === undefined ? undefined : level === "error" ? level : "info";
  return { path, line: Number(line) || undefined, message, severity };
}
