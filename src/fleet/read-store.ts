import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { validated } from "../domain/json.js";
import { CRITERION_IDS } from "../domain/score.js";
import { parseSavedReport } from "../report/saved-report.js";
import { readStored } from "../state/stored.js";
import { savedScore } from "./saved-score.js";
import {
  fleetNotes,
  type Latest,
  type Member,
  places,
  type Point,
  STORE_VERSION,
} from "./store.js";
import { SYSTEM_ID } from "./system.js";

const text = z.string();
const time = z.iso.datetime();
const figure = z.number().nonnegative().nullable();
const version = z.literal(STORE_VERSION);

const member = z.object({
  name: text,
  id: text.regex(SYSTEM_ID),
  source: text,
  organisation: text.optional(),
});
const roster = z.object({ version, systems: z.array(member).min(1) });

const point = z.object({
  version,
  scannedAt: time,
  status: z.enum(["scanned", "unknown"]),
  commit: text.nullable(),
  score: figure,
  readiness: figure,
  criteria: z.partialRecord(z.enum(CRITERION_IDS), figure),
  findings: figure,
  ran: z.array(text),
  names: z.record(text, text).optional(),
  inPart: z.array(z.enum(CRITERION_IDS)).optional(),
});

const heading = z.object({ version, system: member, scannedAt: time });
const latest = z.discriminatedUnion("status", [
  heading.extend({ status: z.literal("unknown"), detail: text, remedy: text }),
  heading.extend({
    status: z.literal("scanned"),
    report: z.looseObject({}),
    score: savedScore,
    schedule: z.array(z.object({ rule: text, lastRun: text, overdue: z.boolean() })),
  }),
]);

/** Undefined where there is no such file. A damaged or newer one is an InputError. */
function read<T>(schema: z.ZodType<T>, file: string, shownAs = file): T | undefined {
  const data = readStored(file, STORE_VERSION, shownAs);
  return (
    data && validated(schema, data, shownAs, "Remove the file, and run `harness-gc fleet` again.")
  );
}

export function readRoster(out: string): Member[] | undefined {
  return read(roster, places.roster(out))?.systems;
}

export function readLatest(out: string, id: string): Latest | undefined {
  const shownAs = places.latest("", id);
  const data = read(latest, places.latest(out, id), shownAs);
  if (data?.status !== "scanned") return data;
  const report = parseSavedReport(JSON.stringify(data.report), shownAs);
  return { ...data, report: { ...report, notes: fleetNotes(report.notes) } };
}

/** The files of a system's history from `out`, the oldest first. */
export function pointFiles(out: string, id: string): string[] {
  return namesIn(places.history(out, id))
    .filter((name) => /^\d.*\.json$/.test(name))
    .map((name) => join(places.history("", id), name));
}

export function readPoint(out: string, file: string): Point | undefined {
  return read(point, join(out, file), file);
}

/** Every system that has results, listed or not. */
export function storedIds(out: string): string[] {
  return namesIn(places.results(out)).filter((name) => SYSTEM_ID.test(name));
}

function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}
