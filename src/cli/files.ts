import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { InputError, messageOf } from "../domain/errors.js";
import { realOf } from "../repo/real-path.js";
import type { Repo } from "../repo/repo.js";
import { ALWAYS_PROTECTED, protectorOf } from "../trust/protected.js";

const MAX_INPUT_BYTES = 256 * 1024 * 1024;

/** A file named on the command line, or standard input for `-`. */
export async function readInput(file: string): Promise<Buffer> {
  try {
    if (file === "-") return await buffer(process.stdin);
    if (statSync(file).size > MAX_INPUT_BYTES) throw new Error("it is over the limit of 256 MiB");
    return readFileSync(file);
  } catch (error) {
    throw new InputError(`${file} cannot be read: ${messageOf(error)}`, "Check the file's name.");
  }
}

/** Refuses, before any work is done, to write a result over a folder or a protected file. */
export function assertWritable(
  file: string | undefined,
  workspace?: { repo: Repo; harness?: { path: string } },
): void {
  if (file === undefined || file === "-") return;
  const real = realOf(resolve(file));
  const inside = workspace?.repo.inside(real) ?? basename(real);
  const isProtected = protectorOf(inside, [
    ...ALWAYS_PROTECTED,
    ...(workspace?.harness ? [workspace.harness.path] : []),
  ]);
  if (existsSync(real) && statSync(real).isDirectory())
    throw new InputError(`${file} is a folder.`, "Name a file to write.");
  if (isProtected)
    throw new InputError(
      `${file} is a protected file, which harness-gc never writes.`,
      "Name another file.",
    );
}

/** Writes a command's result to `--output`, or else to standard output. */
export function emit(text: string, file: string | undefined): void {
  if (file === undefined || file === "-") return void process.stdout.write(text);
  assertWritable(file);
  try {
    mkdirSync(dirname(resolve(file)), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    // The work is done, so its result is not lost.
    process.stdout.write(text);
    throw new InputError(
      `${file} cannot be written: ${messageOf(error)}`,
      "The result was printed instead.",
    );
  }
}
