import { join } from "node:path";
import { didRun } from "../domain/result.js";
import { type CriterionId, measuredShare } from "../domain/score.js";
import { writeStored } from "../state/stored.js";
import type { Scan } from "./job.js";
import type { System } from "./system.js";

// Every file belongs to one system, or is the same in every shard, so that folders merge by copying.
export const STORE_VERSION = 1;

export type Member = Pick<System, "name" | "id" | "source" | "organisation">;

/** All that a system's newest scan found. */
export type Latest = { version: number; system: Member; scannedAt: string } & Scan;

/** What is kept of every scan, for ever. The figures are null where the system is unknown. */
export interface Point {
  version: number;
  scannedAt: string;
  status: Scan["status"];
  commit: string | null;
  score: number | null;
  readiness: number | null;
  criteria: Partial<Record<CriterionId, number | null>>;
  /** Open findings. Null, too, where no rule ran. */
  findings: number | null;
  /** The ids of the rules that ran. */
  ran: string[];
  /** Their names by id, to call one by after it is removed. The first release kept neither this nor `inPart`. */
  names?: Record<string, string>;
  /** The criteria whose score leaves out a metric that was not measured. */
  inPart?: CriterionId[];
}

export const places = {
  roster: (out: string): string => join(out, "roster.json"),
  results: (out: string): string => join(out, "results"),
  latest: (out: string, id: string): string => join(out, "results", id, "latest.json"),
  history: (out: string, id: string): string => join(out, "results", id, "history"),
};

/** A fleet keeps no `--due` state, so the note that it may be lost is dropped, from stored results too. */
export function fleetNotes(notes: readonly string[]): string[] {
  return [...new Set(notes)].filter((note) => !note.startsWith("No earlier `--due` run"));
}

export function memberOf({ name, id, source, organisation }: System): Member {
  return { name, id, source, organisation };
}

/** The whole list, whichever shard writes it, so that the board can tell which systems are missing. */
export function saveRoster(out: string, systems: readonly System[]): void {
  writeStored(places.roster(out), { version: STORE_VERSION, systems: systems.map(memberOf) });
}

export function pointFile(out: string, id: string, scannedAt: string): string {
  return join(places.history(out, id), `${scannedAt.replace(/[-:.]/g, "")}.json`);
}

export function saveLatest(out: string, system: System, scannedAt: string, scan: Scan): void {
  const latest: Latest = { version: STORE_VERSION, system: memberOf(system), scannedAt, ...scan };
  writeStored(places.latest(out, system.id), latest);
}

export function savePoint(out: string, { id }: System, scannedAt: string, scan: Scan): void {
  writeStored(pointFile(out, id, scannedAt), pointOf(scannedAt, scan));
}

export function pointOf(scannedAt: string, scan: Scan): Point {
  const { report, score } = scan.status === "scanned" ? scan : {};
  const ran = report?.results.filter(didRun) ?? [];
  const scored = score?.scorecard.criteria.filter((criterion) => criterion.score !== null) ?? [];
  return {
    version: STORE_VERSION,
    scannedAt,
    status: scan.status,
    commit: report?.commit ?? null,
    score: score?.scorecard.score ?? null,
    readiness: score?.readiness.score ?? null,
    criteria: Object.fromEntries(score?.scorecard.criteria.map((c) => [c.id, c.score]) ?? []),
    findings: report && ran.length > 0 ? report.summary.findings : null,
    ran: ran.map(({ rule }) => rule),
    names: Object.fromEntries(ran.map(({ rule, name }) => [rule, name])),
    inPart: scored
      .filter(({ metrics }) => measuredShare(metrics).unmeasured > 0)
      .map(({ id }) => id),
  };
}
