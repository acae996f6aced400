import { languageOf } from "../../../repo/languages.js";
import { isManifest } from "../manifests.js";
import type { Tree } from "../tree.js";

// Any project may have files of these names, so a manual that uses one may mean its reader's.
export const SETTINGS =
  /^\.[^/]+$|^[^/]*(config|rc|lock)\.[\w.]+$|^[^/]+\.(json|ya?ml|toml|ini|cfg|txt|lock|html)$|^([A-Z_]+\.md|[A-Z]\w+file|go\.(mod|sum))$/;
const COMMON =
  /^\.[^/]+\/[^/]+$|^\.(cursor|claude|vscode)\/|^((src|lib|app|tests?)\/)?(index|main|app|server|cli|config|settings|utils?|test|setup|conftest|lib|mod|__\w+__)\.[\w.]+$|^tests?\/(unit|integration|e2e)$/;
const USUAL_FOLDER = /^(src|lib|apps?|bin|scripts?|configs?|tests?|spec|docs?|examples?|\..*)$/;

/** `mkdocs.yml`, in a project whose manifest still names mkdocs. */
export function isHostSettings(name: string, tree: Tree): boolean {
  const tool = SETTINGS.test(name) && /^\.?([a-z]{4,}?)(rc|config)?\b/.exec(name)?.[1];
  return (
    !!tool &&
    tree
      .filesIn("")
      .some(
        (file) =>
          isManifest(file) && new RegExp(`["'/\\s]${tool}\\b`).test(tree.read(file, []) ?? ""),
      )
  );
}

/** Whether any project may have a file at this path. */
export function isCommonPath(path: string): boolean {
  return SETTINGS.test(path) || COMMON.test(path);
}

/** Whether any project may have the folder that holds this path. */
export function isInUsualFolder(path: string): boolean {
  return /^(src|lib|app|(tests?|spec)(\/(unit|integration|functional|e2e))?)\/[^/]+$/.test(path);
}

/** A file's name of several words, which two projects seldom share. */
export function isTellingName(name: string): boolean {
  return /^[A-Za-z][A-Za-z\d]*([a-z][-_][a-z]|[a-z][A-Z])[\w-]*\.[\w.]+$/.test(name);
}

/** A source file or a folder, in a part of the repository that is still here and that other projects are unlikely to have. */
export function isOwnPath(path: string, isFile: boolean, tree: Tree): boolean {
  const [top = "", ...rest] = path.split("/");
  return (
    (!isFile || languageOf(path) !== undefined) &&
    tree.has(top) &&
    rest.length > (USUAL_FOLDER.test(top) ? 1 : 0)
  );
}
