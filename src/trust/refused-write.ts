import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { isWithin } from "../domain/globs.js";
import type { Repo } from "../repo/repo.js";

const REFUSALS = ["read-only file system", "resource busy", "EROFS", "EBUSY"];
const REFUSAL = new RegExp(`\\b(?:${REFUSALS.join("|")})\\b`, "i");
/** `sed -i` names only its temporary file. */
const SED_REFUSED = /^sed: cannot rename \S+: Device or resource busy/;

/**
 * Finds in a command's output the kernel's refusal to write to one of `paths`, which are absolute.
 * Without them the command ran in a copy, and all of the repository was read-only.
 */
export async function refusedWrite(
  output: string,
  repo: Repo,
  paths?: string[],
): Promise<string | undefined> {
  const existing = paths?.filter(existsSync);
  const isAboutProtected = (line: string): boolean =>
    existing
      ? SED_REFUSED.test(line) || namesOneOf(line, existing, repo.root)
      : line.includes(`${repo.root}/`);
  const candidates = output
    .split("\n")
    .filter((line) => REFUSAL.test(line) && isAboutProtected(line));
  if (candidates.length === 0) return undefined;
  const inFiles = await linesAboutRefusals(repo);
  const refusal = candidates.find((line) => !inFiles.some((text) => quotes(line, text)));
  return (
    refusal &&
    `The command tried to change a protected file, and the kernel refused: ${refusal.trim().slice(0, 300)}`
  );
}

function namesOneOf(line: string, paths: string[], root: string): boolean {
  const words = line.split(/[\s'"`‘’():,]+/).filter((word) => /\w/.test(word));
  const names = (word: string, path: string): boolean => {
    const named = resolve(root, word);
    const isFolderAbove = isWithin(path, named) && named.startsWith(`${root}/`);
    // After a `cd`, only the end of the path is printed.
    return (
      isWithin(named, path) || isFolderAbove || path.endsWith(`/${word.replace(/^(\.\.?\/)+/, "")}`)
    );
  };
  return paths.some((path) => line.includes(path) || words.some((word) => names(word, path)));
}

async function linesAboutRefusals(repo: Repo): Promise<string[]> {
  const patterns = REFUSALS.flatMap((text) => ["-e", text]);
  const search = ["grep", "-hIiF", "--no-line-number", "--no-column", "--no-color", ...patterns];
  const found = await repo.git([...search, repo.isGit ? "--untracked" : "--no-index"], {
    ok: [0, 1],
  });
  return found
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Whether a line of output is a line of a file, alone or after its place, as a search prints it. */
function quotes(line: string, text: string): boolean {
  const at = line.indexOf(text);
  return at !== -1 && /^(?:\S+|.*[:-]\d+[:-])?\s*$/.test(line.slice(0, at).replace(/^\s+/, ""));
}
