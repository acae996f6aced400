import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { readFleetFile } from "./fleet-file.js";
import type { Scan } from "./job.js";
import { assertOutside } from "./out-folder.js";
import { publicScan } from "./public-scan.js";
import { readLatest } from "./read-store.js";
import { Scanner } from "./scanner.js";
import { type Latest, pointFile, pointOf, saveLatest, savePoint, saveRoster } from "./store.js";
import type { FleetSummary, SystemSummary } from "./summary.js";
import { isInShard, type Shard, type System } from "./system.js";
import { beginAttempt } from "./unfinished.js";

export interface FleetOptions {
  /** The folder of results, to whose history this run adds. */
  out: string;
  /** Where the caller will write the summary, which must be outside the systems too. */
  summaryFile?: string;
  shard?: Shard;
  /** How many systems are scanned at once. */
  jobs?: number;
  /** The time for one system, its clone included. */
  timeoutMs?: number;
  trustCommands?: boolean;
  offline?: boolean;
  /** Anyone may read the results, so they must not say where a secret is. */
  isPublic?: boolean;
  now?: Date;
  env?: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  onProgress?: (system: SystemSummary, done: number, total: number) => void;
}

const DEFAULT_TIMEOUT_MS = 30 * 60_000;

/** Runs the rules of every system in a fleet file, scores each, and saves the results as they come. */
export async function scanFleet(file: string, options: FleetOptions): Promise<FleetSummary> {
  const { out, shard = { index: 1, count: 1 }, env = process.env, now = new Date() } = options;
  const { offline = false, trustCommands = false, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  const { signal = new AbortController().signal, jobs = Math.min(4, availableParallelism()) } =
    options;
  const { isPublic = false } = options;
  const all = readFleetFile(file, env);
  assertOutside(out, options.summaryFile, all);
  const { startedAt, isResumed, end } = await beginAttempt(out, shard, now, {
    offline,
    trustCommands,
    isPublic,
  });
  const chosen = all.filter((system) => isInShard(system, shard));
  const summaries = new Map<System, SystemSummary>();

  const visit = async (system: System, scanner: Scanner): Promise<SystemSummary> => {
    const kept = isResumed ? finishedScan(out, system, startedAt) : undefined;
    if (kept) return { ...summaryOf(system, startedAt, kept), resumed: true };
    const job = { system, now: startedAt, offline, trustCommands };
    const whole = await scanner.scan(job, timeoutMs, signal);
    const scan = isPublic ? publicScan(whole) : whole;
    // A scan that is dated back fills in the history. On the real clock, a later date is a mistake to replace.
    const isPast = options.now && startedAt < (soundLatest(out, system.id)?.scannedAt ?? "");
    if (!isPast) saveLatest(out, system, startedAt, scan);
    // Last, since it marks the system as done.
    savePoint(out, system, startedAt, scan);
    return summaryOf(system, startedAt, scan);
  };
  const waiting = chosen.values();
  const work = async (): Promise<void> => {
    const scanner = new Scanner(env);
    try {
      for (const system of waiting) {
        const summary = await visit(system, scanner);
        summaries.set(system, summary);
        options.onProgress?.(summary, summaries.size, chosen.length);
      }
    } finally {
      await scanner.close();
    }
  };

  try {
    saveRoster(out, all);
    const lanes = Array.from({ length: Math.min(jobs, chosen.length) }, work);
    // Every worker is ended, and its clone removed, before a failure is passed on.
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
  } finally {
    end(summaries.size === chosen.length);
  }
  const systems = chosen.flatMap((system) => summaries.get(system) ?? []);
  return { schemaVersion: 1, startedAt, systems };
}

/** What the stopped run got for a system. One that failed, or now points elsewhere, is tried again. */
function finishedScan(out: string, { id, source }: System, startedAt: string): Scan | undefined {
  if (!existsSync(pointFile(out, id, startedAt))) return undefined;
  const latest = soundLatest(out, id);
  const isSame = latest?.scannedAt === startedAt && latest.system.source === source;
  return isSame && latest.status === "scanned" ? latest : undefined;
}

function soundLatest(out: string, id: string): Latest | undefined {
  try {
    return readLatest(out, id);
  } catch {
    // A new scan replaces the damaged file.
    return undefined;
  }
}

function summaryOf({ name, id }: System, startedAt: string, scan: Scan): SystemSummary {
  const { status, score, readiness, findings } = pointOf(startedAt, scan);
  const figures = { name, id, status, score, readiness, findings };
  return scan.status === "scanned"
    ? { ...figures, unknownRules: scan.report.summary.unknown }
    : { ...figures, detail: scan.detail, remedy: scan.remedy };
}
