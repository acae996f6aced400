import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../../repo/unread.js";
import type { ImportSite } from "../facts.js";

export type Resolution =
  /** `target` is a file, or the folder of a Go package; `files` are the files that it stands for. */
  | { kind: "internal"; target: string; files: readonly string[] }
  | { kind: "external"; package: string; standard: boolean }
  /** `package` is the package that it would be, were it declared. */
  | { kind: "unresolved"; reason: string; package?: string };

/** One Python statement can import several modules. */
export type Resolver = (from: string, site: ImportSite) => Resolution[];

export const NO_SUCH_FILE = "no such file is in the repository, or git ignores it";

export function internalFile(path: string): Resolution {
  return { kind: "internal", target: path, files: [path] };
}

/** A manifest's data. One that is damaged declares nothing, so the imports that rest on it show as unresolved. */
export function readManifest<T>(
  repo: Repo,
  path: string,
  parse: (text: string) => T,
): T | undefined {
  const text = readOrNote(repo, path, []);
  try {
    return text === undefined ? undefined : parse(text);
  } catch {
    return undefined;
  }
}
