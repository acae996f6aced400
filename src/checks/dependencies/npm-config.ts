import { existsSync, readFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import Config from "@npmcli/config";
import npm from "@npmcli/config/lib/definitions/index.js";
import { parseSyml } from "@yarnpkg/parsers";
import registryFetch from "npm-registry-fetch";
import { readableText } from "../../domain/text.js";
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
  const readAtHome = (name: string): string => {
    const file = join(config.home ?? "", name);
    return existsSync(file) ? readableText(readFileSync(file)) : "";
  };
  const options: Record<string, unknown> = {
    ...Object.fromEntries(yarnScopes(readAtHome)),
    ...config.flat,
  };
  // The root comes last, and so wins. The environment outranks a project, as it does for npm.
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    const read = (name: string): string => repo.text(posix.join(folder, name)) ?? "";
    for (const [key, url] of [...yarnScopes(read), ...registryLines(read(".npmrc"))]) {
      if (config.find(key) !== "env" && (key !== "registry" || folder === "")) options[key] = url;
    }
  }
  const scopes = Object.entries(options).flatMap(([key, url]): Setting[] =>
    /^@.+:registry$/.test(key) ? [[key.replace(/:registry$/, ""), String(url)]] : [],
  );
  return { options, registry: String(options.registry), scopes: new Map(scopes) };
}

type Setting = [key: string, url: string];

/** The registry lines of an .npmrc or a Yarn 1 .yarnrc. */
function registryLines(text: string): Setting[] {
  const line = /^[ \t]*"?((?:@[^\s:"]+:)?registry)"?[ \t=]+["']?([^\s"']+)/gm;
  return [...text.matchAll(line)].map(([, key = "", url = ""]) => [key, url]);
}

/** The scopes to which Yarn's files give a registry of their own. */
function yarnScopes(read: (name: string) => string): Setting[] {
  const scopes = Object.entries(tableAt(parseSyml(read(".yarnrc.yml")), "npmScopes"));
  return [
    ...registryLines(read(".yarnrc")).filter(([key]) => key !== "registry"),
    ...scopes.flatMap(([scope, entry]): Setting[] => {
      const url = textOf(tableAt(entry).npmRegistryServer);
      return url ? [[`@${scope}:registry`, url]] : [];
    }),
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
