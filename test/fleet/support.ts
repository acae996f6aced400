import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type FleetOptions, scanFleet } from "../../src/fleet/fleet.js";
import type { Scanned } from "../../src/fleet/job.js";
import { readLatest } from "../../src/fleet/read-store.js";
import { systemId } from "../../src/fleet/system.js";
import { type Files, gitRepo, plainFolder } from "../support/repo.js";

export const NOW = new Date("2026-06-30T09:00:00Z");

/** A repository with one finding: a script that is not strict. */
export const service = (files: Files = {}) =>
  gitRepo({
    "README.md": "# Service\n",
    "run.sh": "#!/usr/bin/env bash\nmake\nmake install\n",
    ...files,
  });

/** A folder with a fleet file, and the means to scan it into `out` there. */
export function fleetOf(systems: Record<string, unknown>) {
  const home = plainFolder({ "fleet.json": JSON.stringify({ systems }, null, 2) });
  const [file, out] = [home.path("fleet.json"), home.path("out")];
  const scan = (options: Partial<FleetOptions> = {}) =>
    scanFleet(file, { out, now: NOW, jobs: 1, ...options });
  const latest = (name: string) => readLatest(out, systemId(name)) as Scanned;
  return { home, file, out, scan, latest };
}

/** Every file under a folder, with its content and, if asked for, the time of its last change. */
export function contentsOf(folder: string, { times = false } = {}) {
  const entries = (readdirSync(folder, { recursive: true }) as string[]).sort().map((path) => {
    const stats = statSync(join(folder, path));
    const content = stats.isFile() ? readFileSync(join(folder, path), "latin1") : "folder";
    return [path, times ? `${stats.ctimeMs} ${content}` : content];
  });
  return Object.fromEntries(entries) as Record<string, string>;
}
