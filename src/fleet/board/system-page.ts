import type { Result } from "../../domain/result.js";
import { count } from "../../domain/text.js";
import type { Content } from "../../report/html/markup.js";
import { minuteOf, page, provenance } from "../../report/html/page.js";
import { badge, banner, list, prose, tiles } from "../../report/html/parts.js";
import { ruleSections } from "../../report/html/rules.js";
import { verdict } from "../../report/html/run-page.js";
import { scoreSections, scoreTiles } from "../../report/html/scores.js";
import type { Column } from "../../report/html/table.js";
import type { Scanned } from "../job.js";
import { whyNotCurrent } from "./attention.js";
import { INNER_LINKS, neglectNotice, STATES } from "./cells.js";
import { chart, charts } from "./chart.js";
import type { BoardTime, SystemSummary } from "./system-summary.js";
import { systemTrend } from "./trend.js";

export function systemPage(
  standing: SystemSummary,
  scan: Scanned | undefined,
  time: BoardTime,
): string {
  const { name, organisation, source, state, remedy, scannedAt, damage, detail } = standing;
  const when = scan ? provenance(scan.report) : scannedAt && minuteOf(scannedAt);
  const { tone, words } = STATES[state];
  const stopped = standing.lapses.filter(({ kind }) => kind === "stopped");
  return page({
    kind: "System",
    heading: name,
    about: [organisation, source, when].filter(Boolean).join(" · "),
    links: INNER_LINKS,
    body: [
      neglectNotice(time),
      state !== "current" &&
        banner(tone, `This system is ${words}.`, [
          prose(whyNotCurrent(standing)),
          prose(remedy, "Remedy"),
        ]),
      damage.map(
        (text) => text !== detail && banner("doubt", "A result cannot be read.", prose(text)),
      ),
      scan && verdict(scan.report),
      stopped.length > 0 &&
        banner(
          "warn",
          `${count(stopped.length, "rule has", "rules have")} stopped running.`,
          list(stopped.map(({ name, detail }) => `${name}: ${detail}`)),
        ),
      scan && headline(standing, scan),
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
        scoreSections(scan.score),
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
