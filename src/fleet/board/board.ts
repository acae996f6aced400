import { appendFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import { CRITERION_IDS } from "../../domain/score.js";
import { writeAtomically } from "../../state/stored.js";
import { readRoster, storedIds } from "../read-store.js";
import { SYSTEM_ID } from "../system.js";
import { criterionPage } from "./criterion-page.js";
import { FINDINGS_HEADING, findingRows, historyCsv, systemsCsv } from "./csv.js";
import { frontPage } from "./front-page.js";
import { type BoardTime, readStanding } from "./standing.js";
import { systemPage } from "./system-page.js";

export interface Board {
  frontPage: string;
  systems: number;
  /** Results that could not be read, which the board shows as such. */
  warnings: string[];
}

/** Writes a static site beside a fleet's results. Only one system's findings are in memory at a time. */
export function writeBoard(out: string, options: Partial<BoardTime> = {}): Board {
  const time = { now: options.now ?? new Date(), staleAfter: options.staleAfter ?? 7 };
  const roster = readRoster(out);
  if (!roster) {
    throw new InputError(
      `${out} holds no fleet's results: it has no roster.json.`,
      "Run `harness-gc fleet FILE --out DIR` first, and name that folder.",
    );
  }
  const write = (path: string, text: string): void => writeAtomically(join(out, path), text);
  const members = new Map(roster.map((member) => [member.id, member]));
  const findingsDraft = join(out, "findings.csv.tmp");
  writeFileSync(findingsDraft, FINDINGS_HEADING);
  const all = unique([...members.keys(), ...storedIds(out)]).map((id) => {
    const { standing, scan } = readStanding(out, id, members.get(id), time);
    write(`systems/${id}.html`, systemPage(standing, scan, time));
    if (scan && members.has(id)) appendFileSync(findingsDraft, findingRows(standing, scan));
    return standing;
  });
  renameSync(findingsDraft, join(out, "findings.csv"));
  removeOtherPages(join(out, "systems"), new Set(all.map(({ id }) => `${id}.html`)));
  const listed = all.filter(({ state }) => state !== "unlisted");
  const unlisted = all.filter(({ state }) => state === "unlisted");
  for (const id of CRITERION_IDS) write(`criteria/${id}.html`, criterionPage(id, listed, time));
  write("systems.csv", systemsCsv(listed));
  write("history.csv", historyCsv(listed));
  write("index.html", frontPage(listed, unlisted, time));
  return {
    frontPage: join(out, "index.html"),
    systems: listed.length,
    warnings: all.flatMap(({ damage }) => damage),
  };
}

// A system whose results were deleted must not leave its source lines on show.
function removeOtherPages(folder: string, wanted: Set<string>): void {
  for (const name of readdirSync(folder)) {
    const isOurs = name.endsWith(".html") && SYSTEM_ID.test(name.slice(0, -".html".length));
    if (isOurs && !wanted.has(name)) rmSync(join(folder, name));
  }
}
