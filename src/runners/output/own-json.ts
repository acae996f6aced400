import { unique } from "../../domain/collections.js";
import { SEVERITIES } from "../../domain/finding.js";
import { isObject } from "../../domain/json.js";
import type { Gap } from "../../domain/outcome.js";
import { nearest } from "../../domain/suggest.js";
import { clip, listSome } from "../../domain/text.js";
import { embeddedJson } from "./json-report.js";
import type { Located } from "./located.js";

export type OwnReport =
  { findings: Located[]; notChecked: Gap[]; notes: string[] } | { problem: string };

const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";

const KEYS: Record<string, [isValid: (value: unknown) => boolean, wanted: string]> = {
  message: [isText, "text"],
  subject: [isText, "text"],
  path: [isText, "text"],
  line: [(value) => Number.isInteger(value) && Number(value) > 0, "a whole number from 1"],
  remedy: [isText, "text"],
  severity: [(value) => SEVERITIES.some((it) => it === value), `one of ${SEVERITIES.join(", ")}`],
};

const REPORT_KEYS = ["harnessGc", "findings", "notChecked"];

/** What other tools call our keys. */
const OTHER_NAMES: [key: string, names: RegExp][] = [
  ["path", /^(?:file(?:_?(?:name|path))?|uri)$/i],
  ["line", /^(?:line_?(?:no|number)|start_?line|row)$/i],
  ["severity", /^level$/i],
  ["remedy", /^(?:fix|hint|help|suggestion)$/i],
];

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
    notes: unreadKeyNotes(report, [findings, gaps].flat().filter(isObject)),
  };
}

/** Unknown keys are accepted, so that a newer script still runs, but one may be a slip. */
function unreadKeyNotes(report: object, entries: object[]): string[] {
  const unread = [...unreadKeys([report], REPORT_KEYS), ...unreadKeys(entries, Object.keys(KEYS))];
  return unread.length > 0 ? [`Its JSON has keys that are not read: ${listSome(unread)}.`] : [];
}

function unreadKeys(entries: object[], known: string[]): string[] {
  const given = unique(entries.flatMap((entry) => Object.keys(entry)));
  const absent = known.filter((key) => !given.includes(key));
  return given
    .filter((key) => !known.includes(key))
    .map((key) => {
      const [synonym] = OTHER_NAMES.find(([, names]) => names.test(key)) ?? [];
      const meant = synonym ?? nearest(key, absent);
      const hint = meant && absent.includes(meant) ? ` (did you mean "${meant}"?)` : "";
      return `"${clip(key, 40)}"${hint}`;
    });
}

/** Why the findings that the output's JSON lists are not read, if it lists any. */
export function whyFindingsAreUnread(output: string): string | undefined {
  const report = output.includes('"findings"') ? embeddedJson(output) : undefined;
  if (!isObject(report)) return undefined;
  if (listsFindings(report))
    return 'Its JSON lists findings, which are read only if it also has "harnessGc": 1.';
  // Our own `--format json` has them under each result, and keeps those that it fixed.
  const isSettled = isObject(report.summary) && report.summary.findings === 0;
  return !isSettled && Object.values(report).flat().some(listsFindings)
    ? 'Its JSON lists findings, which are read only as { "harnessGc": 1, "findings": […] } or SARIF.'
    : undefined;
}

function listsFindings(value: unknown): boolean {
  return isObject(value) && Array.isArray(value.findings) && value.findings.length > 0;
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
