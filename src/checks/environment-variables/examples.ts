import { groupBy } from "../../domain/collections.js";
import { folderOf, foldersAbove } from "../../domain/paths.js";

/** A file that shows which environment variables to set, such as `.env.example` or `sample.env`. */
export function isEnvExample(path: string): boolean {
  return (
    /(?:^|\/)(?:\.?env(?:\.\w+)?[._-](?:example|sample|template|tm?pl|dist)(?:\.\w+)?|\.?(?:example|sample|template)\.env)$/.test(
      path,
    ) && !/\.(?:[cm]?[jt]s|py|md|json)$/.test(path)
  );
}

/** Finds the example for a source file. One in a folder with no code, such as `docker/`, is for the code around it. */
export function exampleFinder(
  examples: readonly string[],
  sources: readonly string[],
): (path: string) => string | undefined {
  const withCode = new Set(
    [...new Set(sources.map(folderOf))].flatMap((folder) => foldersAbove(`${folder}/`)),
  );
  const byFolder = groupBy(examples, folderOf);
  const byCode = groupBy(examples, (path) => foldersAbove(path).find((it) => withCode.has(it)));
  const nearest = (path: string, groups: Map<string | undefined, string[]>): string | undefined =>
    foldersAbove(path).flatMap((folder) => groups.get(folder) ?? [])[0];
  return (path) => nearest(path, byFolder) ?? nearest(path, byCode);
}
