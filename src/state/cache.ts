import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../domain/version.js";
import { writeDisposable } from "./stored.js";

// Two installs from git can differ and share a version number.
const BUILD = `${VERSION} ${statSync(new URL(import.meta.url)).ctimeMs}`;

interface Entry<T> {
  version: string;
  key: string;
  value: T;
}

/** The value saved under `name`, if this build saved it and for the same `key`. */
export function readCache<T>(stateFolder: string, name: string, key: string): T | undefined {
  try {
    const entry = JSON.parse(readFileSync(cacheFile(stateFolder, name), "utf8")) as Entry<T>;
    return entry.version === BUILD && entry.key === key ? entry.value : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache<T>(stateFolder: string, name: string, key: string, value: T): void {
  const entry: Entry<T> = { version: BUILD, key, value };
  try {
    writeDisposable(cacheFile(stateFolder, name), JSON.stringify(entry), 0o600);
  } catch {
    // A cache that cannot be written costs time, never a result.
  }
}

function cacheFile(stateFolder: string, name: string): string {
  return join(stateFolder, "cache", `${name}.json`);
}
