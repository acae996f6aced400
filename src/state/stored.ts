import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { codeOf, InputError, messageOf } from "../domain/errors.js";
import { isObject, jsonText, parseJson } from "../domain/json.js";
import { readableText } from "../domain/text.js";

/** Replaces a file in one step, so that a kill leaves the old content or the new. */
export function writeAtomically(file: string, content: string | Uint8Array, mode = 0o666): void {
  replace(file, mode, (descriptor) => {
    writeFileSync(descriptor, content);
    fsyncSync(descriptor);
  });
}

/** The same without waiting for the disk, for what a power cut may take. */
export function writeDisposable(
  file: string,
  pieces: readonly (string | Uint8Array)[],
  mode = 0o666,
): void {
  replace(file, mode, (descriptor) => pieces.forEach((piece) => writeFileSync(descriptor, piece)));
}

function replace(file: string, mode: number, write: (descriptor: number) => void): void {
  mkdirSync(dirname(file), { recursive: true });
  const draft = `${file}.${process.pid}.tmp`;
  const descriptor = openSync(draft, "w", mode);
  try {
    write(descriptor);
  } finally {
    closeSync(descriptor);
  }
  renameSync(draft, file);
}

export function writeStored<T extends { version: number }>(
  file: string,
  data: T,
  mode?: number,
): void {
  writeAtomically(file, jsonText(data), mode);
}

/**
 * Reads a versioned JSON file, or gives undefined where there is none. A file that is damaged, or
 * newer than `version`, is an InputError that calls it `shownAs`. The caller checks its shape.
 */
export function readStored(
  file: string,
  version: number,
  shownAs = file,
): Record<string, unknown> | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw new InputError(`${shownAs}: ${messageOf(error)}`, "Make it a file that you can read.");
  }
  const data = parseJson(readableText(bytes), shownAs);
  if (!isObject(data)) {
    throw new InputError(
      `${shownAs}:1: This is not a JSON object.`,
      `Start it with { "version": ${version}, … }.`,
    );
  }
  if (typeof data.version === "number" && data.version > version) {
    throw new InputError(
      `${shownAs}: This is format version ${data.version}, and this harness-gc reads up to ${version}.`,
      "Upgrade harness-gc.",
    );
  }
  return data;
}
