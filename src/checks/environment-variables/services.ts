import { folderOf, foldersAbove, nameOf } from "../../domain/paths.js";
import { readRemote } from "../../repo/head.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../../repo/unread.js";
import { isEnvExample } from "./examples.js";

const MANIFEST =
  /^(?:package\.json|go\.mod|pyproject\.toml|setup\.py|Cargo\.toml|Gemfile|composer\.json|pom\.xml|Dockerfile)$/;

export interface Services {
  /** The nearest folder above a file that is built on its own, or "". */
  of(path: string): string;
  /** Whether another service in the same folder as this one has an example of its own. */
  hasNeighbourWithExample(service: string): boolean;
}

export function servicesIn(files: readonly string[]): Services {
  const folders = new Set(files.filter((path) => MANIFEST.test(nameOf(path))).map(folderOf));
  const withExample = files.filter(isEnvExample).map(folderOf);
  return {
    of: (path) => foldersAbove(path).find((folder) => folders.has(folder)) ?? "",
    hasNeighbourWithExample: (service) =>
      withExample.some((it) => it !== "" && folders.has(it) && folderOf(it) === folderOf(service)),
  };
}

/** A file that names packages or images, any of which may read a variable. */
export function listsDependencies(path: string): boolean {
  return /^(?:package\.json|pyproject\.toml|setup\.py|Pipfile|go\.mod|Cargo\.toml|Gemfile|composer\.json|pom\.xml|build\.gradle.*|.*\.csproj|.*require.*\.txt|.*compose.*\.ya?ml|.*\.lock|.*-lock\.\w+)$/.test(
    nameOf(path),
  );
}

export async function hasDependencies(repo: Repo): Promise<boolean> {
  const isEmpty = (path: string): boolean =>
    /(?:package\.json|go\.mod)$/.test(path) &&
    !/ependencies"\s*:\s*\{\s*"|^require\b/m.test(readOrNote(repo, path, []) ?? "require");
  return (await repo.files()).some((path) => listsDependencies(path) && !isEmpty(path));
}

/** A dependency in `manifests` that is named as the repository is, or lies in another repository of its owner. */
export async function siblingDependency(
  repo: Repo,
  manifests: string,
): Promise<string | undefined> {
  const [owner, project] = (await readRemote(repo))?.repository.toLowerCase().split("/") ?? [];
  if (!project) return undefined;
  // One word alone may be a framework's, as in `django-shop`.
  const start = /^[a-z\d]+-[a-z\d]+-/.exec(project)?.[0];
  const isSibling = (name: string): boolean =>
    !name.includes(project) &&
    (name.startsWith(`github.com/${owner}/`) || (start !== undefined && name.startsWith(start)));
  return manifests.match(/\w[\w./-]*/g)?.find(isSibling);
}
