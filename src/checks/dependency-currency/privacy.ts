import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import picomatch from "picomatch";
import type { Rule } from "../../domain/rule.js";
import type { Dependency } from "./model.js";
import { isPublicNpm, isUnder, type NpmSettings, scopeOf } from "./npm-config.js";
import { isPublicRegistry } from "./public-registries.js";
import type { PythonSettings } from "./python-config.js";

interface Surroundings {
  /** Each may have a Private and a Public field. */
  rules: Rule[];
  env: NodeJS.ProcessEnv;
  npm: NpmSettings | undefined;
  python: PythonSettings | undefined;
  /** The names of the repository's own packages. */
  ownNames: string[];
  dependencies: Dependency[];
}

/** Makes the test of whether a package's name may be sent to a public service. */
export function publicTest({
  rules,
  env,
  npm,
  python,
  ownNames,
  dependencies,
}: Surroundings): (it: Dependency) => boolean {
  const isCalledPrivate = nameMatcher(rules, "private");
  const isCalledPublic = nameMatcher(rules, "public");
  const isGoPrivate = picomatch(goPrivate(env).flatMap((prefix) => [prefix, `${prefix}/**`]));
  const isPublicOnNpm = npm && npmTest(npm, ownNames, dependencies);
  return (dependency) => {
    const { ecosystem, name, path, origin, registry, lockfile } = dependency;
    if (origin !== "registry" || isCalledPrivate(name)) return false;
    if (isCalledPublic(name)) return true;
    if (ecosystem === "go") return !isGoPrivate(name);
    if (ecosystem === "npm" && isPublicOnNpm) return isPublicOnNpm(dependency);
    if (ecosystem === "python" && !lockfile && python?.hasPrivateIndex(path)) return false;
    return registry === undefined || isPublicRegistry(registry);
  };
}

function npmTest(
  npm: NpmSettings,
  ownNames: string[],
  dependencies: Dependency[],
): (it: Dependency) => boolean {
  const ownScopes = new Set(ownNames.map(scopeOf).filter(Boolean));
  // Where a lockfile fetches from the public registry itself, its other sources are no mirrors.
  const unmirrored = new Set(
    dependencies.flatMap((it) => (it.registry && isPublicNpm(it.registry) && it.lockfile) || []),
  );
  return ({ name, path, registry, lockfile = "" }) => {
    const scoped = npm.scopes.get(scopeOf(name));
    if (scoped !== undefined && !isPublicNpm(scoped)) return false;
    const main = npm.registryOf(path);
    if (isPublicNpm(registry ?? main)) return true;
    // A main registry that is open to all is taken for a mirror, but for this repository's own scopes.
    if (npm.hasLogin(main) || ownScopes.has(scopeOf(name))) return false;
    return registry === undefined || (isUnder(registry, main) && !unmirrored.has(lockfile));
  };
}

/** Matches the names in a field such as `Private: @acme/*, acme-*`, where `*` also passes a slash. */
function nameMatcher(rules: Rule[], field: string): (name: string) => boolean {
  const globs = rules
    .flatMap(({ otherFields }) => Object.entries(otherFields))
    .flatMap(([name, value]) => (name.toLowerCase() === field ? value.split(/[\s,`]+/) : []))
    .filter(Boolean);
  const matches = picomatch(globs, { bash: true, nocase: true, dot: true });
  return (name) => matches(name);
}

/** The module prefixes that the environment, or `go env -w`, keeps from public servers. */
function goPrivate(env: NodeJS.ProcessEnv): string[] {
  const home = env.HOME ?? homedir();
  const folders = [
    env.XDG_CONFIG_HOME ?? join(home, ".config"),
    join(home, "Library/Application Support"),
    env.APPDATA ?? home,
  ];
  const files = env.GOENV ? [env.GOENV] : folders.map((folder) => join(folder, "go", "env"));
  const saved = files.filter((file) => existsSync(file)).map((file) => readFileSync(file, "utf8"));
  return ["GOPRIVATE", "GONOPROXY", "GONOSUMDB"]
    .flatMap((name) => [
      env[name],
      ...saved.map((text) => new RegExp(`^${name}=(.*)`, "m").exec(text)?.[1]),
    ])
    .flatMap((list) => list?.split(",") ?? [])
    .map((prefix) => prefix.trim().replace(/\/$/, ""))
    .filter(Boolean);
}
