import { closeSync, openSync, readSync } from "node:fs";
import { isProse } from "./languages.js";

export const MAX_FILE_BYTES = 32 * 1024 * 1024;
/** Parsing a document takes many times its size in memory, and cannot be interrupted. */
const MAX_DOCUMENT_BYTES = 2 * 1024 * 1024;

/** The most bytes that are read as text. */
export function textLimit(path: string): number {
  return isProse(path) ? MAX_DOCUMENT_BYTES : MAX_FILE_BYTES;
}

/** `readFileSync` would ask for the size again. */
export function readBytes(file: string, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  const descriptor = openSync(file, "r");
  try {
    for (let done = 0; done < size;) {
      const count = readSync(descriptor, bytes, done, size - done, done);
      if (count === 0) return bytes.subarray(0, done);
      done += count;
    }
    return bytes;
  } finally {
    closeSync(descriptor);
  }
}

export class UnreadableFile extends Error {
  override readonly name = "UnreadableFile";
  readonly path: string;

  constructor(path: string, cause: string) {
    super(`${path} could not be read (${cause}).`);
    this.path = path;
  }
}
