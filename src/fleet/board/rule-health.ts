import { daysBetween } from "../../domain/dates.js";
import type { SkipReason, UnknownReason } from "../../domain/outcome.js";
import { didRun, isBroken, type Result } from "../../domain/result.js";
import type { Scanned } from "../job.js";
import type { Point } from "../store.js";

/** The worst first. */
export const IDLE_KINDS = ["broken", "never able to run", "stopped", "overdue", "skipped"] as const;

/** A rule that is not running, in the scans or on its own schedule. */
export interface IdleRule {
  rule: string;
  name: string;
  kind: (typeof IDLE_KINDS)[number];
  /** The same words for every rule that has this cause. */
  cause: string;
  /** What is particular to this rule, whole. */
  detail: string;
  nextStep: string;
  /** It has nothing to check, or is meant to run only by hand. */
  isIntended?: boolean;
}

const CAUSES: Record<UnknownReason | SkipReason, string> = {
  "tool-missing": "A program is missing",
  timeout: "It ran out of time",
  crashed: "It crashed",
  "needs-approval": "Its commands are not trusted",
  "needs-attestation": "Nobody has attested it",
  "no-command": "Its Tool is no command",
  "invalid-rule": "It is written wrongly",
  "shallow-history": "It needs the full git history",
  unreachable: "A service could not be reached",
  "nothing-to-check": "It found nothing to look at",
  "agent-failed": "The model failed",
  "trust-violation": "It changed files that it must not",
  "not-due": "It runs only by name",
  disabled: "It is disabled",
  "not-applicable": "It does not apply",
  "needs-agent": "It needs a model",
  offline: "The scan was offline",
};

const SKIP_STEPS: Partial<Record<string, string>> = {
  "not-due": "Run it by name in its repository, or give it a Frequency.",
  disabled: "Enable it in HARNESS.md, or remove it.",
  "not-applicable": "Correct its Paths if it should apply, or remove it.",
  "needs-agent": "Schedule `harness-gc run --due --agent` in its repository.",
  offline: "Run `harness-gc fleet` without --offline and HARNESS_GC_OFFLINE.",
} satisfies Record<SkipReason, string>;

// Long enough to be seen. A rule that was retired on purpose must not be held against a system for ever.
const STOPPED_DAYS = 30;

/** Only the board sees the `earlier` scans: a shard starts from an empty folder. */
export function withBroken(scan: Scanned, earlier: Point[]): Scanned {
  const hasRun = new Set(earlier.flatMap(({ ran }) => ran));
  const results = scan.report.results.map((result) =>
    isBroken(result, hasRun.has(result.rule)) ? { ...result, broken: true } : result,
  );
  return { ...scan, report: { ...scan.report, results } };
}

export function idleRulesOf(scan: Scanned, earlier: Point[]): IdleRule[] {
  const dropped = stopped(scan, earlier);
  const others = scan.report.results
    .filter((result) => !didRun(result) && !dropped.some(({ rule }) => rule === result.rule))
    .map(notRun);
  return [...others, ...dropped, ...overdue(scan)];
}

export function countOf(idleRules: readonly IdleRule[], kind: IdleRule["kind"]): number {
  return idleRules.filter((idleRule) => idleRule.kind === kind).length;
}

/** How many rules should be running and are not. One that is both broken and overdue counts once. */
export function notRunningCount(idleRules: readonly IdleRule[]): number {
  return new Set(idleRules.filter(({ isIntended }) => !isIntended).map(({ rule }) => rule)).size;
}

/** Whether the count of findings before came from a rule that has not run now, so that a fall is no progress. */
export function hasLostRules({ report }: Scanned, earlier: Point[]): boolean {
  const ran = new Set(report.results.filter(didRun).map(({ rule }) => rule));
  const before = earlier.findLast(({ findings }) => findings !== null);
  return before?.ran.some((rule) => !ran.has(rule)) ?? false;
}

function notRun({
  rule,
  name,
  status,
  broken,
  reason = "crashed",
  detail = "",
  remedy,
}: Result): IdleRule {
  return {
    rule,
    name,
    kind: status === "skipped" ? "skipped" : broken ? "broken" : "never able to run",
    cause: CAUSES[reason],
    detail,
    nextStep: remedy ?? SKIP_STEPS[reason] ?? `Run \`harness-gc doctor\` in its repository.`,
    isIntended: reason === "not-applicable" || reason === "not-due",
  };
}

function stopped({ report }: Scanned, earlier: Point[]): IdleRule[] {
  const good = earlier.filter(({ status }) => status === "scanned");
  const lastRuns = new Map(good.flatMap(({ ran }, index) => ran.map((rule) => [rule, index])));
  return [...lastRuns].flatMap(([rule, index]): IdleRule[] => {
    const result = report.results.find((each) => each.rule === rule);
    if (result && (result.status !== "skipped" || result.reason === "not-applicable")) return [];
    const firstMissed = good[index + 1]?.scannedAt ?? report.startedAt;
    if (daysBetween(new Date(firstMissed), new Date(report.startedAt)) >= STOPPED_DAYS) return [];
    const last = `It last ran in the scan of ${good[index]?.scannedAt.slice(0, 10)}.`;
    if (result)
      return [
        {
          ...notRun(result),
          kind: "stopped",
          detail: `${last} ${result.detail ?? ""}`.trim(),
          isIntended: false,
        },
      ];
    return [
      {
        rule,
        name: good[index]?.names?.[rule] ?? nameFromId(rule),
        kind: "stopped",
        cause: "It is no longer among the rules",
        detail: last,
        nextStep: `Declare it in HARNESS.md again. If it was retired, it leaves this list after ${STOPPED_DAYS} days.`,
      },
    ];
  });
}

/** For a history that kept only the ids of its rules. */
function nameFromId(id: string): string {
  return id.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

function overdue({ report, schedule }: Scanned): IdleRule[] {
  return report.results.flatMap(({ rule, name }): IdleRule[] => {
    const late = schedule.find((each) => each.rule === rule && each.overdue);
    if (!late) return [];
    const frequency = report.rules.find(({ id }) => id === rule)?.frequency;
    return [
      {
        rule,
        name,
        kind: "overdue",
        cause: "It has missed a whole period in its own repository",
        detail: `It is ${frequency}, and last ran on ${late.lastRun.slice(0, 10)}.`,
        nextStep:
          "See why the repository's scheduled job does not complete it, then run `harness-gc run --due --issues` there.",
      },
    ];
  });
}
