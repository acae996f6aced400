import { streamGit } from "./git.js";
import { localOnly } from "./past.js";
import type { Repo } from "./repo.js";

/** Stands for a commit's hash where the change is only in the working tree. */
export const UNCOMMITTED = "uncommitted";

/** A file that a commit rewrote or deleted. */
export interface ChangedFile {
  commit: string;
  path: string;
  /** The blob that it replaced. Undefined for a link or a submodule. */
  before: string | undefined;
  /** The blob that took its place. Undefined where it was deleted, or is only on disk. */
  after: string | undefined;
  isDeletion: boolean;
}

export type Step = readonly [newer: string, older: string];

const RAW = ["-z", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=MD"];

/** What the working tree changes of HEAD. A file that was only touched may be among it. */
export function pendingChanges(repo: Repo): Promise<ChangedFile[]> {
  return repo.shared(compareWithHead);
}

function compareWithHead(repo: Repo): Promise<ChangedFile[]> {
  return readChanges(repo, ["diff-index", ...RAW, "HEAD", "--"], () => true);
}

/** What changed over each of `steps`, under its newer commit. No file's contents are read. */
export async function changesOver(
  repo: Repo,
  steps: readonly Step[],
  isWanted: (path: string) => boolean,
  signal: AbortSignal,
): Promise<ChangedFile[]> {
  const pairs = steps.map(([newer, older]) => `${newer} ${older}\n`);
  if (pairs.length === 0) return [];
  // With pathspecs git would try each on every unchanged neighbour, which triples its time.
  const compare = ["diff-tree", "--stdin", "-r", ...RAW];
  return readChanges(repo, compare, isWanted, signal, pairs.join(""));
}

async function readChanges(
  repo: Repo,
  args: readonly string[],
  isWanted: (path: string) => boolean,
  signal?: AbortSignal,
  input?: string,
): Promise<ChangedFile[]> {
  const changes: ChangedFile[] = [];
  let commit = UNCOMMITTED;
  let header: string | undefined;
  let unfinished: Buffer = Buffer.alloc(0);
  const onOutput = (chunk: Buffer): void => {
    const bytes = Buffer.concat([unfinished, chunk]);
    const end = bytes.lastIndexOf(0);
    unfinished = bytes.subarray(end + 1);
    for (const field of end === -1 ? [] : bytes.toString("utf8", 0, end).split("\0")) {
      if (header !== undefined) {
        if (isWanted(field)) changes.push(toChange(commit, header, field));
        header = undefined;
      } else if (field.startsWith(":")) header = field;
      else commit = field;
    }
  };
  await streamGit(repo.root, args, onOutput, localOnly(signal, input));
  return changes;
}

function toChange(commit: string, header: string, path: string): ChangedFile {
  const fields = header.split(" ");
  const isDeletion = fields[4] === "D";
  const before = header.startsWith(":100") ? fields[2] : undefined;
  const after = isDeletion || commit === UNCOMMITTED ? undefined : fields[3];
  return { commit, path, before, after, isDeletion };
}
