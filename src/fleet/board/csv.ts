import { stringify } from "csv-stringify/sync";
import { isOpen } from "../../domain/finding.js";
import { colourOf, CRITERION_IDS } from "../../domain/score.js";
import { clip, printable } from "../../domain/text.js";
import type { CriterionBrief } from "../../report/html/scores.js";
import { whyWithheld } from "../../report/score-words.js";
import type { Scanned } from "../job.js";
import { countOf } from "./rule-health.js";
import type { SharedRanking } from "./shared-criteria.js";
import { criterionIn, ranked, type SystemSummary } from "./system-summary.js";

type Cell = string | number | null | undefined;

// Excel's limit for a cell is 32,767.
const MOST_CHARACTERS = 32_000;

/** Rows of a CSV file. No text acts as a formula, even where a spreadsheet splits at semicolons or tabs. */
function rows(records: Cell[][]): string {
  const asText = (text: string): string =>
    printable(clip(text, MOST_CHARACTERS)).replace(
      /(?<=^|[;\t])(?=[\s"]{0,200}[=+\-@＝＋－＠])/g,
      "'",
    );
  return stringify(records, { record_delimiter: "windows", cast: { string: asText } });
}

/** With a byte-order mark, without which Excel misreads UTF-8. */
function heading(columns: string): string {
  return `\ufeff${rows([columns.split(" ")])}`;
}

export function isOurCsv(text: string): boolean {
  return /^\ufeffsystem,(?:organisation|scanned_at),/.test(text);
}

export function systemsCsv(standings: SystemSummary[], shared: SharedRanking): string {
  const records = ranked(standings, ({ figures }) => figures?.score).map((standing): Cell[] => {
    const { name, organisation, state, scannedAt, rank, figures, idleRules } = standing;
    const score = figures?.score ?? null;
    return [
      ...[
        name,
        organisation,
        state,
        scannedAt,
        rank,
        score,
        score === null ? null : colourOf(score),
      ],
      ...[figures?.readiness, figures?.findings, figures?.unknownRules],
      figures && countOf(idleRules, "broken"),
      figures && countOf(idleRules, "stopped"),
      figures?.hasSchedule ? countOf(idleRules, "overdue") : null,
      ...CRITERION_IDS.map((id) => criterionIn(standing, id)?.score),
      ...CRITERION_IDS.map((id) => statusOf(criterionIn(standing, id))),
      figures && countOf(idleRules, "skipped"),
      shared.places.get(standing.id)?.rank,
      shared.places.get(standing.id)?.score,
    ];
  });
  const columns = [
    "system organisation state scanned_at rank score colour readiness open_findings",
    "unknown_rules broken_rules stopped_rules overdue_rules",
    ...CRITERION_IDS,
    ...CRITERION_IDS.map((id) => `${id}_status`),
    "skipped_rules shared_rank shared_score",
  ];
  return heading(columns.join(" ")) + rows(records);
}

function statusOf(criterion: CriterionBrief | undefined): Cell {
  if (!criterion) return undefined;
  if (criterion.score === null) return whyWithheld(criterion);
  return criterion.unmeasured > 0 ? "in part" : "measured";
}

export function historyCsv(standings: SystemSummary[]): string {
  const records = standings.flatMap(({ name, history }) =>
    history.map(
      ({ scannedAt, status, commit, score, readiness, findings, criteria, inPart }): Cell[] => [
        ...[name, scannedAt, status, commit, score, readiness, findings],
        ...CRITERION_IDS.map((id) => criteria[id]),
        inPart?.join(" "),
      ],
    ),
  );
  const columns = `system scanned_at status commit score readiness open_findings ${CRITERION_IDS.join(" ")} in_part`;
  return heading(columns) + rows(records);
}

export const FINDINGS_HEADING = heading(
  "system organisation rule severity path line message remedy fingerprint",
);

/** One system's open findings, to go under `FINDINGS_HEADING`. */
export function findingRows({ name, organisation }: SystemSummary, { report }: Scanned): string {
  return rows(
    report.results.flatMap(({ rule, findings }) =>
      findings
        .filter(isOpen)
        .map(({ severity, path, line, message, remedy, fingerprint }) => [
          name,
          organisation,
          rule,
          severity,
          path,
          line,
          message,
          remedy,
          fingerprint,
        ]),
    ),
  );
}
