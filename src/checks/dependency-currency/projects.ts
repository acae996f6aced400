import { posix } from "node:path";
import { InputError, messageOf } from "../../domain/errors.js";
import { pathMatcher, ruleScope } from "../../domain/globs.js";
import type { Gap } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { clip, count, listSome } from "../../domain/text.js";
import { fileKinds } from "../../repo/file-kinds.js";
import { isInTestFolder } from "../../repo/path-kinds.js";
import type { Repo } from "../../repo/repo.js";
import { beside, folderOf, foldersAbove } from "../../domain/paths.js";
import type { Ecosystem, Lock, Manifest, SourceFile } from "./model.js";
import { lockFormat, manifestFormat, unreadFormat } from "./readers/formats.js";

/** A manifest there is for the projects that are made from it. */
const TEMPLATE = /(?:^|\/)(?:templates?|template-[^/]+)\//i;

export type Scope = Pick<Rule, "paths" | "exclude">;

interface Lockfile {
  path: string;
  /** Undefined when it could not be read, which is a gap. */
  content?: Lock & { ecosystem: Ecosystem };
}

/** A manifest, with the lockfile beside it or that of its workspace. */
export interface Project extends Manifest {
  lockfile?: Lockfile;
}

export interface Projects {
  projects: Project[];
  /** Those in scope, with or without a manifest. */
  lockfiles: Lockfile[];
  gaps: Gap[];
  notes: string[];
}

/** The repository's own manifests and what each declares. Contacts no service. */
export async function readProjects(
  repo: Repo,
  scope: Scope = { paths: [], exclude: [] },
): Promise<Projects> {
  const files = (await repo.files()).filter(
    (it) => manifestFormat(it) ?? lockFormat(it) ?? unreadFormat(it),
  );
  const inScope = ruleScope(scope);
  const isAside = (path: string): boolean =>
    TEMPLATE.test(path) || fileKinds(repo).isAny(path, ["vendored", "test-data", "example"]);
  const isAskedFor = pathMatcher(scope.paths.filter((pattern) => isAside(`${pattern}/.`)));
  const isOwn = (path: string): boolean => !isAside(path) || isAskedFor(path);
  const gaps: Gap[] = [];
  const known = new Set(files.filter(isOwn));
  const opened = new Map<string, Lockfile>();
  const open = async (path: string): Promise<Lockfile> => {
    const lockfile = opened.get(path) ?? (await readLockfile(repo, path, gaps));
    opened.set(path, lockfile);
    return lockfile;
  };
  const lockfileOf = async (manifest: Manifest, names: string[]): Promise<Lockfile | undefined> => {
    const home = folderOf(manifest.path);
    const places = foldersAbove(manifest.path).flatMap((folder) =>
      names.map((name) => posix.join(folder, name)),
    );
    for (const path of places.filter((place) => known.has(place))) {
      const lockfile = await open(path);
      const folder = posix.relative(folderOf(path), home);
      // A lockfile that cannot be read may well cover the manifests below it.
      if (!folder || (lockfile.content?.hasMember(folder, manifest) ?? isOwn(manifest.path)))
        return lockfile;
    }
    return undefined;
  };

  const projects: Project[] = [];
  const lockfiles: Lockfile[] = [];
  const setAside: string[] = [];
  for (const path of files.filter(inScope)) {
    const format = manifestFormat(path);
    if (!format) {
      if (isOwn(path)) lockfiles.push(await open(path));
      continue;
    }
    const manifest = readWith(await format.reader(), repo, path, isOwn(path) ? gaps : []);
    const lockfile = manifest && (await lockfileOf(manifest, format.locks));
    if (!isOwn(path) && !lockfile) setAside.push(path);
    else if (manifest)
      projects.push({ ...(isInTestFolder(path) ? asDev(manifest) : manifest), lockfile });
  }
  for (const { path, problems = [] } of projects) {
    if (problems.length > 0)
      gaps.push({ path, message: `Not read in ${path}: ${listSome(problems)}.` });
  }
  gaps.push(...projects.flatMap(unseenBelow));
  const aside = `Left out ${count(setAside.length, "manifest")} of fixtures, examples or vendored code (${listSome(setAside, 2)}). Name their folder in Paths to check them.`;
  return { projects, lockfiles, gaps, notes: setAside.length > 0 ? [aside] : [] };
}

/**
 * Exact versions with no lockfile look fully pinned, and say nothing of what they bring in. The gap
 * lies on the absent file, so that it holds open no issue about the manifest's own entries.
 */
function unseenBelow({ path, declared, lockfile }: Project): Gap[] {
  const [usual] = manifestFormat(path)?.locks ?? [];
  const fetched = declared.filter(({ origin }) => origin === "registry");
  if (lockfile || !usual || fetched.length === 0 || fetched.some((it) => !it.version)) return [];
  const absent = beside(path, path.endsWith(".json") ? "package-lock.json" : usual);
  const message = `The indirect dependencies of ${path} are not known: there is no ${absent} or other lockfile.`;
  return [{ path: absent, message }];
}

function asDev(manifest: Manifest): Manifest {
  const declared = manifest.declared.map((it) =>
    it.use === "production" ? { ...it, use: "dev" as const } : it,
  );
  return { ...manifest, declared };
}

async function readLockfile(repo: Repo, path: string, gaps: Gap[]): Promise<Lockfile> {
  const format = lockFormat(path);
  if (format) {
    const lock = readWith(await format.reader(), repo, path, gaps);
    return { path, content: lock && { ...lock, ecosystem: format.ecosystem } };
  }
  // A setup.py or setup.cfg often holds only settings.
  const isListing = (file: SourceFile): boolean => /(install|extras)_require/.test(file.text);
  const tool = unreadFormat(path);
  if (tool !== "setuptools" || readWith(isListing, repo, path, gaps)) {
    gaps.push({ path, message: `${path} was not checked: ${tool} dependencies are not read.` });
  }
  return { path };
}

function readWith<T>(
  reader: (file: SourceFile) => T,
  repo: Repo,
  path: string,
  gaps: Gap[],
): T | undefined {
  try {
    const text = repo.text(path);
    if (text === undefined)
      throw new Error("it is a link that leads out of the repository, or nowhere");
    if (/^<{7} /m.test(text)) throw new Error("it holds a merge conflict");
    return reader({ path, text, read: (other) => repo.text(other) });
  } catch (error) {
    // Parsers go on to quote the source, which may hold a registry's password.
    const [cause = ""] = messageOf(error).split("\n");
    const line = error instanceof Error && "line" in error ? `:${String(error.line)}` : "";
    const message =
      error instanceof InputError ? cause : `${path}${line} could not be read: ${clip(cause, 200)}`;
    gaps.push({ path, message });
    return undefined;
  }
}
