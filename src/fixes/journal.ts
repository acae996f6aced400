import { renameSync, rmSync } from "node:fs";
import { InputError } from "../domain/errors.js";
import { isObject } from "../domain/json.js";
import { readStored, writeStored } from "../state/stored.js";
import type { FileChange, FileState } from "./file-change.js";
import { interruptedFixFile, lastFixesFile } from "./places.js";

/** One commit's worth of changes, with all that is needed to take it back. */
export interface Entry {
  id: string;
  /** Shared by the fixes of one run. */
  run: string;
  title: string;
  /** The commit that HEAD was at before. */
  parent: string;
  /** The ref that HEAD named. An older journal has none, and its `commit` may be a person's. */
  branch?: string;
  /** The commit that it became. */
  commit?: string;
  /** For an undo, the id of the entry that it takes back. */
  undoes?: string;
  changes: FileChange[];
}

type StoredState = { base64: string; mode: number } | undefined;
type StoredEntry = Omit<Entry, "changes"> & {
  changes: { path: string; before: StoredState; after: StoredState }[];
};

function store(file: string, entries: readonly Entry[]): void {
  const encode = (state?: FileState): StoredState =>
    state && { base64: state.content.toString("base64"), mode: state.mode };
  const stored = entries.map((entry): StoredEntry => ({
    ...entry,
    changes: entry.changes.map(({ path, before, after }) => ({
      path,
      before: encode(before),
      after: encode(after),
    })),
  }));
  writeStored(file, { version: 1, entries: stored }, 0o600);
}

function load(file: string): Entry[] {
  const { entries } = readStored(file, 1) ?? { entries: [] };
  if (!Array.isArray(entries) || !entries.every(isEntry))
    throw new InputError(`${file} is damaged.`, "Check `git status`, then remove that file.");
  const decode = (state: StoredState): FileState | undefined =>
    state && { content: Buffer.from(state.base64, "base64"), mode: state.mode };
  return (entries as StoredEntry[]).map((entry) => ({
    ...entry,
    changes: entry.changes.map(({ path, before, after }) => ({
      path,
      before: decode(before),
      after: decode(after),
    })),
  }));
}

function isEntry(entry: unknown): boolean {
  const isState = (state: unknown): boolean =>
    state === undefined ||
    (isObject(state) && typeof state.base64 === "string" && typeof state.mode === "number");
  const isChange = (change: unknown): boolean =>
    isObject(change) &&
    typeof change.path === "string" &&
    isState(change.before) &&
    isState(change.after);
  return (
    isObject(entry) &&
    [entry.id, entry.title, entry.parent].every((field) => typeof field === "string") &&
    Array.isArray(entry.changes) &&
    entry.changes.every(isChange)
  );
}

/** Renames a journal that cannot be understood, and says so. One from a newer version is an error. */
export function setAsideIfDamaged(file: string): string[] {
  try {
    load(file);
    return [];
  } catch (error) {
    if (!(error instanceof InputError) || !/JSON|is damaged/.test(error.message)) throw error;
    const aside = `${file}.damaged-${Date.now()}`;
    renameSync(file, aside);
    return [`A damaged journal was moved to ${aside}, so undo cannot take back what it recorded.`];
  }
}

export function noteRolledBack(stateFolder: string): void {
  rmSync(interruptedFixFile(stateFolder), { force: true });
}

export function noteProgress(stateFolder: string, entry: Entry): void {
  store(interruptedFixFile(stateFolder), [entry]);
}

export function interruptedFix(stateFolder: string): Entry | undefined {
  return load(interruptedFixFile(stateFolder))[0];
}

/** The last run's fixes that have not been undone, oldest first. */
export function lastFixes(stateFolder: string): Entry[] {
  return load(lastFixesFile(stateFolder));
}

/** May be repeated after a kill. */
export function noteCommitted(stateFolder: string, entry: Entry): void {
  const earlier = lastFixes(stateFolder);
  const entries = entry.undoes
    ? earlier.filter(({ id }) => id !== entry.undoes)
    : [...earlier.filter(({ id, run }) => run === entry.run && id !== entry.id), entry];
  store(lastFixesFile(stateFolder), entries);
  rmSync(interruptedFixFile(stateFolder), { force: true });
}
