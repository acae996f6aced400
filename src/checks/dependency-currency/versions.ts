import pep440 from "@renovatebot/pep440";
import semver from "semver";
import type { Dependency, Ecosystem } from "./model.js";

/** Orders two versions by their ecosystem's rules. NaN when either is none. */
export function compareVersions(ecosystem: Ecosystem, a: string, b: string): number {
  if (ecosystem === "python")
    return pep440.valid(a) && pep440.valid(b) ? pep440.compare(a, b) : NaN;
  const [first, second] = [a, b].map((it) => semver.parse(it, true) ?? semver.coerce(it));
  return first && second ? first.compare(second) : NaN;
}

export function newest(ecosystem: Ecosystem, versions: readonly string[]): string | undefined {
  return versions.toSorted((a, b) => compareVersions(ecosystem, a, b) || 0).at(-1);
}

/** Undefined for a version that starts with a year, whose first number promises nothing. */
export function majorOf(version: string): number | undefined {
  const major = Number(/^v?(?:\d+!)?(\d+)/.exec(version)?.[1]);
  return major < 1900 ? major : undefined;
}

/** Whether an npm or Python range is known to rule a version out. */
export function rulesOut({ ecosystem, range = "" }: Dependency, version: string): boolean {
  if (ecosystem === "python") {
    const isPlain = range !== "" && pep440.validRange(range) && pep440.valid(version) !== null;
    return isPlain && !pep440.satisfies(version, range, { prereleases: true });
  }
  const isPlain = ecosystem === "npm" && !!semver.validRange(range) && !!semver.valid(version);
  return isPlain && !semver.satisfies(version, range, { includePrerelease: true });
}

export function cargoAdmits(range: string, version: string): boolean {
  return semver.satisfies(version, cargoRange(range), { includePrerelease: true });
}

/** In Cargo a bare version is a caret range, and a comma means "and". */
function cargoRange(range: string): string {
  return range
    .split(",")
    .map((part) => part.trim().replace(/^\d[^*]*$/, "^$&"))
    .join(" ");
}

/** The highest major version, up to that of `latest`, that an unpinned dependency's range admits. */
export function highestMajor(
  { ecosystem, range = "" }: Dependency,
  { latest, versions }: { latest: string; versions: string[] },
): number | undefined {
  if (ecosystem === "python" && pep440.validRange(range)) {
    const admitted = pep440.filter(
      versions.filter((it) => pep440.valid(it)),
      range,
    );
    return majorOf(newest(ecosystem, admitted) ?? "");
  }
  const wanted = ecosystem === "cargo" ? cargoRange(range) : range.replace(/^npm:.+@/, "");
  if (!semver.validRange(wanted)) return undefined;
  for (let major = majorOf(latest) ?? -1; major >= 0; major--) {
    if (semver.intersects(wanted, `${major}.x`, { includePrerelease: true })) return major;
  }
  return undefined;
}
