import { isObject } from "../../domain/json.js";
import { tableAt, tablesOf, textOf } from "./loose.js";
import type { Dependency, Ecosystem } from "./model.js";
import type { Service } from "./service.js";
import { majorOf, newest } from "./versions.js";

export interface Releases {
  latest: string;
  versions: string[];
  /** The path of the latest version, where a Go module has moved on to another. */
  module?: string;
  /** The search stopped at its bound, so there may be later ones. */
  isLowerBound?: boolean;
}

export type Lookup = Releases | "not-found" | "failed";

/** Asks for the short form of a package's document, without its readmes. */
export const NPM_HEADERS = {
  accept: "application/vnd.npm.install-v1+json, application/json;q=0.8",
};

export async function npmReleases(registry: Service, name: string): Promise<Lookup> {
  const answer = await registry.ask(
    `/${encodeURIComponent(name).replace(/^%40/, "@").replace("%2F", "%2f")}`,
  );
  if (!isObject(answer)) return answer;
  const latest = textOf(tableAt(answer, "dist-tags").latest);
  return latest ? { latest, versions: [] } : "not-found";
}

const SYSTEMS: Record<Ecosystem, string> = { npm: "npm", python: "pypi", go: "go", cargo: "cargo" };

export async function depsDevReleases(
  service: Service,
  ecosystem: Ecosystem,
  name: string,
): Promise<Lookup> {
  const answer = await service.ask(
    `/v3/systems/${SYSTEMS[ecosystem]}/packages/${encodeURIComponent(name)}`,
  );
  if (!isObject(answer)) return answer;
  const entries = tablesOf(answer.versions);
  const versionsOf = (listed: typeof entries): string[] =>
    listed.flatMap((entry) => textOf(tableAt(entry.versionKey).version) ?? []);
  const versions = versionsOf(entries);
  const [preferred] = versionsOf(entries.filter(({ isDefault }) => isDefault));
  const latest = preferred ?? newest(ecosystem, versions.filter(isStable)) ?? versions.at(-1);
  return latest ? { latest, versions } : "not-found";
}

function isStable(version: string): boolean {
  return /^v?[\d.]+(?:\+|$)/.test(version);
}

const GO_MAJORS_PAST_THRESHOLD = 10;

/** Each major version of a Go module has a path of its own, so the later paths are tried until two in a row are missing. */
export async function goReleases(
  service: Service,
  { name }: Dependency,
  threshold: number,
): Promise<Lookup> {
  let found = await depsDevReleases(service, "go", name);
  if (typeof found === "string") return found;
  const [suffix, stem] = name.startsWith("gopkg.in/")
    ? [".v", name.replace(/\.v\d+$/, "")]
    : ["/v", name.replace(/\/v\d+$/, "")];
  // Releases from before modules stay on the first path, as `+incompatible`, and may pass its default.
  const start = found.versions.reduce((most, it) => Math.max(most, majorOf(it) ?? 1), 1);
  for (let major = start + 1, last = start; major <= last + 2; major++) {
    if (major > start + threshold + GO_MAJORS_PAST_THRESHOLD)
      return { ...found, isLowerBound: true };
    const module = `${stem}${suffix}${major}`;
    const next = await depsDevReleases(service, "go", module);
    if (next === "failed") return next;
    if (next === "not-found" || majorOf(next.latest) !== major || !isStable(next.latest)) continue;
    [found, last] = [{ ...next, module }, major];
  }
  return found;
}
