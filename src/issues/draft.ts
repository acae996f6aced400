import { unique } from "../domain/collections.js";
import { type Finding, SECRET_KIND } from "../domain/finding.js";
import { pointsAtSecret } from "../domain/secret-places.js";
import { MASK } from "../domain/secrets.js";
import { clip } from "../domain/text.js";
import { digest } from "../state/home.js";
import type { Conventions } from "../tracker/tracker.js";
import type { FindingRecord } from "./finding-record.js";
import { type Member, memberKey, packMembers } from "./members.js";
import { LABEL } from "./names.js";
import { ruleOf, type Sighting } from "./sighting.js";

const MOST_ADVISORIES = 500;
const QUOTE_LIMIT = 500;

/** The record of what has just been seen. It carries on the history of an `earlier` one. */
export function recordOf(
  sighting: Sighting,
  earlier: FindingRecord | undefined,
  { name }: Conventions,
): FindingRecord {
  const { report, result, finding, group } = sighting;
  const rule = ruleOf(sighting);
  const labels = unique([LABEL, ...(rule?.labels ?? []).map((label) => clip(label, 50))]).slice(
    0,
    100,
  );
  const owners = rule?.owners?.length ? rule.owners : undefined;
  const server = name === "GitHub" ? undefined : name;
  const advisories = advisoriesOf(finding);
  const content = [
    ...(group
      ? [result.name, labels, group.members.map(itemState).sort()]
      : [result.name, finding.line, finding.severity, advisories, labels, gist(finding)]),
    // Left out when unset, so that the hash in an issue of version 0.1 still matches.
    ...[owners, server].filter(Boolean),
  ];
  const live = group?.members.filter(({ dismissed }) => !dismissed) ?? [];
  return {
    rule: result.rule,
    source: finding.source,
    path: finding.path?.slice(0, 4096),
    kind: live.some(({ isSecret }) => isSecret)
      ? SECRET_KIND
      : finding.kind && clip(finding.kind, 80),
    ...(finding.source === "agent" &&
      !group && { quote: quoteOf(finding), message: clip(finding.message, 500) }),
    ...(group && { group: group.by, members: packMembers(group.members), total: live.length }),
    ...{ advisories, labels, owners, server },
    content: shortDigest(JSON.stringify(content)),
    title: shortDigest(sighting.title),
    at: report.startedAt,
    commit: report.commit ?? undefined,
    snoozedAt: earlier?.snoozedAt,
    turns: earlier?.turns ?? 0,
    returns: earlier?.returns ?? [],
  };
}

export function memberOf(finding: Finding): Member {
  const { fingerprint: id, source, path, line, kind, severity, message } = finding;
  const advisories = advisoriesOf(finding);
  return {
    ...{ id, source, path, line, kind, advisories },
    ...(pointsAtSecret(finding) && { isSecret: true }),
    ...(source === "agent" && { quote: quoteOf(finding) }),
    message: clip(message, 300),
    content: shortDigest(JSON.stringify([line, severity, advisories, gist(finding)])).slice(0, 6),
  };
}

function itemState({ id, content, missed, dismissed }: Member): string {
  return [memberKey(id), content, missed, dismissed].join();
}

function advisoriesOf({ advisories }: Finding): string[] | undefined {
  return advisories?.toSorted().slice(0, MOST_ADVISORIES);
}

/** The advisories of a finding that were not known when its issue was last written. */
export function newAdvisories(finding: Finding, known: { advisories?: string[] }): string[] {
  return advisoriesOf(finding)?.filter((id) => !known.advisories?.includes(id)) ?? [];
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
