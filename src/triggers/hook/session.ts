import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, sep } from "node:path";
import { stateHome } from "../../state/home.js";
import { checkoutAround } from "./place.js";

const SESSIONS_KEPT = 500;

/** One conversation in one checkout. */
export interface Session {
  /** Holds its `Watch`, or nothing where references are not checked. */
  file: string;
  isFirstTurn: boolean;
  transcript?: string;
}

/** What is remembered between turns, to find the references that a conversation breaks. */
export interface Watch {
  startedAt: number;
  /** False where `startedAt` is only the end of the first turn. */
  isStartKnown: boolean;
  /** The commit that it is compared with. */
  base?: string;
  /** Of the tree that was last checked. */
  stamp?: string;
  /** Checks in a row that did not finish. */
  tries?: number;
  hasWarned?: boolean;
}

/** Undefined where its file would be in the work tree. It runs after every turn, so it starts no program. */
export function openSession(
  id: string,
  directory: string,
  env: NodeJS.ProcessEnv,
): Session | undefined {
  const checkout = checkoutAround(directory);
  const folder = join(stateHome(env), "sessions");
  const file = join(folder, nameFor(`${checkout ?? directory}\n${id}`));
  if (checkout !== undefined && folder.startsWith(checkout + sep)) return undefined;
  if (existsSync(file)) return { file, isFirstTurn: false };
  mkdirSync(folder, { recursive: true });
  // Of two hooks that fire at once, as the plugin's and the project's do, the second throws here.
  writeFileSync(file, "", { flag: "wx" });
  forgetOldest(folder);
  return { file, isFirstTurn: true };
}

/** The assistant makes its transcript as the conversation begins. Some file systems do not keep that time. */
export function startWatch({ file, transcript }: Session): void {
  const born = transcript && existsSync(transcript) ? statSync(transcript).birthtimeMs : 0;
  writeWatch(file, { startedAt: born || Date.now(), isStartKnown: born > 0 });
}

export function readWatch(file: string): Watch | undefined {
  const text = readFileSync(file, "utf8");
  return text.endsWith("}") ? (JSON.parse(text) as Watch) : undefined;
}

export function writeWatch(file: string, watch: Watch | undefined): void {
  writeFileSync(file, watch ? JSON.stringify(watch) : "");
}

// FNV-1a. Loading node:crypto would be a good part of what this path costs.
export function nameFor(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text.slice(0, 8192))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(16);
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
