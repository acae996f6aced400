import type { Report } from "../../domain/report.js";
import { didRun, type Result } from "../../domain/result.js";
import { isAdvice, resultsInOrder } from "../reading-order.js";
import {
  actionLines,
  describeFix,
  describeGap,
  describeRejected,
  remarksOn,
  statusWords,
} from "../wording.js";
import { findingsSection } from "./findings.js";
import { type Content, type Markup, markup } from "./markup.js";
import { badge, list, prose, section, type Tone, withCode } from "./parts.js";
import { type Column, table } from "./table.js";

const GAPS_IN_VIEW = 5;

/** All that a report says of its rules. The findings come first, in the order of the text report. */
export function ruleSections(
  report: Report,
  { columns: more = [], all = false }: { columns?: Column<Result>[]; all?: boolean } = {},
): Content {
  const results = resultsInOrder(report.results);
  const columns: Column<Result>[] = [
    { label: "Rule", cell: ruleLink },
    {
      label: "Status",
      long: true,
      cell: statusBadge,
      sortKey: (result) => results.indexOf(result),
    },
    ...more,
    { label: "Notes", long: true, cell: (result) => remarks(report, result) },
  ];
  const unknown = results.filter(({ status }) => status === "unknown");
  const unchecked = results.filter(
    (result) => result.status === "skipped" || (didRun(result) && result.notChecked.length > 0),
  );
  return [
    findingsSection(results, all),
    section("rules", "Rules", [
      report.notes.map((note) => prose(note, "Note")),
      results.length > 0 && table(columns, results),
    ]),
    unknown.length > 0 && section("unknown", "Could not run", unknown.map(gapCard)),
    unchecked.length > 0 && section("not-checked", "Not checked", unchecked.map(gapCard)),
    report.missingConstraints?.map(({ rule, message, draft }) =>
      section(`constraint-${rule}`, "Is a constraint missing?", prose(`${message}\n${draft}`)),
    ),
  ];
}

function toneOfResult(result: Result): Tone {
  const { status, notChecked } = result;
  if (status === "findings" && isAdvice(result)) return "warn";
  if (status === "clean") return notChecked.length > 0 ? "part" : "good";
  return ({ findings: "bad", unknown: "doubt", skipped: "quiet" } as const)[status];
}

function statusBadge(result: Result): Markup {
  return badge(toneOfResult(result), statusWords(result));
}

function ruleLink(result: Result): Content {
  const { rule, name, findings, notChecked } = result;
  if (findings.length > 0 || result.doubtful?.length)
    return markup`<a href="#findings-${rule}">${name}</a>`;
  return didRun(result) && notChecked.length === 0
    ? name
    : markup`<a href="#gaps-${rule}">${name}</a>`;
}

function remarks(report: Report, result: Result): Content {
  const { notes, fix, rejected = [] } = result;
  const lines = [
    ...notes,
    ...remarksOn(result),
    ...rejected.map((claim) => `Rejected: ${describeRejected(claim)}`),
    fix && describeFix(fix),
    ...actionLines(report, result),
  ];
  return [
    lines.map((line) => line && markup`<small>${withCode(line)}</small>`),
    fix?.diff && markup`<details><summary>The change</summary><pre>${fix.diff}</pre></details>`,
  ];
}

function gapCard(result: Result): Markup {
  const tone = didRun(result) ? "part" : toneOfResult(result);
  const gaps = result.notChecked.map((gap) => withCode(describeGap(gap)));
  const rest = gaps.slice(GAPS_IN_VIEW);
  return markup`<article class="card ${tone}" id="gaps-${result.rule}">
<div class="head"><h3>${result.name}</h3> ${badge(tone, didRun(result) ? "partly not checked" : statusWords(result))}</div>
${prose(result.detail)}${prose(result.remedy, "Remedy")}${list(gaps.slice(0, GAPS_IN_VIEW))}
${rest.length > 0 && markup`<details><summary>${rest.length} more</summary>${list(rest)}</details>`}</article>\n`;
}
