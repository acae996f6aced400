import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { HARNESS_PLACES } from "../../domain/harness.js";
import { digest, stateFolder } from "../../state/home.js";

const SESSIONS_KEPT = 500;

interface Place {
  directory: string;
  harness?: string;
  env: NodeJS.ProcessEnv;
}

/**
 * Whether this conversation is still to be checked, which from now on it is not. It runs after
 * every turn, so it starts no program. Where there is no HARNESS.md, it leaves no trace.
 */
export function claimSession(session: string, { directory, harness, env }: Place): boolean {
  const start = realpathSync.native(directory);
  const checkout = checkoutAround(start);
  const root = checkout ?? start;
  const folder = join(stateFolder(root, env), "sessions");
  const marker = join(folder, digest(session).slice(0, 32));
  if (existsSync(marker)) return false;

  const hasHarness = [root, start].some((top) =>
    HARNESS_PLACES.some((place) => existsSync(join(top, place))),
  );
  const isInWorkTree = checkout !== undefined && folder.startsWith(checkout + sep);
  if (!(harness || hasHarness) || isInWorkTree) return false;
  mkdirSync(folder, { recursive: true });
  // Of two hooks that fire at once, as the plugin's and the project's do, the second throws here.
  writeFileSync(marker, "", { flag: "wx" });
  forgetOldest(folder);
  return true;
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
