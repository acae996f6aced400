import { posix } from "node:path";

/** The folder that holds a path. The root is `""`. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Joins paths from the root, which is `""`. */
export function joined(...parts: string[]): string {
  return posix.join(".", ...parts).replace(/^\.\/?$|\/$/, "");
}

/** The folders around a path, from the nearest to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [];
  for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) folders.push(folder);
  folders.push("");
  return folders;
}

/** The path of `name` in the folder that holds `path`. */
export function beside(path: string, name: string): string {
  return posix.join(folderOf(path), name);
}

/** The folders in order of how much of their path they share with `path`, and then of depth. */
export function nearestFirst(folders: readonly string[], path: string): string[] {
  const steps = path.split("/");
  const ranked = folders.map((folder) => {
    const own = folder.split("/");
    const parting = own.findIndex((step, index) => step !== steps[index]);
    return { folder, shared: parting === -1 ? own.length : parting, depth: own.length };
  });
  return ranked.sort((a, b) => b.shared - a.shared || a.depth - b.depth).map((it) => it.folder);
}
