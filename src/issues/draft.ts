import { unique } from "../domain/collections.js";
import type { Finding } from "../domain/finding.js";
import { MASK } from "../domain/secrets.js";
import { clip } from "../domain/text.js";
import { digest } from "../state/home.js";
import type { FindingRecord } from "./finding-record.js";
import { issueTitle, type Sighting } from "./issue-text.js";
import { LABEL } from "./names.js";

const MOST_ADVISORIES = 500;
const QUOTE_LIMIT = 500;

/** The record of a finding that has just been seen. It carries on the history of an `earlier` one. */
export function recordOf(sighting: Sighting, earlier?: FindingRecord): FindingRecord {
  const { report, result, finding } = sighting;
  const ruleLabels = report.rules.find(({ id }) => id === result.rule)?.labels ?? [];
  const labels = unique([LABEL, ...ruleLabels.map((label) => clip(label, 50))]).slice(0, 100);
  const advisories = finding.advisories?.toSorted().slice(0, MOST_ADVISORIES);
  const content = [result.name, finding.line, finding.severity, advisories, labels, gist(finding)];
  return {
    rule: result.rule,
    source: finding.source,
    path: finding.path?.slice(0, 4096),
    kind: finding.kind && clip(finding.kind, 80),
    ...(finding.source === "agent" && {
      quote: quoteOf(finding),
      message: clip(finding.message, 500),
    }),
    advisories,
    labels,
    content: shortDigest(JSON.stringify(content)),
    title: shortDigest(issueTitle(sighting)),
    at: report.startedAt,
    commit: report.commit ?? undefined,
    turns: earlier?.turns ?? 0,
    returns: earlier?.returns ?? [],
  };
}

export function shortDigest(text: string): string {
  return digest(text).slice(0, 12);
}

const AGE = /\b\d[\d.,]{0,12}[ -]?(?:ms|s|(?:second|minute|hour|day|week|month|year)s?)\b/g;
// In a command's output: counts, times, ids and scratch files.
const PASSING_WORD =
  /\d|\/(?:tmp|T)\/|^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec),?$/;

/** What a finding says, less what differs from run to run though nothing has changed. */
function gist({ source, message, remedy, evidence }: Finding): string {
  if (source === "agent") return source;
  const text = `${message}\n${remedy}\n${evidence}`;
  if (source === "builtin") return text.replace(AGE, "");
  const words = text.split(/\s+/).filter((word) => !PASSING_WORD.test(word));
  return words.sort().join(" ");
}

// What stands before a mask or a cut is still in the file for as long as the whole quote is.
function quoteOf({ quote, path }: Finding): string | undefined {
  if (path?.includes(MASK)) return undefined;
  const start = quote?.split(MASK)[0]?.slice(0, QUOTE_LIMIT);
  return start?.replace(/[\ud800-\udbff]$/, "").trim() || undefined;
}
