import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../domain/version.js";
import { digest } from "./home.js";
import { writeDisposable } from "./stored.js";

// Two installs from git can differ and share a version number.
const BUILD = `${VERSION} ${statSync(new URL(import.meta.url)).ctimeMs}`;

/** The value saved under `name`, if this build saved it, for the same `key`, and no byte of it has changed. */
export function readCache<T>(stateFolder: string, name: string, key: string): T | undefined {
  try {
    const bytes = readFileSync(cacheFile(stateFolder, name));
    const start = bytes.indexOf(",") + 1;
    const json = bytes.subarray(start, -1);
    const isWhole = bytes.toString("latin1", 0, start) === header(key, json);
    return isWhole ? (JSON.parse(json.toString("latin1")) as T) : undefined;
  } catch {
    return undefined;
  }
}

/** The file is a JSON array of a checksum and the value. */
function header(key: string, json: Buffer): string {
  return `["${digest(`${BUILD} ${key} ${digest(json)}`)}",`;
}

export function writeCache<T>(stateFolder: string, name: string, key: string, value: T): void {
  try {
    const json = Buffer.from(asAscii(JSON.stringify(value)), "latin1");
    const file = Buffer.concat([Buffer.from(header(key, json)), json, Buffer.from("]")]);
    writeDisposable(cacheFile(stateFolder, name), file, 0o600);
  } catch {
    // A cache that cannot be written costs time, never a result.
  }
}

/** One character outside ASCII would make all of the file several times as slow to decode. */
function asAscii(json: string): string {
  return json.replace(
    /[\x80-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function cacheFile(stateFolder: string, name: string): string {
  return join(stateFolder, "cache", `${name}.json`);
}
