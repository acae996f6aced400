import {
  bySeverity,
  type Finding,
  isOpen,
  placeOf,
  SEVERITIES,
  type Severity,
} from "../../domain/finding.js";
import type { Result } from "../../domain/result.js";
import { extraEvidence, findingTags, inReadingOrder, statusWords } from "../wording.js";
import { type Content, type Markup, markup } from "./markup.js";
import { badge, filters, prose, section, type Tone } from "./parts.js";

const TONES: Record<Severity, Tone> = {
  critical: "bad",
  error: "bad",
  warning: "warn",
  info: "quiet",
};

/** Every finding under its rule, the most severe first, with filters. */
export function findingsSection(results: readonly Result[]): Content {
  const found = results.filter(({ findings }) => findings.length > 0);
  if (found.length === 0) return undefined;
  const severities = new Set(found.flatMap(({ findings }) => findings.map((f) => f.severity)));
  const controls = filters([
    { name: "rule", label: "Rule", options: found.map(({ rule, name }) => [rule, name]) },
    {
      name: "severity",
      label: "Severity",
      options: SEVERITIES.filter((each) => severities.has(each)).map((each) => [each, each]),
    },
  ]);
  return section("findings", "Findings", [controls, found.map(ruleFindings)]);
}

function ruleFindings(result: Result): Markup {
  const findings = inReadingOrder(result.findings.toSorted(bySeverity));
  return markup`<div class="group" id="findings-${result.rule}"><h3>${result.name} <small>${statusWords(result)}</small></h3>
${findings.map((finding) => findingCard(result.rule, finding))}</div>\n`;
}

function findingCard(rule: string, finding: Finding): Markup {
  const { severity, message, remedy, fingerprint, issue, excerpt } = finding;
  const tone = isOpen(finding) ? TONES[severity] : "quiet";
  const tags = findingTags(finding).filter((tag) => tag !== severity);
  const evidence = extraEvidence(finding);
  const isInExcerpt = evidence !== undefined && excerpt?.lines.join("\n").includes(evidence.trim());
  return markup`<article class="card ${tone}" data-item data-rule="${rule}" data-severity="${severity}">
<div class="head">${badge(tone, severity)} <b>${placeOf(finding)}</b> ${tags.map((tag) => markup`<span class="badge quiet">${tag}</span> `)}</div>
${prose(message)}${sourceLines(finding)}${!isInExcerpt && evidenceOf(evidence)}
${isOpen(finding) && prose(remedy, "Remedy")}
<small>Fingerprint ${fingerprint}${issue !== undefined && ` · issue #${issue}`}</small></article>\n`;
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
