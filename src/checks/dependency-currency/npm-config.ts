import { existsSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import Config from "@npmcli/config";
import npm from "@npmcli/config/lib/definitions/index.js";
import { parseSyml } from "@yarnpkg/parsers";
import registryFetch from "npm-registry-fetch";
import { readableText } from "../../domain/text.js";
import type { Repo } from "../../repo/repo.js";
import { foldersAbove } from "../../domain/paths.js";
import { tableAt, textOf } from "./loose.js";
import { loginTest, npmLogins, yarnLogins } from "./logins.js";
import { isPublicRegistry } from "./public-registries.js";

export interface NpmSettings {
  /** The user's credentials, proxy and certificates. npm's library sends a credential only to the host that it is for. */
  options: Record<string, unknown>;
  /** Where the packages of a manifest or lockfile come from when their scope has no registry of its own. */
  registryOf: (path: string) => string;
  /** By scope, such as `@acme`. */
  scopes: Map<string, string>;
  /** Whether the user's settings, or the repository's, sign in to a registry's host. */
  hasLogin: (registry: string) => boolean;
}

const CONNECTION =
  /^(?:\/\/|@.*:registry$|(?:registry|ca|cafile|cert|key|(?:https-|no)?proxy|strict-ssl|local-address)$)/;

/**
 * The user's npm configuration. A repository's own files, in `folders`, may only name registries.
 * npm would also fill in their `${VARIABLES}`, by which they could send any secret to any host.
 */
export async function readNpmSettings(
  repo: Repo,
  folders: string[],
  env: NodeJS.ProcessEnv,
): Promise<NpmSettings> {
  const config = new Config({
    ...npm,
    // Other settings change process.env as they are flattened.
    flatten: (settings, flat) =>
      npm.flatten(
        Object.fromEntries(Object.entries(settings).filter(([key]) => CONNECTION.test(key))),
        flat,
      ),
    npmPath: dirname(process.execPath),
    argv: ["node", "npm", "--global"],
    env: { ...env },
  });
  await config.load();
  const readAtHome = (name: string): string => {
    const file = join(config.home ?? "", name);
    return existsSync(file) ? readableText(readFileSync(file)) : "";
  };
  const yarnAtHome = readYarn(readAtHome);
  const isSet = ([key]: Setting): boolean => (config.find(key) ?? "default") !== "default";
  const options: Record<string, unknown> = {
    ...config.flat,
    ...Object.fromEntries(yarnAtHome.registries.filter((setting) => !isSet(setting))),
  };
  const registries = new Map<string, string>();
  const logins = [...npmLogins(Object.keys(options).join("\n")), ...yarnAtHome.logins];
  // A scope is private everywhere if it is anywhere. The root comes last, and so wins.
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    const read = (name: string): string => repo.text(posix.join(folder, name)) ?? "";
    const [npmrc, yarn] = [read(".npmrc"), readYarn(read)];
    logins.push(...npmLogins(npmrc), ...yarn.logins);
    for (const [key, url] of [...yarn.registries, ...registryLines(npmrc)]) {
      // The environment outranks a project, as it does for npm.
      if (config.find(key) === "env") continue;
      if (key === "registry") registries.set(folder, url);
      else options[key] = url;
    }
  }
  const scopes = Object.entries(options).flatMap(([key, url]): Setting[] =>
    /^@.+:registry$/.test(key) ? [[key.replace(/:registry$/, ""), String(url)]] : [],
  );
  const registryOf = (path: string): string =>
    foldersAbove(path).flatMap((folder) => registries.get(folder) ?? [])[0] ??
    String(options.registry);
  return { options, registryOf, scopes: new Map(scopes), hasLogin: loginTest(logins) };
}

type Setting = [key: string, url: string];

/** The registry lines of an .npmrc or a Yarn 1 .yarnrc. */
function registryLines(text: string): Setting[] {
  const line = /^[ \t]*"?((?:@[^\s:"]+:)?registry)"?[ \t=]+["']?([^\s"']+)/gm;
  return [...text.matchAll(line)].map(([, key = "", url = ""]) => [key, url]);
}

/** The registries that Yarn's files name, under npm's keys, and those that they sign in to. */
function readYarn(read: (name: string) => string): { registries: Setting[]; logins: string[] } {
  const settings = parseSyml(read(".yarnrc.yml"));
  const server = (key: string, entry: unknown): Setting[] => {
    const url = textOf(tableAt(entry).npmRegistryServer);
    return url ? [[key, url]] : [];
  };
  const registries = [
    ...registryLines(read(".yarnrc")),
    ...server("registry", settings),
    ...Object.entries(tableAt(settings, "npmScopes")).flatMap(([scope, entry]) =>
      server(`@${scope}:registry`, entry),
    ),
  ];
  return { registries, logins: yarnLogins(settings) };
}

export function scopeOf(name: string): string {
  return /^@[^/]+/.exec(name)?.[0] ?? "";
}

const DEFAULT_REGISTRY = registryFetch.pickRegistry("npm");

export function isPublicNpm(url: string): boolean {
  return isUnder(url, DEFAULT_REGISTRY) || isPublicRegistry(url);
}

/** Whether a URL is a registry's own. One host often serves a mirror and a private registry at two paths. */
export function isUnder(url: string, registry: string): boolean {
  const [inner, outer] = [URL.parse(url), URL.parse(registry)];
  if (!inner || !outer) return url === registry;
  return (
    inner.host === outer.host &&
    `${inner.pathname}/`.startsWith(outer.pathname.replace(/\/?$/, "/"))
  );
}
