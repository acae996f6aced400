import { nameOf } from "../../../domain/paths.js";
import { parsePackageJson } from "../../../repo/package-json.js";
import type { Evidence } from "../claim-kind.js";
import { projectOf } from "./project.js";

const OF_THE_SHELL = /^(test|install|export|clear|node|npm|pnpm|yarn|docker)$/;

/** What `yarn X` runs with no script: a package's `bin`, a dependency of that name, or a program that a script starts. */
export function installedPrograms(evidence: Evidence): Set<string> {
  const { manifests, programs } = projectOf(evidence);
  const installed = [...manifests].flatMap(([path, { dependencies }]) => {
    if (nameOf(path) !== "package.json") return [];
    const manifest = parsePackageJson(evidence.tree.read(path, []) ?? "");
    const names = [
      ...dependencies,
      ...Object.keys({ ...(manifest?.devDependencies as object | undefined) }),
    ].filter((name) => !name.startsWith("@types/"));
    const started = Object.values({ ...(manifest?.scripts as object | undefined) })
      .flatMap((command) => String(command).split(/&&|\|\|?|;/))
      .flatMap((command) => /^\s*([\w-]+)(?=\s|$)/.exec(command)?.[1] ?? []);
    return [...names.flatMap(programNames), ...started.filter((name) => !OF_THE_SHELL.test(name))];
  });
  return new Set([...programs, ...installed]);
}

/** `@changesets/cli` installs `changeset`, `@biomejs/biome` `biome`, and `@playwright/test` `playwright`. */
function programNames(dependency: string): string[] {
  const [, scope, name = dependency] = /^@(.+)\/(.+)/.exec(dependency) ?? [];
  if (scope === undefined) return [name.replace(/-cli$/, "")];
  return name === "cli" || name === "test" || scope.startsWith(name)
    ? [scope, scope.replace(/(js|s)$/, "")]
    : [];
}
