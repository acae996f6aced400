import { appendFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import { CRITERION_IDS } from "../../domain/score.js";
import { writeAtomically } from "../../state/stored.js";
import { readRoster, storedIds } from "../read-store.js";
import { criterionPage } from "./criterion-page.js";
import { FINDINGS_HEADING, findingRows, historyCsv, systemsCsv } from "./csv.js";
import { frontPage } from "./front-page.js";
import { assertOwnFiles, removeOtherPages } from "./own-files.js";
import { SHARED_PAGE, sharedPage, sharedRanking } from "./shared-criteria.js";
import { type BoardOptions, readStanding } from "./system-summary.js";
import { systemPage } from "./system-page.js";

export interface Board {
  frontPage: string;
  systems: number;
  /** Results that could not be read, which the board shows as such. */
  warnings: string[];
}

/** Writes a static site beside a fleet's results. Only one system's findings are in memory at a time. */
export function writeBoard(out: string, options: Partial<BoardOptions> = {}): Board {
  const time = { now: options.now ?? new Date(), staleAfter: options.staleAfter ?? 7 };
  const { isPublic = false } = options;
  const roster = readRoster(out);
  if (!roster) {
    throw new InputError(
      `${out} holds no fleet's results: it has no roster.json.`,
      "Run `harness-gc fleet FILE --out DIR` first, and name that folder.",
    );
  }
  const write = (path: string, text: string): void => writeAtomically(join(out, path), text);
  const members = new Map(roster.map((member) => [member.id, member]));
  const ids = unique([...members.keys(), ...storedIds(out)]);
  const systemPages = ids.map((id) => `systems/${id}.html`);
  assertOwnFiles(out, [
    ...["index.html", "systems.csv", "findings.csv", "history.csv"],
    ...CRITERION_IDS.map((id) => `criteria/${id}.html`),
    SHARED_PAGE,
    ...systemPages,
  ]);
  const findingsDraft = join(out, "findings.csv.tmp");
  writeFileSync(findingsDraft, FINDINGS_HEADING);
  const all = ids.map((id) => {
    const { standing, scan } = readStanding(out, id, members.get(id), { ...time, isPublic });
    write(`systems/${id}.html`, systemPage(standing, scan, time));
    if (scan && members.has(id)) appendFileSync(findingsDraft, findingRows(standing, scan));
    return standing;
  });
  renameSync(findingsDraft, join(out, "findings.csv"));
  removeOtherPages(out, systemPages);
  const listed = all.filter(({ state }) => state !== "unlisted");
  const unlisted = all.filter(({ state }) => state === "unlisted");
  for (const id of CRITERION_IDS) write(`criteria/${id}.html`, criterionPage(id, listed, time));
  const shared = sharedRanking(listed);
  write(SHARED_PAGE, sharedPage(listed, shared, time));
  write("systems.csv", systemsCsv(listed, shared));
  write("history.csv", historyCsv(listed));
  write("index.html", frontPage(listed, unlisted, shared, time));
  return {
    frontPage: join(out, "index.html"),
    systems: listed.length,
    warnings: all.flatMap(({ damage }) => damage),
  };
}
