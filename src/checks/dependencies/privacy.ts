import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import picomatch from "picomatch";
import type { Rule } from "../../domain/rule.js";
import type { Dependency } from "./model.js";
import { isPublicNpm, type NpmSettings, sameHost, scopeOf } from "./npm-config.js";
import { isPublicRegistry } from "./public-registries.js";

interface Surroundings {
  /** Each may have a Private and a Public field. */
  rules: Rule[];
  env: NodeJS.ProcessEnv;
  npm: NpmSettings | undefined;
  /** The names of the repository's own packages. */
  ownNames: string[];
}

/** Makes the test of whether a package's name may be sent to a public service. */
export function publicTest({
  rules,
  env,
  npm,
  ownNames,
}: Surroundings): (it: Dependency) => boolean {
  const isCalledPrivate = nameMatcher(rules, "private");
  const isCalledPublic = nameMatcher(rules, "public");
  const isGoPrivate = picomatch(goPrivate(env).flatMap((prefix) => [prefix, `${prefix}/**`]));
  const ownScopes = new Set(ownNames.map(scopeOf).filter(Boolean));
  return ({ ecosystem, name, origin, registry }) => {
    if (origin !== "registry" || isCalledPrivate(name)) return false;
    if (isCalledPublic(name)) return true;
    if (ecosystem === "go") return !isGoPrivate(name);
    if (ecosystem !== "npm" || !npm) return registry === undefined || isPublicRegistry(registry);
    const scoped = npm.scopes.get(scopeOf(name));
    if (scoped !== undefined && !isPublicNpm(scoped)) return false;
    const source = registry ?? npm.registry;
    if (isPublicNpm(source)) return true;
    // A main registry is taken for a mirror, but for the scopes that this repository publishes under.
    return (
      (source === npm.registry || sameHost(source, npm.registry)) && !ownScopes.has(scopeOf(name))
    );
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
