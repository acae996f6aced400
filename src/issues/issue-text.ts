import { isoDay } from "../domain/dates.js";
import { type Finding, placeOf } from "../domain/finding.js";
import { HARNESS_PLACES } from "../domain/harness.js";
import { codeBlock, codeSpan } from "../domain/markdown-text.js";
import type { Report } from "../domain/report.js";
import type { Result } from "../domain/result.js";
import { withheldFingerprint } from "../domain/secret-places.js";
import { clip, printable, shellWord } from "../domain/text.js";
import { urlPath } from "../tracker/github/repository.js";
import { leftOut, prose, titleText } from "./escape-markdown.js";
import { TITLE_PREFIX } from "./names.js";

/** A finding with all that its issue is written from. */
export interface Sighting {
  report: Report;
  result: Result;
  finding: Finding;
}

const WITHHELD_FOOTER =
  "harness-gc closes this issue when the rule's findings are gone or allowed, and reopens it until then.";
const MOST_EVIDENCE = { characters: 30_000, lines: 300 };

export function issueTitle({ result, finding: { message, path } }: Sighting): string {
  const [firstLine = ""] = message.trim().split("\n");
  const summary = firstLine.replace(/(?<!\.)\.$/, "");
  const place = path && !summary.includes(path) ? ` (${clip(path, 80)})` : "";
  return titleText(`${TITLE_PREFIX}${clip(result.name, 80)}: ${clip(summary, 160)}${place}`);
}

export function issueText(sighting: Sighting, repositoryUrl: string, room: number): string {
  const { report, result, finding } = sighting;
  if (finding.fingerprint === withheldFingerprint(result.rule)) {
    return `${prose(`${finding.message} ${finding.remedy}`, 1000)}\n\n${WITHHELD_FOOTER}`;
  }
  const rule = report.rules.find(({ id }) => id === result.rule);
  const about = rule?.whatItChecks ? `: ${prose(rule.whatItChecks, 600)}` : "";
  const facts = [
    `**Rule:** ${prose(result.name, 200)}${about}`,
    finding.path && `**Where:** ${permalink(report, finding, repositoryUrl)}`,
    `**Severity:** ${finding.severity}`,
    finding.advisories?.length && `**Advisories:** ${prose(finding.advisories.join(", "), 1000)}`,
    `**Seen:** ${describeRun(report)}${report.dirty ? ", with uncommitted changes" : ""}`,
    finding.source === "agent" &&
      "**Judged by a model.** What it cites was checked against the files.",
  ];
  const around = (evidence: string): string =>
    [
      prose(finding.message, 2000),
      facts.flatMap((fact) => (fact ? [`- ${fact}`] : [])).join("\n"),
      "### Evidence",
      evidence,
      "### Remedy",
      prose(finding.remedy, 2000),
      "### Reproduce",
      codeBlock(reproduction(sighting), "sh"),
      "---",
      "harness-gc closes this issue when the finding is gone. To dismiss it for good, close it as not planned.",
    ].join("\n\n");
  return around(evidenceBlock(finding.evidence, room - around("").length));
}

/** `on 2026-06-30 at <commit>`. GitHub links the commit. */
export function describeRun({ startedAt, commit }: Report): string {
  return `on ${isoDay(new Date(startedAt))}${commit ? ` at ${prose(commit, 64)}` : ""}`;
}

function permalink({ commit }: Report, finding: Finding, repositoryUrl: string): string {
  const { path = "", line } = finding;
  const place = codeSpan(clip(placeOf(finding), 1000));
  if (!commit || path.length > 1000 || /^\/|(^|\/)\.\.(\/|$)/.test(path)) return place;
  const url = `${repositoryUrl}/blob/${urlPath(commit)}/${urlPath(path)}`;
  if (!line) return `[${place}](${url})`;
  // GitHub renders these files, and then shows no line.
  const source = /\.(mdx?|markdown|rst|adoc)$/i.test(path)
    ? ` ([source](${url}?plain=1#L${line}))`
    : "";
  return `[${place}](${url}#L${line})${source}`;
}

function evidenceBlock(evidence: string, room: number): string {
  const whole = evidence.trimEnd().split("\n").map(printable);
  const most = Math.max(Math.min(room - 100, MOST_EVIDENCE.characters), 1);
  const shown = clip(whole.slice(0, MOST_EVIDENCE.lines).join("\n"), most);
  const rest = whole.join("\n").length - shown.length;
  return rest > 0 ? `${codeBlock(shown)}\n\n${leftOut(rest, "character")}` : codeBlock(shown);
}

function reproduction({ report: { harness }, result, finding }: Sighting): string {
  const isUsual = harness === null || HARNESS_PLACES.some((place) => place === harness);
  const command = [
    "harness-gc run",
    shellWord(result.rule),
    ...(finding.source === "agent" ? ["--agent"] : []),
    ...(isUsual ? [] : ["--harness", shellWord(harness)]),
  ].join(" ");
  if (result.runner.kind !== "command") return command;
  const lines = clip(result.runner.command, 2000).split("\n");
  return [command, "# which runs:", ...lines.map((line) => `#   ${line}`)].join("\n");
}
