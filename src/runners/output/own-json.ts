import { SEVERITIES } from "../../domain/finding.js";
import { isObject } from "../../domain/json.js";
import type { Gap } from "../../domain/outcome.js";
import { embeddedJson } from "./json-report.js";
import type { Located } from "./located.js";

export type OwnReport = { findings: Located[]; notChecked: Gap[] } | { problem: string };

const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";

const KEYS: Record<string, [isValid: (value: unknown) => boolean, wanted: string]> = {
  message: [isText, "text"],
  subject: [isText, "text"],
  path: [isText, "text"],
  line: [(value) => Number.isInteger(value) && Number(value) > 0, "a whole number from 1"],
  remedy: [isText, "text"],
  severity: [(value) => SEVERITIES.some((it) => it === value), `one of ${SEVERITIES.join(", ")}`],
};

/** Reads `{ "harnessGc": 1, "findings": […] }`. Undefined for any other output. */
export function ownReport(output: string): OwnReport | undefined {
  if (!/^\s*(?:\{.*)?"harnessGc"\s*:/m.test(output)) return undefined;
  const report = embeddedJson(output);
  if (!isObject(report)) {
    return /^\{/m.test(output) ? { problem: "it is not one whole JSON object" } : undefined;
  }
  if (!("harnessGc" in report)) return undefined;
  if (report.harnessGc !== 1) return { problem: "harnessGc must be 1" };
  const { findings } = report;
  const notChecked = report.notChecked ?? [];
  if (!Array.isArray(findings)) return { problem: "findings must be a list" };
  if (!Array.isArray(notChecked)) return { problem: "notChecked must be a list" };
  const gaps = notChecked.map((gap: unknown) => (isText(gap) ? { message: gap } : gap));
  const problem = firstProblem("findings", findings) ?? firstProblem("notChecked", gaps);
  if (problem) return { problem };
  return {
    findings: findings.map(knownKeys),
    notChecked: gaps.map(knownKeys).map(({ path, message }) => ({ path, message })),
  };
}

/** Whether the output lists findings as our JSON does, but without the marker. */
export function lacksMarker(output: string): boolean {
  const report = output.includes('"findings"') ? embeddedJson(output) : undefined;
  return isObject(report) && Array.isArray(report.findings) && report.findings.length > 0;
}

function firstProblem(list: string, entries: unknown[]): string | undefined {
  for (const [index, entry] of entries.entries()) {
    if (!isObject(entry)) return `${list}[${index}] must be an object`;
    for (const [key, [isValid, wanted]] of Object.entries(KEYS)) {
      const isLeftOut = key !== "message" && (entry[key] ?? "") === "";
      if (!isLeftOut && !isValid(entry[key])) return `${list}[${index}].${key} must be ${wanted}`;
    }
  }
  return undefined;
}

function knownKeys(entry: unknown): Located {
  const known = Object.entries(entry as object).filter(
    ([key, value]) => Object.hasOwn(KEYS, key) && value,
  );
  return Object.fromEntries(known) as unknown as Located;
}
