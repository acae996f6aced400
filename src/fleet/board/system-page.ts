import type { Result } from "../../domain/result.js";
import type { Content } from "../../report/html/markup.js";
import { minuteOf, page, provenance } from "../../report/html/page.js";
import { badge, banner, prose, tiles } from "../../report/html/parts.js";
import { ruleSections } from "../../report/html/rules.js";
import { verdict } from "../../report/html/run-page.js";
import { scorecardSection, scoreDetails, scoreTiles } from "../../report/html/scores.js";
import type { Column } from "../../report/html/table.js";
import { fixHint } from "../../report/wording.js";
import type { Scanned } from "../job.js";
import { whyNotCurrent } from "./attention.js";
import { INNER_LINKS, neglectNotice, STATES } from "./cells.js";
import { chart, charts } from "./chart.js";
import { systemIdleRules } from "./idle-rules.js";
import type { BoardTime, SystemSummary } from "./system-summary.js";
import { systemTrend } from "./trend.js";

export function systemPage(
  standing: SystemSummary,
  scan: Scanned | undefined,
  time: BoardTime,
): string {
  const { name, organisation, source, state, scannedAt, damage, detail } = standing;
  const when = scan ? provenance(scan.report) : scannedAt && minuteOf(scannedAt);
  const { tone, words } = STATES[state];
  return page({
    kind: "System",
    heading: name,
    about: [organisation, source, when].filter(Boolean).join(" · "),
    links: INNER_LINKS,
    body: [
      neglectNotice(time),
      state !== "current" && banner(tone, `This system is ${words}.`, whyNotCurrent(standing)),
      damage.map(
        (text) => text !== detail && banner("doubt", "A result cannot be read.", prose(text)),
      ),
      scan && [
        scorecardSection(scan.score.scorecard),
        headline(standing, scan),
        verdict(scan.report),
        prose(fixHint(scan.report)),
      ],
      systemIdleRules(standing),
      charts(
        chart(
          "Score",
          systemTrend(standing, ({ score }) => score),
          100,
        ),
        chart(
          "Open findings",
          systemTrend(standing, ({ findings }) => findings),
        ),
      ),
      scan && [
        ruleSections(scan.report, { columns: [lastRunColumn(scan)] }),
        scoreDetails(scan.score),
      ],
    ],
  });
}

function headline({ figures }: SystemSummary, { score, report }: Scanned): Content {
  const findings = figures?.findings ?? null;
  return tiles([
    ...scoreTiles(score),
    findings === null
      ? { value: "Not known", label: "Open findings", tone: "quiet" }
      : { value: findings, label: "Open findings", tone: "bad", href: "#findings" },
    { value: report.summary.unknown, label: "Could not run", tone: "doubt", href: "#unknown" },
  ]);
}

function lastRunColumn({ schedule }: Scanned): Column<Result> {
  return {
    label: "Last scheduled run",
    long: true,
    cell: ({ rule }) => {
      const run = schedule.find((each) => each.rule === rule);
      const day = run?.lastRun.slice(0, 10) ?? "not known";
      return run?.overdue ? badge("warn", `${day}, overdue`) : day;
    },
  };
}
