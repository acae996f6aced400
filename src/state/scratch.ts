import { lstatSync, mkdtempSync, readdirSync, readlinkSync, realpathSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { once } from "../domain/collections.js";
import { digest } from "./home.js";
import { identityOf } from "./lock.js";

const OWNED = /^harness-gc-[a-z]+-([\da-f]{8})\.(\d+)\.(\d*)-\w{6}$/;
/** A copy whose name has no owner, as older versions made them. */
const UNOWNED = /^harness-gc-copy-\w{6}$/;
const DAY_MS = 24 * 60 * 60 * 1000;

/** A process id means nothing in another container that shares the temporary folder. */
const processSpace = once((): string => {
  try {
    return digest(`${hostname()} ${readlinkSync("/proc/self/ns/pid")}`).slice(0, 8);
  } catch {
    return digest(hostname()).slice(0, 8);
  }
});

/** Gives `use` a private temporary folder, and removes it. Its name says which process owns it. */
export async function inScratchFolder<T>(
  kind: string,
  use: (folder: string) => Promise<T>,
): Promise<T> {
  const owner = `${processSpace()}.${identityOf(process.pid)?.replace(" ", ".")}`;
  const folder = realpathSync(mkdtempSync(join(tmpdir(), `harness-gc-${kind}-${owner}-`)));
  try {
    return await use(folder);
  } finally {
    remove(folder);
  }
}

/** Removes the folders of killed runs. A copy of a work tree can hold its `.env`. */
export function clearAbandonedScratch(): void {
  try {
    for (const name of readdirSync(tmpdir())) if (isAbandoned(name)) remove(join(tmpdir(), name));
  } catch {
    // A temporary folder that cannot be listed stops no run.
  }
}

function isAbandoned(name: string): boolean {
  const [, space, pid, start] = OWNED.exec(name) ?? [];
  if (!space && !UNOWNED.test(name)) return false;
  const stats = lstatSync(join(tmpdir(), name), { throwIfNoEntry: false });
  if (!stats?.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return false;
  return space === processSpace()
    ? identityOf(Number(pid)) !== `${pid} ${start}`
    : Date.now() - stats.mtimeMs > DAY_MS;
}

function remove(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  } catch {
    // Something still writes there. A later run tries again.
  }
}
