import { existsSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, resolve } from "node:path";
import { InputError } from "../domain/errors.js";
import { realOf } from "../repo/real-path.js";
import { Repo } from "../repo/repo.js";
import { readRoster } from "./read-store.js";
import { places } from "./store.js";
import type { System } from "./system.js";

/** Refuses, before anything is written, a run that would write in a scanned folder or over what it cannot read. */
export function assertOutside(
  out: string,
  summaryFile: string | undefined,
  systems: readonly System[],
): void {
  const nearest = nearestThere(out);
  if (!statSync(nearest).isDirectory()) {
    throw new InputError(
      `${nearest} is not a folder.`,
      "Give --out a folder, which need not exist yet.",
    );
  }
  const written = [
    { path: out, remedy: "Give --out a folder outside it." },
    { path: places.results(out), remedy: "Give --out another folder." },
    ...(summaryFile ? [{ path: summaryFile, remedy: "Give --output a file outside it." }] : []),
    { path: tmpdir(), remedy: "Set TMPDIR to a folder outside it." },
  ].map((each) => ({ ...each, real: realOf(resolve(each.path)) }));
  for (const { name, place } of systems) {
    if (!("folder" in place)) continue;
    const scanned = new Repo(realOf(place.folder), false);
    const clash = written.find(({ real }) => scanned.inside(real) !== undefined);
    if (!clash) continue;
    throw new InputError(
      `${clash.path} is inside the system "${name}", and a fleet run never writes in a scanned folder.`,
      clash.remedy,
    );
  }
  readRoster(out);
}

function nearestThere(path: string): string {
  return existsSync(path) ? path : nearestThere(dirname(path));
}
