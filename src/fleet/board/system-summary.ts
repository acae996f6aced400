import { groupBy } from "../../domain/collections.js";
import { daysBetween } from "../../domain/dates.js";
import { InputError } from "../../domain/errors.js";
import type { CriterionId } from "../../domain/score.js";
import { briefOf, type CriterionBrief } from "../../report/html/scores.js";
import type { Scanned } from "../job.js";
import { publicScan } from "../public-scan.js";
import { pointFiles, readLatest, readPoint } from "../read-store.js";
import { type Latest, type Member, type Point, pointOf } from "../store.js";
import { hasLostRules, type IdleRule, idleRulesOf, withBroken } from "./rule-health.js";

export interface BoardTime {
  now: Date;
  /** The age in days at which a scan is out of date. */
  staleAfter: number;
}

export interface BoardOptions extends BoardTime {
  /** Anyone may read the pages, so they must not say where a secret is. */
  isPublic: boolean;
}

/** What the pages about the whole fleet need of one system. It holds no findings, so that many fit in memory. */
export interface SystemSummary extends Member {
  /** `missing`: it has no result. `unlisted`: it has, and the fleet file no longer names it. */
  state: "current" | "out-of-date" | "unknown" | "missing" | "unlisted";
  /** Why it is unknown. */
  detail?: string;
  remedy?: string;
  scannedAt?: string;
  /** The days since then. */
  age?: number;
  history: Omit<Point, "ran" | "names">[];
  /** Absent unless its newest scan worked. */
  figures?: Figures;
  idleRules: IdleRule[];
  /** Files of its results that could not be read. */
  damage: string[];
}

interface Figures extends Pick<Point, "score" | "readiness" | "findings"> {
  capped: boolean;
  criteria: CriterionBrief[];
  ruleNames: string[];
  unknownRules: number;
  partialRules: number;
  hasLostRules: boolean;
  /** Whether any rule's last scheduled run is known. */
  hasSchedule: boolean;
}

/** Reads one system's results. A damaged file is noted, and stops nothing. */
export function readStanding(
  out: string,
  id: string,
  listed: Member | undefined,
  { now, staleAfter, isPublic }: BoardOptions,
): { standing: SystemSummary; scan?: Scanned } {
  const damage: string[] = [];
  const orNothing = <T>(read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      damage.push(`${error.message} ${error.remedy}`);
      return undefined;
    }
  };
  const stored = orNothing(() => readLatest(out, id));
  const latest = isPublic && stored?.status === "scanned" ? withoutSecretPlaces(stored) : stored;
  const failure = latest?.status === "unknown" ? latest : damage[0] && { detail: damage[0] };
  const points = pointFiles(out, id).flatMap((file) => orNothing(() => readPoint(out, file)) ?? []);
  const earlier = points.filter(({ scannedAt }) => scannedAt < (latest?.scannedAt ?? ""));
  const scan = latest?.status === "scanned" ? withBroken(latest, earlier) : undefined;
  const member = listed ?? latest?.system ?? { name: id, id, source: "" };
  const age = latest && daysBetween(new Date(latest.scannedAt), now);
  const freshness = (age ?? 0) >= staleAfter ? "out-of-date" : "current";
  const standing: SystemSummary = {
    ...member,
    id,
    organisation: member.organisation ?? scan?.report.repository?.split("/")[0],
    state: !listed ? "unlisted" : scan ? freshness : failure ? "unknown" : "missing",
    ...(failure && {
      detail: failure.detail,
      remedy: "remedy" in failure ? failure.remedy : undefined,
    }),
    scannedAt: latest?.scannedAt,
    age,
    history: withLatest(points, latest).map(({ ran, names, ...point }) => point),
    figures: scan && figuresOf(scan, earlier),
    idleRules: scan ? idleRulesOf(scan, earlier) : [],
    damage,
  };
  return { standing, scan };
}

/** The counts stay as they were stored, or every system with secrets would seem to have improved since its last scan. */
function withoutSecretPlaces(stored: Latest & Scanned): Latest {
  const shown = publicScan(stored);
  return { ...shown, report: { ...shown.report, summary: stored.report.summary } };
}

/** The newest scan's point is made from its result, so that the charts end at the figures that the tables show. */
function withLatest(points: Point[], latest: Latest | undefined): Point[] {
  if (!latest) return points;
  const others = points.filter(({ scannedAt }) => scannedAt !== latest.scannedAt);
  return [...others, pointOf(latest.scannedAt, latest)].sort((a, b) =>
    a.scannedAt.localeCompare(b.scannedAt),
  );
}

export function criterionIn(
  { figures }: SystemSummary,
  id: CriterionId,
): CriterionBrief | undefined {
  return figures?.criteria.find((criterion) => criterion.id === id);
}

function figuresOf(scan: Scanned, earlier: Point[]): Figures {
  const { report, schedule } = scan;
  const { scorecard, readiness } = scan.score;
  const { checks, findings, unknown, skipped, partial } = report.summary;
  return {
    score: scorecard.score,
    readiness: readiness.score,
    findings: checks > unknown + skipped ? findings : null,
    capped: scorecard.capped,
    criteria: scorecard.criteria.map(briefOf),
    ruleNames: report.results.map(({ name }) => name),
    unknownRules: unknown,
    partialRules: partial,
    hasLostRules: hasLostRules(scan, earlier),
    hasSchedule: schedule.length > 0,
  };
}

/** As on GitHub, the case of a name makes no other organisation. */
export function byOrganisation<T extends SystemSummary>(
  standings: readonly T[],
): Map<string | undefined, T[]> {
  const groups = groupBy(standings, ({ organisation }) => organisation?.toLowerCase());
  return new Map([...groups.values()].map((members) => [members[0]?.organisation, members]));
}

/** The best first, and those with no figure last. Equal figures share a rank. */
export function ranked(
  standings: readonly SystemSummary[],
  figureOf: (standing: SystemSummary) => number | null | undefined,
): (SystemSummary & { rank?: number })[] {
  const value = (standing: SystemSummary): number => figureOf(standing) ?? -1;
  const sorted = standings.toSorted(
    (a, b) => value(b) - value(a) || a.name.localeCompare(b.name, "en"),
  );
  const values = sorted.map(value);
  return sorted.map((standing) =>
    value(standing) < 0 ? standing : { ...standing, rank: values.indexOf(value(standing)) + 1 },
  );
}
