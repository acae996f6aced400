import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { parseDay } from "../../domain/dates.js";
import { isWithin, ruleScope } from "../../domain/globs.js";
import type { Rule } from "../../domain/rule.js";
import type { Repo } from "../../repo/repo.js";
import { namedFolders } from "./rule-text.js";

export interface Snapshot {
  path: string;
  /** From its name, because a clone resets modification times. */
  date: Date;
}

export interface Snapshots {
  /** Where snapshots are kept. It need not exist yet. */
  folder: string;
  archive: string;
  /** Whether either is there. Git forgets whichever is empty at the time. */
  hasPlace: boolean;
  /** Oldest first. */
  snapshots: Snapshot[];
}

/** The dated snapshots in the folder that `rule` names, or else in the usual one. */
export function listSnapshots(repo: Repo, rule?: Rule): Snapshots {
  const named = rule ? namedFolders(repo, rule) : [];
  const listed = (rule?.paths ?? []).map((pattern) => startOf(repo, pattern));
  const namedArchive = named.find((path) => /archiv/i.test(posix.basename(path)));
  const folder =
    listed[0] ?? named.find((path) => path !== namedArchive) ?? "observability/snapshots";
  const archive =
    namedArchive ??
    named.slice(1).find((other) => !listed.includes(other)) ??
    posix.join(posix.dirname(folder), "archive");
  const inScope = ruleScope(rule ?? { paths: [], exclude: [] });
  const snapshots = [...new Set([folder, ...listed])]
    .flatMap((place) => filesUnder(repo, place))
    .filter((path) => inScope(path) && (!isWithin(path, archive) || isWithin(folder, archive)))
    .sort()
    .flatMap((path) => {
      const date = dateInName(posix.basename(path));
      return date ? [{ path, date }] : [];
    })
    .sort((a, b) => a.date.getTime() - b.date.getTime());
  const hasPlace = (repo.kindOf(folder) ?? repo.kindOf(archive)) !== undefined;
  return { folder, archive, hasPlace, snapshots };
}

/** The two folders of each archiving rule, while either is there. */
export function archivingFolders(repo: Repo, rules: readonly Rule[]): string[] {
  return rules
    .filter(({ id, tool }) => `${id} ${tool}`.includes("observability-archive"))
    .flatMap((rule) => {
      const { folder, archive, hasPlace } = listSnapshots(repo, rule);
      return hasPlace ? [folder, archive] : [];
    });
}

/** The folder that an entry of Paths starts from. */
function startOf(repo: Repo, pattern: string): string {
  const steps = pattern.split("/").filter(Boolean);
  const glob = steps.findIndex((step) => /[*?[{]/.test(step));
  return repo.inside(steps.slice(0, glob === -1 ? undefined : glob).join("/")) || ".";
}

// Straight from the disk, since teams may keep snapshots out of git.
function filesUnder(repo: Repo, folder: string): string[] {
  const real = repo.realPath(folder);
  if (real === undefined || repo.kindOf(real) !== "folder") return [];
  return readdirSync(join(repo.root, real), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      return entry.isDirectory() ? filesUnder(repo, path) : [path];
    });
}

function dateInName(name: string): Date | undefined {
  const [, year, , month, day] = /(?<!\d)(\d{4})([-_.]?)(\d\d)\2(\d\d)(?!\d)/.exec(name) ?? [];
  return parseDay(`${year}-${month}-${day}`);
}
