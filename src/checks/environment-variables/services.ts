import { folderOf, foldersAbove, nameOf } from "../../domain/paths.js";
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
