import { isAscii } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { chunks } from "../domain/collections.js";
import { VERSION } from "../domain/version.js";
import { writeDisposable } from "./stored.js";

// Two installs from git can differ and share a version number.
const BUILD = `${VERSION} ${statSync(new URL(import.meta.url)).ctimeMs}`;

const FEW_BYTES = 2000;
const PART = 50;

/** The value saved under `name`, if this build saved it, for the same `key`, and no byte of it has changed. */
export function readCache<T>(stateFolder: string, name: string, key: string): T | undefined {
  try {
    const bytes = readFileSync(cacheFile(stateFolder, name));
    const start = bytes.indexOf(",") + 1;
    const json = bytes.subarray(start, -1);
    const isWhole = bytes.toString("latin1", 0, start) === header(key, [json]);
    return isWhole
      ? (JSON.parse(json.toString(isAscii(json) ? "latin1" : "utf8")) as T)
      : undefined;
  } catch {
    return undefined;
  }
}

/** The file is a JSON array of a checksum and the value. */
function header(key: string, json: readonly Buffer[]): string {
  const hash = createHash("sha256").update(`${BUILD} ${key}\0`);
  for (const piece of json) hash.update(piece);
  return `["${hash.digest("hex")}",`;
}

/** Reading a few files again next time costs less than writing what was learned of hundreds. */
export function isWorthWriting(filesRead: number, filesKept: number): boolean {
  return filesRead * 300 > filesKept;
}

export function writeCache<T>(stateFolder: string, name: string, key: string, value: T): void {
  try {
    const json = piecesOf(value);
    const file = [Buffer.from(header(key, json)), ...json, Buffer.from("]")];
    writeDisposable(cacheFile(stateFolder, name), file, 0o600);
  } catch {
    // A cache that cannot be written costs time, never a result.
  }
}

/** A long list is written a part at a time, since one string of all of it takes several times its size. */
function piecesOf(value: unknown): Buffer[] {
  const bytes = (json: string): Buffer => Buffer.from(preferAscii(json));
  if (!Array.isArray(value) || value.length <= PART) return [bytes(JSON.stringify(value))];
  const parts = chunks(value, PART).map((part, at) =>
    bytes((at === 0 ? "[" : ",") + JSON.stringify(part).slice(1, -1)),
  );
  return [...parts, Buffer.from("]")];
}

/** One character outside ASCII makes all of a file several times as slow to decode, so a few are escaped. */
function preferAscii(json: string): string {
  const extraBytes = Buffer.byteLength(json) - json.length;
  if (extraBytes === 0 || extraBytes > FEW_BYTES) return json;
  return json.replace(
    /[\x80-\uffff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

function cacheFile(stateFolder: string, name: string): string {
  return join(stateFolder, "cache", `${name}.json`);
}
