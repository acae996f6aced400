import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { HARNESS_PLACES } from "../../domain/harness.js";
import { stateHome } from "../../state/home.js";

const SESSIONS_KEPT = 500;

/** Whether there is a HARNESS.md in a folder, or at the top of its checkout. */
export function hasHarness(directory: string): boolean {
  return [checkoutAround(directory) ?? directory, directory].some((top) =>
    HARNESS_PLACES.some((place) => existsSync(join(top, place))),
  );
}

/** Whether this conversation is still to be checked, which from now on it is not. It runs after every turn, so it starts no program. */
export function claimSession(session: string, directory: string, env: NodeJS.ProcessEnv): boolean {
  const checkout = checkoutAround(directory);
  const folder = join(stateHome(env), "sessions");
  const marker = join(folder, nameFor(`${checkout ?? directory}\n${session}`));
  const isInWorkTree = checkout !== undefined && folder.startsWith(checkout + sep);
  if (isInWorkTree || existsSync(marker)) return false;
  mkdirSync(folder, { recursive: true });
  // Of two hooks that fire at once, as the plugin's and the project's do, the second throws here.
  writeFileSync(marker, "", { flag: "wx" });
  forgetOldest(folder);
  return true;
}

// FNV-1a. Loading node:crypto would be a good part of what this path costs.
function nameFor(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text.slice(0, 8192))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16);
}

function checkoutAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : checkoutAround(dirname(folder));
}

function forgetOldest(folder: string): void {
  const names = readdirSync(folder);
  if (names.length <= 2 * SESSIONS_KEPT) return;
  const markers = names
    .map((name) => join(folder, name))
    .map((file) => ({ file, at: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((a, b) => b.at - a.at);
  for (const { file } of markers.slice(SESSIONS_KEPT)) rmSync(file, { force: true });
}
