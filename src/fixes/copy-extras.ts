import { existsSync, lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { splitNul } from "../repo/git.js";
import type { Repo } from "../repo/repo.js";
import { type FileCopier, isReadable } from "./copy-files.js";

export const MAX_EXTRA_FILES = 5000;
const MAX_EXTRA_BYTES = 100 * 1024 * 1024;

/** Caches, which a tool makes anew, and what belongs to git or to a coding assistant. */
const NEVER_BROUGHT = /^(?:\.git|\.claude|__pycache__|\.\w*cache|\.vite(?:-temp)?|\.tmp)$/;
const PACKAGES = /^(?:node_modules|\.?venv|\.yarn|\.tox)$/;
/** These may be a build's output too, so they are linked only when too large to copy. */
const MAYBE_TOOLS = /^(?:vendor|\.bundle|\.?bin|\.?tools)$/;

interface Room {
  files: number;
  bytes: number;
}

interface Load extends Room {
  toCopy: string[];
  toLend: string[];
}

/** Brings what tools need and git does not list: installed packages, other ignored files, and submodules. */
export async function copyExtras(
  original: Repo,
  copier: FileCopier,
): Promise<{ lent: string[]; leftOut: string[] }> {
  const submodules = [...(await original.tracked())].flatMap(([path, mode]) =>
    mode === "160000" && original.kindOf(path) === "folder" ? [path] : [],
  );
  const [lent, leftOut]: [string[], string[]] = [[], []];
  let room: Room = { files: MAX_EXTRA_FILES, bytes: MAX_EXTRA_BYTES };
  for (const path of [...submodules, ...(await ignoredIn(original))]) {
    if (existsSync(join(copier.root, path)) || copier.isUntouched(path)) continue;
    const load: Load = { ...room, toCopy: [], toLend: [] };
    if (fits(original, path, load)) {
      room = load;
      for (const file of load.toCopy) copier.copy(file);
      lent.push(...load.toLend);
      for (const folder of load.toLend) lend(original, copier, folder);
    } else if (MAYBE_TOOLS.test(basename(path)) && original.kindOf(path) === "folder") {
      lent.push(path);
      lend(original, copier, path);
    } else leftOut.push(path);
  }
  for (const path of submodules) mkdirSync(join(copier.root, path), { recursive: true });
  return { lent, leftOut };
}

async function ignoredIn(repo: Repo): Promise<string[]> {
  if (!repo.isGit) return readdirSync(repo.root);
  const ask = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
  return splitNul(await repo.git(ask)).map((path) => path.replace(/\/$/, ""));
}

/** Adds all that is at `path` to the load, and stops as soon as there is no room. */
function fits(repo: Repo, path: string, load: Load): boolean {
  const file = join(repo.root, path);
  const kind = repo.kindOf(path);
  if (!kind || !isReadable(file) || path.split("/").some((step) => NEVER_BROUGHT.test(step)))
    return true;
  if (holdsPackages(file)) load.toLend.push(path);
  else if (kind === "folder")
    return readdirSync(file).every((name) => fits(repo, `${path}/${name}`, load));
  else {
    load.toCopy.push(path);
    load.files -= 1;
    load.bytes -= lstatSync(file).size;
  }
  return load.files >= 0 && load.bytes >= 0;
}

function holdsPackages(file: string): boolean {
  const isNamed = PACKAGES.test(basename(file)) || existsSync(join(file, "pyvenv.cfg"));
  return isNamed && statSync(file).isDirectory();
}

/** Links each package, not their folder, so that a tool's cache and a workspace's own packages are the copy's. */
function lend(repo: Repo, copier: FileCopier, folder: string): void {
  for (const name of readdirSync(join(repo.root, folder))) {
    const path = `${folder}/${name}`;
    const kind = repo.kindOf(path);
    if (NEVER_BROUGHT.test(name)) continue;
    if (kind === "link") copier.copy(path);
    else if (kind === "folder" && /^(?:@|\.bin$)/.test(name)) lend(repo, copier, path);
    else copier.lend(path);
  }
}
