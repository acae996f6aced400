import { unique } from "../domain/collections.js";
import { isoDay } from "../domain/dates.js";
import { type Finding, placeOf } from "../domain/finding.js";
import { HARNESS_PLACES } from "../domain/harness.js";
import { codeBlock, codeSpan } from "../domain/markdown-text.js";
import type { Report } from "../domain/report.js";
import { withheldFingerprint } from "../domain/secret-places.js";
import { clip, listSome, printable, shellWord } from "../domain/text.js";
import { urlPath } from "../tracker/github/repository.js";
import type { Conventions } from "../tracker/tracker.js";
import type { CodeOwners } from "./code-owners.js";
import { leftOut, prose } from "./escape-markdown.js";
import { findingsOf, ruleOf, type Sighting } from "./sighting.js";

/** What an issue's text takes from the repository and its server. */
export interface Page {
  repositoryUrl: string;
  conventions: Conventions;
  codeOwners: CodeOwners;
}

const WITHHELD_FOOTER =
  "harness-gc closes this issue when the rule's findings are gone or allowed, and reopens it until then.";
const MOST_EVIDENCE = { characters: 30_000, lines: 300 };

export function issueText(sighting: Sighting, page: Page, room: number): string {
  const { result, finding } = sighting;
  if (finding.fingerprint === withheldFingerprint(result.rule)) {
    return `${prose(`${finding.message} ${finding.remedy}`, 1000)}\n\n${WITHHELD_FOOTER}`;
  }
  const around = (evidence: string): string =>
    [
      prose(finding.message, 2000),
      factsOf(sighting, page, [finding]),
      "### Evidence",
      evidence,
      "### Remedy",
      prose(finding.remedy, 2000),
      "### Reproduce",
      codeBlock(reproduction(sighting), "sh"),
      "### Fix",
      codeBlock(fixCommand([shellWord(finding.fingerprint)], sighting), "sh"),
      "---",
      footer("closes this issue when the finding is gone", page),
    ].join("\n\n");
  return around(evidenceBlock(finding.evidence, room - around("").length));
}

/** The list at the top of an issue about these findings. */
export function factsOf(
  sighting: Sighting,
  page: Page,
  findings: Pick<Finding, "path" | "source">[],
): string {
  const { report, result, finding, group } = sighting;
  const rule = ruleOf(sighting);
  const about = rule?.whatItChecks ? `: ${prose(rule.whatItChecks, 600)}` : "";
  const paths = unique(findings.flatMap(({ path }) => path || []));
  // A name in a code span notifies nobody.
  const names = (label: string, all: string[]): string | false =>
    all.length > 0 &&
    `**${label}:** ${listSome(
      all.map((name) => codeSpan(clip(name, 100))),
      20,
    )}`;
  const facts = [
    `**Rule:** ${prose(result.name, 200)}${about}`,
    finding.path && `**Where:** ${permalink(report, finding, page)}`,
    !group && `**Severity:** ${finding.severity}`,
    finding.advisories?.length && `**Advisories:** ${prose(finding.advisories.join(", "), 1000)}`,
    names("Owner", rule?.owners?.map((owner) => `@${owner}`) ?? []),
    names("Code owners", unique(paths.flatMap(page.codeOwners))),
    `**Seen:** ${describeRun(report)}${report.dirty ? ", with uncommitted changes" : ""}`,
    findings.some(({ source }) => source === "agent") &&
      "**Judged by a model.** What it cites was checked against the files.",
  ];
  return facts.flatMap((fact) => (fact ? [`- ${fact}`] : [])).join("\n");
}

export function footer(whatWeDo: string, { conventions }: Page): string {
  return `harness-gc ${whatWeDo}. To put it off, comment \`/snooze 30d\`. To dismiss it for good, ${conventions.dismissal}.`;
}

/** `on 2026-06-30 at <commit>`. GitHub links the commit. */
export function describeRun({ startedAt, commit }: Report): string {
  return `on ${isoDay(new Date(startedAt))}${commit ? ` at ${prose(commit, 64)}` : ""}`;
}

export function permalink(
  { commit }: Report,
  finding: Pick<Finding, "path" | "line">,
  { repositoryUrl, conventions }: Page,
): string {
  const { path = "", line } = finding;
  const place = codeSpan(clip(placeOf(finding), 1000));
  if (!commit || path.length > 1000 || /^\/|(^|\/)\.\.(\/|$)/.test(path)) return place;
  const url = `${repositoryUrl}/${conventions.filePath}/${urlPath(commit)}/${urlPath(path)}`;
  if (!line) return `[${place}](${url})`;
  // These files are rendered, and then show no line.
  const source = /\.(mdx?|markdown|rst|adoc)$/i.test(path)
    ? ` ([source](${url}?${conventions.sourceQuery}#L${line}))`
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

function commandLine(command: "run" | "fix", words: string[], sighting: Sighting): string {
  const { harness } = sighting.report;
  const isUsual = harness === null || HARNESS_PLACES.some((place) => place === harness);
  const needsAgent = findingsOf(sighting).some(({ source }) => source === "agent");
  return [
    `harness-gc ${command}`,
    ...words,
    ...(needsAgent ? ["--agent"] : []),
    ...(isUsual ? [] : ["--harness", shellWord(harness)]),
  ].join(" ");
}

export function fixCommand(targets: string[], sighting: Sighting): string {
  return `${commandLine("fix", targets, sighting)}\n# Where the rule has no fix of its own, add --agent or --with COMMAND.`;
}

export function reproduction(sighting: Sighting): string {
  const { result } = sighting;
  const command = commandLine("run", [shellWord(result.rule)], sighting);
  if (result.runner.kind !== "command") return command;
  const lines = clip(result.runner.command, 2000).split("\n");
  return [command, "# which runs:", ...lines.map((line) => `#   ${line}`)].join("\n");
}
