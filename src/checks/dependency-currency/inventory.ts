import { posix } from "node:path";
import { groupBy } from "../../domain/collections.js";
import { folderOf } from "../../domain/paths.js";
import { type Declared, type Dependency, type Locked, packageKey, type Use } from "./model.js";
import type { Project, Projects } from "./projects.js";

/** Most exposed first. */
const USES: Use[] = ["production", "dev", "transitive"];

export function byExposure(a: Dependency, b: Dependency): number {
  const depth = ({ path }: Dependency): number => path.split("/").length;
  return USES.indexOf(a.use) - USES.indexOf(b.use) || depth(a) - depth(b);
}

/** What the lockfile holds for one entry of a manifest. */
export function lockedFor({ path, lockfile }: Project, declared: Declared): Locked[] {
  if (!lockfile?.content) return [];
  return lockfile.content.resolve(
    posix.relative(folderOf(lockfile.path), folderOf(path)),
    declared,
  );
}

/** Every package that comes from outside the repository, once for each place that brings it in. */
export function inventoryOf({
  projects,
  lockfiles,
}: Pick<Projects, "projects" | "lockfiles">): Dependency[] {
  const own = new Map(projects.map((it) => [packageKey({ ...it, name: it.name ?? "" }), it]));
  const direct = new Set<string>();
  const declared = projects.flatMap((project) =>
    project.declared.flatMap((entry): Dependency[] => {
      const locked = lockedFor(project, entry);
      if (locked.length === 0)
        return isWorkingCopy(entry, own.get(packageKey(entry))) ? [] : [entry];
      return locked.map(({ line, ...installed }) => {
        direct.add(releaseIn(project.lockfile?.path, installed));
        const registry = installed.registry ?? entry.registry;
        return { ...entry, ...installed, registry, lockfile: project.lockfile?.path };
      });
    }),
  );
  const transitive = lockfiles.flatMap(({ path, content }) =>
    (content?.packages ?? []).flatMap((locked): Dependency[] =>
      content && !direct.has(releaseIn(path, locked))
        ? [
            {
              ...locked,
              version: locked.version || undefined,
              ecosystem: content.ecosystem,
              use: "transitive",
              path,
              lockfile: path,
            },
          ]
        : [],
    ),
  );
  const outside = [...declared, ...transitive].filter(({ origin }) => origin !== "local");
  return withoutRepeats(pinnedBeside(outside));
}

/** Whether an entry means the repository's own package as it stands here, and not a published release of it. */
function isWorkingCopy({ ecosystem, version }: Declared, own: Project | undefined): boolean {
  if (!own) return false;
  if (!version || /^v?0\.0\.0(?:-00010101|$)/.test(version)) return true;
  return ecosystem === "npm" && (own.version ?? version) === version;
}

function releaseIn(lockfile: string | undefined, { name, version }: Locked): string {
  return `${lockfile} ${name} ${version}`;
}

/** A compiled requirements file is the lockfile of the ranges beside it. */
function pinnedBeside(dependencies: Dependency[]): Dependency[] {
  const keyOf = (it: Dependency): string => `${folderOf(it.path)} ${packageKey(it)}`;
  const pinned = new Set(
    dependencies.filter((it) => it.ecosystem === "python" && it.version).map(keyOf),
  );
  return dependencies.filter((it) => it.version !== undefined || !pinned.has(keyOf(it)));
}

function withoutRepeats(dependencies: Dependency[]): Dependency[] {
  const keyOf = (it: Dependency): string =>
    `${it.path} ${packageKey(it)} ${it.version} ${it.origin}`;
  return [...groupBy(dependencies.toSorted(byExposure), keyOf).values()].flatMap((same) =>
    same
      .slice(0, 1)
      .map((first) => ({ ...first, registry: same.find((it) => it.registry)?.registry })),
  );
}
