import { linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../domain/errors.js";

/**
 * Takes a lock between processes, and gives the function that frees it, or undefined if it is
 * still held after `waitMs`. A lock whose process has died is taken over at once.
 */
export async function takeLock(
  file: string,
  waitMs: number,
  signal?: AbortSignal,
): Promise<(() => void) | undefined> {
  mkdirSync(dirname(file), { recursive: true });
  const deadline = Date.now() + waitMs;
  while (!claim(file) && !(clearIfDead(file) && claim(file))) {
    if (Date.now() >= deadline) return undefined;
    await sleep(50, undefined, { signal });
  }
  return () => rmSync(file, { force: true });
}

// A link appears with its content, so nobody sees a lock that names no process.
function claim(file: string): boolean {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, identityOf(process.pid) ?? "");
  try {
    linkSync(draft, file);
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

// Under a lock of its own, or a slow waiter could remove the lock that a quick one has just taken.
function clearIfDead(file: string): boolean {
  if (!isDead(file)) return false;
  const guard = `${file}.clearing`;
  if (isDead(guard)) rmSync(guard, { force: true });
  if (!claim(guard)) return false;
  if (isDead(file)) rmSync(file, { force: true });
  rmSync(guard, { force: true });
  return true;
}

function isDead(file: string): boolean {
  const holder = readIfThere(file);
  return holder !== undefined && identityOf(Number.parseInt(holder)) !== holder;
}

/** A live process's id with, on Linux, its start time: ids are reused, above all in containers. */
export function identityOf(pid: number): string | undefined {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== "EPERM") return undefined;
  }
  const fields = readIfThere(`/proc/${pid}/stat`)?.split(") ").at(-1)?.split(" ") ?? [];
  return fields[0] === "Z" ? undefined : `${pid} ${fields[19] ?? ""}`;
}

function readIfThere(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

/** Runs a read-then-write of `file` with no other process in between. */
export async function whileLocked<T>(file: string, update: () => T | Promise<T>): Promise<T> {
  const free = await takeLock(`${file}.lock`, 10_000);
  if (!free) throw new Error(`Another harness-gc process holds ${file}.lock.`);
  try {
    return await update();
  } finally {
    free();
  }
}
