import {
  accessSync,
  constants,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import { secretMasker } from "../../domain/secrets.js";
import { clip, foldSpace } from "../../domain/text.js";
import { runProcess } from "../../repo/process.js";
import type { Repo } from "../../repo/repo.js";
import type { TextFile } from "./sources.js";

const TIME_LIMIT_MS = 10 * 60_000;
const INHERITED =
  /^(?:HOME|USER|TMPDIR|LANG|LC_\w+|XDG_\w+|(?:HTTPS?|NO)_PROXY|SSL_CERT_\w+|REQUESTS_CA_BUNDLE)$/i;

export interface Machine {
  repo: Repo;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** A program on PATH. One that the scanned repository provides is its code, and is passed over. */
export function findScanner(name: string, machine: Machine): string | undefined {
  return outsidePath(machine)
    .map((folder) => join(folder, name))
    .find((file) => isOutside(file, machine.repo) && isProgram(file));
}

function outsidePath({ repo, env }: Machine): string[] {
  return (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && isOutside(folder, repo));
}

/** Whether something exists, and neither is nor leads into the repository. */
export function isOutside(file: string, repo: Repo): boolean {
  try {
    return [file, realpathSync.native(file)].every((path) => repo.inside(path) === undefined);
  } catch {
    return false;
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Runs `scan` in a new folder that holds only `files`, under `code/`: none of the repository's settings, and nothing to spoil. */
export async function inCopy<T>(
  files: readonly TextFile[],
  scan: (folder: string) => Promise<T>,
): Promise<T> {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "harness-gc-scan-")));
  try {
    for (const { path, text } of files) {
      const file = join(folder, "code", path);
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
    return await scan(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A path that a scanner gave, as a path in the repository. */
export function pathInRepo(reported: string, folder: string): string {
  return reported.replace(`${folder}/`, "").replace(/^(?:\.\/)?code\//, "");
}

/** A scanner's standard output. It sees no credentials, and all that it starts ends with it. */
export async function runScanner(
  program: string,
  args: readonly string[],
  cwd: string,
  machine: Machine,
): Promise<string> {
  machine.signal.throwIfAborted();
  const inherited = Object.entries(machine.env).filter(([name]) => INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), PATH: outsidePath(machine).join(delimiter) };
  const limit = AbortSignal.timeout(TIME_LIMIT_MS);
  const signal = AbortSignal.any([machine.signal, limit]);
  const { code, stdout, stderr } = await runProcess(program, args, {
    cwd,
    env,
    signal,
    asGroup: true,
  }).catch((error: unknown) => {
    throw limit.aborted ? new Error("it ran for more than 10 minutes") : error;
  });
  if (code === 0) return stdout;
  const cause = foldSpace(secretMasker(machine.env)(stderr).slice(-2000));
  throw new Error(clip(cause || `exit code ${code}`, 300));
}

export async function versionOf(
  program: string,
  args: readonly string[],
  cwd: string,
  machine: Machine,
): Promise<string> {
  return /\d+\.\d+[\w.-]*/.exec(await runScanner(program, args, cwd, machine))?.[0] ?? "unknown";
}
