import { groupBy, unique } from "../domain/collections.js";
import type { Observation } from "../domain/finding.js";
import { ran, unknown } from "../domain/outcome.js";
import { count, listSome } from "../domain/text.js";
import type { Repo } from "../repo/repo.js";
import type { Check } from "./check.js";
import { noSubjects, readOrNote } from "./shared/coverage.js";
import { beside } from "../domain/paths.js";
import { inventoryOf, lockedFor } from "./dependency-currency/inventory.js";
import { type Declared, packageKey } from "./dependency-currency/model.js";
import { type Project, readProjects } from "./dependency-currency/projects.js";
import { rulesOut } from "./dependency-currency/versions.js";

const COMMIT = /(?:^|[#@=])[0-9a-f]{7,64}(?:$|[#&])/;
/** Where a workspace can force a version on its members, whatever they ask for. */
const OVERRIDING = ["package.json", "pnpm-workspace.yaml", "pyproject.toml"];
const OVERRIDES = /\b(?:overrides|resolutions|override-dependencies)\b[^]*/;

export const check: Check = async ({ repo, rule }) => {
  const { projects, gaps, notes } = await readProjects(repo, rule);
  if (projects.length === 0 && gaps.length === 0)
    return { ...noSubjects(rule, "dependency manifests"), notes };
  if (projects.length === 0) {
    return unknown(
      "nothing-to-check",
      "No manifest here could be read.",
      "Fix those listed, or check them with a command rule.",
      { gaps, notes },
    );
  }
  // The inventory leaves out the repository's own packages, and ranges that a requirements file beside them pins.
  const open = inventoryOf({ projects, lockfiles: [] }).filter(({ version }) => !version);
  const isOpen = new Set(open.map((it) => `${it.path} ${packageKey(it)}`));
  const tracked = await repo.tracked();
  const isCommitted = (path: string): boolean =>
    repo.isGit ? tracked.has(path) : repo.kindOf(path) !== undefined;
  const observations = projects.flatMap((project) => {
    const loose = project.declared.filter(
      (it) =>
        isOpen.has(`${it.path} ${packageKey(it)}`) &&
        !isExact(it) &&
        lockedFor(project, it).length === 0,
    );
    return project.ecosystem === "go"
      ? missingSums(project, isCommitted)
      : [...unpinned(project, loose), ...outgrown(repo, project)];
  });
  const lockfiles = unique(projects.flatMap(({ lockfile }) => lockfile?.path ?? []));
  const uncommitted = lockfiles.filter((path) => !isCommitted(path)).map(uncommittedLockfile);
  const distinct = new Map(observations.map((it) => [`${it.path} ${it.subject}`, it]));
  return ran([...distinct.values(), ...uncommitted], {
    gaps,
    notes: [
      `Read ${count(projects.length, "manifest")} and ${count(lockfiles.length, "lockfile")}.`,
      ...notes,
    ],
  });
};

function isExact({ origin, range = "" }: Declared): boolean {
  return origin === "remote" && (COMMIT.test(range) || /\.(?:whl|tgz|zip|tar\.gz)$/.test(range));
}

function unpinned({ path, lockfile }: Project, loose: Declared[]): Observation[] {
  // A lockfile that cannot be read is a gap, and no proof of anything.
  if (loose.length === 0 || (lockfile && !lockfile.content)) return [];
  if (path.endsWith(".txt")) return loose.map(looseRequirement);
  if (lockfile) return loose.map((declared) => notLocked(declared, lockfile.path));
  const names = unique(loose.map(({ key }) => key));
  return [
    {
      subject: "no-lockfile",
      kind: "no-lockfile",
      path,
      line: loose.find((it) => it.path === path)?.line,
      message: `${path} has no lockfile, and leaves the version of ${count(names.length, "dependency", "dependencies")} open: ${listSome(names)}.`,
      remedy:
        "Have your package manager write its lockfile, see that git does not ignore it, and commit it.",
    },
  ];
}

/** The entries that were edited since the lockfile was written, so that it holds a version they rule out. */
function outgrown(repo: Repo, project: Project): Observation[] {
  const lockfile = project.lockfile?.path;
  if (!lockfile) return [];
  const isBehind = (declared: Declared): boolean => {
    const locked = lockedFor(project, declared);
    return (
      locked.length > 0 &&
      locked.every(({ origin, version }) => origin === "registry" && rulesOut(declared, version))
    );
  };
  // A package may be declared once for each platform, and locked for only one.
  const stale = [...groupBy(project.declared, ({ key }) => key).values()]
    .filter((same) => same.every(isBehind))
    .flatMap((same) => same.slice(0, 1));
  if (stale.length === 0) return [];
  const overrides = OVERRIDING.map((name) => readOrNote(repo, beside(lockfile, name), []) ?? "")
    .map((text) => OVERRIDES.exec(text)?.[0] ?? "")
    .join();
  return stale
    .filter(({ key }) => !overrides.includes(key))
    .map((it) => ({
      ...notLocked(it, lockfile),
      evidence: `It asks for ${it.range}, and ${lockedFor(project, it)[0]?.version} is locked.`,
    }));
}

function looseRequirement(declared: Declared): Observation {
  const { key, range, origin, path, line } = declared;
  const isRemote = origin === "remote";
  return {
    subject: packageKey(declared),
    kind: "unpinned",
    path,
    line,
    message: `${key} is not pinned to ${isRemote ? "a commit" : `a version (${range || "any"})`}.`,
    remedy: isRemote
      ? "End its URL with @ and a commit hash."
      : `Write ${key}==VERSION, or generate the file with pip-compile or uv.`,
  };
}

function notLocked(declared: Declared, lockfile: string): Observation {
  return {
    subject: packageKey(declared),
    kind: "not-locked",
    path: declared.path,
    line: declared.line,
    message: `${lockfile} has no entry for ${declared.key} as it is declared here.`,
    remedy: `Have your package manager update ${lockfile}, and commit it.`,
  };
}

function uncommittedLockfile(path: string): Observation {
  return {
    subject: "uncommitted",
    kind: "no-lockfile",
    path,
    message: `${path} is not tracked by git.`,
    remedy: "Commit it.",
  };
}

function missingSums(
  { path, declared }: Project,
  isCommitted: (path: string) => boolean,
): Observation[] {
  const fetched = declared.find(({ origin }) => origin === "registry");
  if (!fetched || isCommitted(beside(path, "go.sum"))) return [];
  return [
    {
      subject: "no-lockfile",
      kind: "no-lockfile",
      path,
      line: fetched.line,
      message: `${path} requires modules, and no go.sum is committed beside it.`,
      remedy: "Run `go mod tidy` and commit go.sum.",
    },
  ];
}
