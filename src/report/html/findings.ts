import { type Finding, isOpen, placeOf, SEVERITIES, type Severity } from "../../domain/finding.js";
import { fingerprintShortener } from "../../domain/fingerprint-prefix.js";
import type { Doubtful, Result } from "../../domain/result.js";
import { ADVICE_IN_VIEW, type FindingGroup, isAdvice, openGroups } from "../reading-order.js";
import { canBeFixed, countDoubts, extraEvidence, findingTags, statusWords } from "../wording.js";
import { type Content, type Markup, markup } from "./markup.js";
import { badge, filters, folded, prose, section, type Tone, withCode } from "./parts.js";

const TONES: Record<Severity, Tone> = {
  critical: "bad",
  error: "bad",
  warning: "warn",
  info: "quiet",
};

const DRIFT_IN_VIEW = 20;
const PER_CAUSE_IN_VIEW = 3;

/** Every finding under its rule, ordered and folded as in the text report, with filters. */
export function findingsSection(results: readonly Result[], all: boolean): Content {
  const found = results.filter(({ findings, doubtful }) => findings.length > 0 || doubtful?.length);
  if (found.length === 0) return undefined;
  const findings = found.flatMap((result) => result.findings);
  const severities = new Set(findings.map(({ severity }) => severity));
  const states = new Set(findings.flatMap(statesOf));
  if (found.some(({ doubtful }) => doubtful?.length)) states.add("doubtful");
  const controls = filters([
    { name: "rule", label: "Rule", options: found.map(({ rule, name }) => [rule, name]) },
    {
      name: "severity",
      label: "Severity",
      options: SEVERITIES.filter((each) => severities.has(each)).map((each) => [each, each]),
    },
    { name: "state", label: "State", options: [...states].sort().map((each) => [each, each]) },
  ]);
  const shorten = fingerprintShortener(findings.map(({ fingerprint }) => fingerprint));
  const groups = found.map((result) => ruleFindings(result, all, shorten));
  return section("findings", "Findings", [controls, groups]);
}

function statesOf(finding: Finding): string[] {
  if (finding.fixed) return ["fixed"];
  if (finding.allowed) return [finding.baselined ? "baselined" : "allowed"];
  return canBeFixed(finding) ? ["open", "fixable"] : ["open"];
}

function ruleFindings(result: Result, all: boolean, shorten: (full: string) => string): Markup {
  const { rule, findings, doubtful = [] } = result;
  const cards = (some: readonly Finding[]): Markup[] =>
    some.map((finding) => findingCard(rule, finding, shorten(finding.fingerprint)));
  const fold = (size: number, label: string, content: Content): Content =>
    size > 0 && folded(label, content, all);
  const groupOf = ({ cause, findings: members }: FindingGroup): Content => {
    if (cause === undefined) return cards(members);
    const rest = members.slice(PER_CAUSE_IN_VIEW);
    return markup`<div class="group cause"><h4>${members.length} with one cause: ${withCode(cause)}</h4>
${cards(members.slice(0, PER_CAUSE_IN_VIEW))}${fold(rest.length, `${rest.length} more with this cause`, cards(rest))}</div>\n`;
  };
  const groups = openGroups(findings);
  const inView = isAdvice(result) ? ADVICE_IN_VIEW : DRIFT_IN_VIEW;
  const later = groups.slice(inView);
  const hidden = later.flatMap((group) => group.findings).length;
  const closed = ["fixed", "allowed", "baselined"].map((state) => {
    const some = findings.filter((finding) => statesOf(finding).includes(state));
    return fold(some.length, `${some.length} ${state}`, cards(some));
  });
  const doubts = doubtful.map((doubt) => doubtCard(rule, doubt));
  const status = `${statusWords(result)}${isAdvice(result) ? " (advice)" : ""}`;
  return markup`<div class="group" id="findings-${rule}"><h3>${result.name} <small>${status}</small></h3>
${groups.slice(0, inView).map(groupOf)}${fold(hidden, `${hidden} more`, later.map(groupOf))}
${closed}${fold(doubts.length, countDoubts(doubts.length), doubts)}</div>\n`;
}

function findingCard(rule: string, finding: Finding, fingerprint: string): Markup {
  const { severity, message, remedy, issue, excerpt } = finding;
  const tone = isOpen(finding) ? TONES[severity] : "quiet";
  const tags = findingTags(finding).filter((tag) => tag !== severity);
  const evidence = extraEvidence(finding);
  const isInExcerpt = evidence !== undefined && excerpt?.lines.join("\n").includes(evidence.trim());
  const attributes = markup`data-rule="${rule}" data-severity="${severity}" data-state="${statesOf(finding).join(" ")}"`;
  return markup`<article class="card ${tone}" data-item="${finding.fingerprint}" ${attributes}>
<div class="head">${badge(tone, severity)} <b>${placeOf(finding)}</b> ${tags.map((tag) => markup`<span class="badge quiet">${tag}</span> `)}</div>
${prose(message)}${sourceLines(finding)}${!isInExcerpt && evidenceOf(evidence)}
${isOpen(finding) && prose(remedy, "Remedy")}${canBeFixed(finding) && prose(`\`harness-gc fix ${fingerprint}\``, "Fix")}
<small>Fingerprint ${fingerprint}${issue !== undefined && ` · issue #${issue}`}</small></article>\n`;
}

function doubtCard(rule: string, doubt: Doubtful): Markup {
  return markup`<article class="card doubt" data-item data-rule="${rule}" data-severity="" data-state="doubtful">
<div class="head">${badge("doubt", "doubtful")} <b>${placeOf(doubt)}</b> ${(doubt.count ?? 1) > 1 && `${doubt.count} places`}</div>
${prose(doubt.message)}${prose(doubt.why, "Not counted")}</article>\n`;
}

function evidenceOf(text: string | undefined): Content {
  if (!text) return undefined;
  return text.includes("\n") ? markup`<pre>${text}</pre>` : markup`<p><b>Evidence:</b> ${text}</p>`;
}

function sourceLines({ excerpt, line }: Finding): Content {
  if (!excerpt) return undefined;
  const rows = excerpt.lines.map((text, index) => {
    const number = excerpt.firstLine + index;
    return number === line
      ? markup`<mark><i>▸ ${number}</i>${text}</mark>`
      : markup`<span><i>${number}</i>${text}</span>`;
  });
  return markup`<pre class="source">${rows}</pre>`;
}
