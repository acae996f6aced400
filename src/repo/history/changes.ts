import { readHead } from "../head.js";
import type { Repo } from "../repo.js";
import { gitOptions, type HistoryContext, UNCOMMITTED } from "./context.js";
import { eachField } from "./fields.js";

/** A file that was rewritten or deleted. */
export interface ChangedFile {
  path: string;
  /** The blob that it replaced. Undefined for a link or a submodule. */
  before: string | undefined;
  /** The blob that took its place. Undefined where it was deleted, or is only on disk. */
  after: string | undefined;
  isDeletion: boolean;
}

const RAW = ["-z", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=MD"];

/** What the working tree changes of HEAD. A file that was only touched may be among it. */
export function pendingChanges(repo: Repo): Promise<ChangedFile[]> {
  return repo.shared(compareWithHead);
}

async function compareWithHead(repo: Repo): Promise<ChangedFile[]> {
  // A run has asked this already, and most trees are clean.
  if (!(await repo.shared(readHead)).dirty) return [];
  const compare = ["diff-index", ...RAW, "HEAD", "--"];
  return (await readChanges({ repo }, compare, [])).get(UNCOMMITTED) ?? [];
}

const lastComparison = (): {
  key?: string;
  signal?: AbortSignal;
  changes?: Promise<Map<string, ChangedFile[]>>;
} => ({});

/** What changed over each step, which is two hashes: `NEWER OLDER`. No file's contents are read. */
export function changesOver(
  context: HistoryContext,
  steps: readonly string[],
): Promise<Map<string, ChangedFile[]>> {
  // The searches of one rule ask for the same steps.
  const [last, key, { signal }] = [context.repo.shared(lastComparison), steps.join(), context];
  if (last.changes && last.key === key && last.signal === signal) return last.changes;
  const changes = readChanges(context, ["diff-tree", "--stdin", "-r", "--always", ...RAW], steps);
  return Object.assign(last, { key, signal, changes }).changes;
}

async function readChanges(
  context: HistoryContext,
  args: readonly string[],
  steps: readonly string[],
): Promise<Map<string, ChangedFile[]>> {
  let changes: ChangedFile[] = [];
  const byStep = new Map(steps.length > 0 ? [] : [[UNCOMMITTED, changes]]);
  let header: string | undefined;
  await eachField(context.repo, args, gitOptions(context, steps), (field) => {
    if (header !== undefined) {
      changes.push(toChange(header, field));
      header = undefined;
    } else if (field.startsWith(":")) header = field;
    else byStep.set(steps[byStep.size] as string, (changes = []));
  });
  return byStep;
}

function toChange(header: string, path: string): ChangedFile {
  // It is `:MODE MODE BEFORE AFTER STATUS`.
  const length = (header.length - 18) / 2;
  const after = header.slice(16 + length, -2);
  return {
    path,
    before: header.startsWith(":100") ? header.slice(15, 15 + length) : undefined,
    after: /^0+$/.test(after) ? undefined : after,
    isDeletion: header.endsWith("D"),
  };
}
