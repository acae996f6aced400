import { isOpen } from "../../domain/finding.js";
import { isObject } from "../../domain/json.js";
import { markdownText } from "../../domain/markdown-text.js";
import type { Report } from "../../domain/report.js";
import { didRun, type Result } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import { shortHash } from "../../repo/history.js";

/** By rule id: how many findings were open, or the status of a rule that did not run. */
type Statuses = Map<string, number | string>;

interface Previous {
  day: string;
  /** Undefined for a snapshot that something else wrote. */
  statuses?: Statuses;
}

const START = "<!-- harness-gc snapshot ";
const END = "<!-- end of harness-gc snapshot -->";
// Prettier would pad the columns, and a format check would then fail on each new snapshot.
const UNPADDED = "<!-- prettier-ignore -->";

/** A snapshot's Markdown. What a person or another tool wrote in `existing` stays around it. */
export function snapshotText(report: Report, previous?: Previous, existing?: string): string {
  const text = existing?.trim()
    ? existing
    : `# Harness Health Snapshot — ${report.startedAt.slice(0, 10)}`;
  const [start, end] = [text.indexOf(START), text.lastIndexOf(END)];
  const ours = section(report, previous);
  return start !== -1 && end > start
    ? text.slice(0, start) + ours + text.slice(end + END.length)
    : `${text.trimEnd()}\n\n${ours}\n`;
}

export function statusesIn(text = ""): Statuses | undefined {
  const line = text.split("\n").findLast((each) => each.startsWith(START));
  try {
    const data: unknown = JSON.parse(line?.slice(START.length, line.lastIndexOf("-->")) ?? "");
    if (!isObject(data) || data.version !== 1 || !isObject(data.rules)) return undefined;
    return new Map(
      Object.entries(data.rules).map(([id, was]) => [
        id,
        typeof was === "number" ? was : String(was),
      ]),
    );
  } catch {
    return undefined;
  }
}

function section({ results, commit, dirty }: Report, previous?: Previous): string {
  const statuses: Statuses = new Map(results.map((result) => [result.rule, standing(result)]));
  const rows = results.map((result) => {
    const change = changeOf(standing(result), result.rule, previous?.statuses);
    const findings = didRun(result) || result.findings.length > 0 ? openIn(result) : "–";
    const baselined = result.findings.filter((each) => each.baselined).length;
    const allowed = result.findings.filter((each) => each.allowed).length - baselined;
    return `| ${markdownText(result.name)} | ${statusOf(result)} | ${findings} | ${change} | ${allowed} | ${baselined} |`;
  });
  const table = [
    "| Rule | Status | Findings | Change | Allowed | Baselined |",
    "| --- | --- | --- | --- | --- | --- |",
    ...rows,
  ];
  const total = results.reduce((sum, result) => sum + openIn(result), 0);
  const where = commit
    ? `, at commit ${shortHash(commit)}${dirty ? " with uncommitted changes" : ""}`
    : "";
  return [
    `${START}${JSON.stringify({ version: 1, rules: Object.fromEntries(statuses) })} -->`,
    "## Garbage Collection",
    `${count(total, "open finding")} from ${count(results.length, "rule")}${where}. ${comparison(statuses, previous)}`,
    ...(rows.length > 0 ? [[UNPADDED, ...table].join("\n")] : []),
    END,
  ].join("\n\n");
}

function openIn({ findings }: Result): number {
  return findings.filter(isOpen).length;
}

function standing(result: Result): number | string {
  return didRun(result) ? openIn(result) : result.status;
}

function statusOf({ status, reason, notChecked }: Result): string {
  if (reason) return `${status} (${reason})`;
  return notChecked.length > 0 ? `${status} (checked in part)` : status;
}

function changeOf(now: number | string, rule: string, before?: Statuses): string {
  if (!before) return "–";
  const was = before.get(rule);
  if (was === undefined) return "new rule";
  if (was === now) return "none";
  if (typeof was === "string") return `was ${markdownText(was)}`;
  const earlier = `was ${was === 0 ? "clean" : count(was, "finding")}`;
  return typeof now === "string" ? earlier : `${now > was ? "+" : ""}${now - was}, ${earlier}`;
}

function comparison(statuses: Statuses, previous?: Previous): string {
  if (!previous) return "This is the first snapshot.";
  if (!previous.statuses) {
    return `The last snapshot, of ${previous.day}, has no rule statuses to compare with.`;
  }
  const gone = [...previous.statuses.keys()].filter((rule) => !statuses.has(rule));
  const removed = gone.length > 0 ? ` No longer declared: ${markdownText(gone.join(", "))}.` : "";
  return `Changes are since the snapshot of ${previous.day}.${removed}`;
}
