import { dirname, posix } from "node:path";
import Config from "@npmcli/config";
import npm from "@npmcli/config/lib/definitions/index.js";
import { parseSyml } from "@yarnpkg/parsers";
import registryFetch from "npm-registry-fetch";
import type { Repo } from "../../repo/repo.js";
import { tableAt, textOf } from "./loose.js";
import { isPublicRegistry } from "./public-registries.js";

export interface NpmSettings {
  /** The user's credentials, proxy and certificates. npm's library sends a credential only to the host that it is for. */
  options: Record<string, unknown>;
  /** Where a package comes from when its scope has no registry of its own. */
  registry: string;
  /** By scope, such as `@acme`. */
  scopes: Map<string, string>;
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
  const options: Record<string, unknown> = { ...config.flat };
  // The root comes last, and so wins. The environment outranks a project, as it does for npm.
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    for (const [key, url] of registriesNamedIn(repo, folder)) {
      if (config.find(key) !== "env" && (key !== "registry" || folder === "")) options[key] = url;
    }
  }
  const scopes = Object.entries(options).flatMap(([key, url]): [string, string][] =>
    /^@.+:registry$/.test(key) ? [[key.replace(/:registry$/, ""), String(url)]] : [],
  );
  return { options, registry: String(options.registry), scopes: new Map(scopes) };
}

function registriesNamedIn(repo: Repo, folder: string): [key: string, url: string][] {
  const read = (name: string): string => repo.text(posix.join(folder, name)) ?? "";
  const setting = /^[ \t]*"?((?:@[^\s:"]+:)?registry)"?[ \t=]+["']?([^\s"']+)/gm;
  const settings = [...`${read(".yarnrc")}\n${read(".npmrc")}`.matchAll(setting)];
  const yarnScopes = Object.entries(tableAt(parseSyml(read(".yarnrc.yml")), "npmScopes"));
  return [
    ...yarnScopes.flatMap(([scope, entry]): [string, string][] => {
      const url = textOf(tableAt(entry).npmRegistryServer);
      return url ? [[`@${scope}:registry`, url]] : [];
    }),
    ...settings.map(([, key = "", url = ""]): [string, string] => [key, url]),
  ];
}

export function scopeOf(name: string): string {
  return /^@[^/]+/.exec(name)?.[0] ?? "";
}

const DEFAULT_REGISTRY = registryFetch.pickRegistry("npm");

export function isPublicNpm(url: string): boolean {
  return sameHost(url, DEFAULT_REGISTRY) || isPublicRegistry(url);
}

export function sameHost(a: string, b: string): boolean {
  const host = URL.parse(a)?.host;
  return host !== undefined && host === URL.parse(b)?.host;
}
