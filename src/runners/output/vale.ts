import { stripVTControlCharacters } from "node:util";
import type { Severity } from "../../domain/finding.js";
import { isObject } from "../../domain/json.js";
import { jsonReport } from "./json-report.js";

interface Alert {
  path: string;
  line: number;
  message: string;
  severity?: Severity;
}

const SEVERITIES: Record<string, Severity> = {
  error: "error",
  warning: "warning",
  suggestion: "info",
};

/** Reads Vale's default output, or that of `--output=JSON`. */
export function valeFindings(output: string): Alert[] | undefined {
  const report = jsonReport(output);
  return report ? fromJson(report) : fromText(output);
}

function fromJson(report: Record<string, unknown>): Alert[] | undefined {
  const alerts: Alert[] = [];
  for (const [path, listed] of Object.entries(report)) {
    if (!Array.isArray(listed) || listed.length === 0) return undefined;
    for (const entry of listed) {
      if (!isObject(entry) || typeof entry.Check !== "string" || typeof entry.Line !== "number")
        return undefined;
      alerts.push(
        alert(path, entry.Line, String(entry.Severity), String(entry.Message), entry.Check),
      );
    }
  }
  return alerts;
}

const SUMMARY = /^[✖✔] \d+ errors?, \d+ warnings? and \d+ suggestions? in /m;
const ROW = /^ (\d+):\d+ +(error|warning|suggestion) +(\S.*)/;

/** A table under each file's name, in which a long message wraps onto further rows. */
function fromText(output: string): Alert[] | undefined {
  const text = stripVTControlCharacters(output);
  if (!SUMMARY.test(text)) return undefined;
  const rows: { path: string; line: number; level: string; words: string[]; check: string }[] = [];
  let path = "";
  for (const line of text.split(/\r?\n/)) {
    const [, number, level = "", rest = ""] = ROW.exec(line) ?? [];
    const words = (number ? rest : line).trim().split(/\s+/);
    if (number) rows.push({ path, line: Number(number), level, check: words.pop() ?? "", words });
    else if (/^ \S/.test(line)) path = line.trim();
    else if (/^ {2,}\S/.test(line)) rows.at(-1)?.words.push(...words);
  }
  return rows.map((row) => alert(row.path, row.line, row.level, row.words.join(" "), row.check));
}

function alert(path: string, line: number, level: string, message: string, check: string): Alert {
  return { path, line, message: `${message} (${check})`, severity: SEVERITIES[level] };
}
