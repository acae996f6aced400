import { lstatSync } from "node:fs";
import { join } from "node:path";
import type { Repo } from "../repo/repo.js";
import type { Boundary } from "./boundary.js";
import { protectorOf } from "./protected.js";

export const MAX_FIX_FILES = 100;

/** Why no fix may touch these paths, if none may. */
export async function whyOutOfBounds(
  repo: Repo,
  boundary: Boundary,
  paths: readonly string[],
): Promise<string | undefined> {
  const tracked = await repo.tracked();
  for (const written of paths) {
    const path = written.includes("\0") ? undefined : repo.inside(written);
    if (!path) return `${written} is outside the repository.`;
    const protector = protectorOf(path, boundary.paths);
    if (protector)
      return protector === path
        ? `${path} is protected.`
        : `${path} is protected, as ${protector} is.`;
    const steps = path.split("/").map((_, end, all) => all.slice(0, end + 1).join("/"));
    const link = steps.find((step) => repo.kindOf(step) === "link");
    if (link) return `${link} is a symbolic link, which could lead anywhere.`;
    const nested = steps.find(
      (step) => tracked.get(step) === "160000" || repo.kindOf(`${step}/.git`),
    );
    if (nested) return `${nested} is another repository.`;
    if (repo.kindOf(path) === "file" && lstatSync(join(repo.root, path)).nlink > 1) {
      return `${path} is a hard link, so it is also another file.`;
    }
  }
  const [ignored] = await repo.ignored(paths.flatMap((path) => repo.inside(path) ?? []));
  return ignored && `${ignored} is ignored by git.`;
}
