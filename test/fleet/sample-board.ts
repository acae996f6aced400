import { score } from "../../src/commands/score.js";
import { writeBoard } from "../../src/fleet/board/board.js";
import type { Scan } from "../../src/fleet/job.js";
import { readLatest } from "../../src/fleet/read-store.js";
import { saveLatest, savePoint, saveRoster } from "../../src/fleet/store.js";
import { systemId } from "../../src/fleet/system.js";
import { finding, mondayOf, report, result } from "../issues/support.js";
import { HOSTILE } from "../report/sample-report.js";
import { workspaceIn } from "../support/engine.js";
import { plainFolder } from "../support/repo.js";
import { service } from "./support.js";

export const FORMULA = '=HYPERLINK("x");@SUM(1)';

/** Three weeks of a fleet with a system in every state, and its board as of the third. */
export async function sampleBoard() {
  const out = plainFolder();
  const real = await score(await workspaceIn(service({ "src/a.js": "export const a = 1;\n" })));
  const system = (name: string, organisation?: string) => ({
    ...{ name, organisation, id: systemId(name), source: name, place: { folder: name } },
  });
  const [web, billing, odd, old, down, lost, retired] = [
    ...["web", "billing"].map((name) => system(name, "acme")),
    system(FORMULA, HOSTILE),
    ...["old", "down", "lost", "retired"].map((name) => system(name)),
  ];
  const scanned = (week: number, points: number, results = [result([])], schedule = []): Scan => ({
    ...{ status: "scanned", schedule, report: report(week, results, { repository: null }) },
    score: { ...real, scorecard: { ...real.scorecard, score: points } },
  });
  const save = (who: typeof web, week: number, scan: Scan) => {
    saveLatest(out.root, who, mondayOf(week), scan);
    savePoint(out.root, who, mondayOf(week), scan);
  };
  const missing = result([], {
    status: "unknown",
    reason: "tool-missing",
    detail: "vale is gone.",
  });
  const hostile = result([finding("x", { message: HOSTILE, path: "-2+3", remedy: "\t=1+1" })]);

  saveRoster(out.root, [web, billing, odd, old, down, lost]);
  save(web, 0, scanned(0, 50));
  save(web, 1, scanned(1, 60, [result([finding("a")])]));
  save(web, 2, scanned(2, 80, [result([finding("a"), finding("b")])]));
  save(billing, 1, scanned(1, 40));
  save(
    billing,
    2,
    scanned(2, 30, [missing], [{ rule: "docs", lastRun: mondayOf(-3), overdue: true }]),
  );
  save(odd, 2, scanned(2, 55, [hostile]));
  save(old, 1, scanned(1, 55));
  save(down, 0, scanned(0, 90, [result([finding("a")])]));
  save(down, 2, { status: "unknown", detail: "git clone failed.", remedy: "Check the address." });
  save(retired, 0, scanned(0, 10));
  const write = (options = {}) => writeBoard(out.root, { now: new Date(mondayOf(2)), ...options });
  const rescanWeb = (week: number, results: ReturnType<typeof result>[]) => {
    save(web, week, scanned(week, 80, results));
    write({ now: new Date(mondayOf(week)) });
  };
  return { out, write, rescanWeb, board: write() };
}

/** 40 systems in two organisations: 24 share a rule that is broken and overdue, 15 were in a shard that failed, and the lowest score is old. */
export async function crowdedBoard() {
  const { out: sample } = await sampleBoard();
  const out = plainFolder();
  const systems = Array.from({ length: 40 }, (_, n) => `app-${n + 10}`).map((name, n) => ({
    ...{ name, id: name, source: name, place: { folder: name } },
    organisation: n % 12 === 11 ? "Payments" : "Data and Machine Learning Infrastructure",
  }));
  saveRoster(out.root, systems);
  for (const [n, system] of systems.slice(0, 25).entries()) {
    const {
      scannedAt,
      system: _,
      ...scan
    } = readLatest(sample.root, n < 24 ? "billing" : "retired");
    if (n < 24) savePoint(out.root, system, mondayOf(0), readLatest(sample.root, "retired"));
    saveLatest(out.root, system, scannedAt, scan);
  }
  writeBoard(out.root, { now: new Date(mondayOf(2)) });
  return out;
}
