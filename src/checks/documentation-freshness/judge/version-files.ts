import { folderOf, joined } from "../../../domain/paths.js";
import type { Evidence } from "../claim-kind.js";
import { compareVersions, isManifest, manifestOf } from "../manifests.js";
import { projectOf } from "./project.js";
import { PythonModules } from "./python-modules.js";

/** A file that states a package's version. */
export interface VersionFile {
  path: string;
  /** The package's manifest, which is the same file unless that leaves the version to the code. */
  manifest: string;
  name?: string;
  version: string;
}

const IN_CODE =
  /^\s*(?:__version__|VERSION|RELEASE|STRING|version)(?:: \w+)? = ["'](\d+\.\d[^"']*)|^v?(\d+\.\d\S*)\s*$(?![^])/m;
const MODULES = ["__init__", "_version", "version", "__version__", "__about__"];

export function versionIn(path: string, text: string): string | undefined {
  return isManifest(path) ? manifestOf(path, text).version : IN_CODE.exec(text)?.slice(1).join("");
}

/** One for each package that has a version. Gradle's for a whole build come last. */
export function versionFiles(evidence: Evidence): VersionFile[] {
  const { tree, cache } = evidence;
  const files = [...projectOf(evidence).manifests].flatMap(([manifest, stated]) => {
    const { version } = stated;
    if (version) return { path: manifest, manifest, name: stated.name, version };
    if (!/(\.gemspec|pyproject\.toml|setup\.(py|cfg))$/.test(manifest)) return [];
    // A script may keep the name in a variable.
    const name = stated.name ?? [...new PythonModules(tree).packages().keys()][0] ?? "";
    const module = name.toLowerCase().replaceAll("-", "_");
    const places = [
      ...[module, `src/${module}`].flatMap((top) => MODULES.map((one) => `${top}/${one}.py`)),
      ...[module, name.replaceAll("-", "/")].map((top) => `lib/${top}/version.rb`),
      "VERSION",
    ].map((place) => joined(folderOf(manifest), place));
    return places
      .filter((path) => tree.has(path) && !tree.folders.has(path))
      .flatMap((path) => {
        const version = cache.get("version", path, (text) => versionIn(path, text));
        return version ? { path, manifest, name, version } : [];
      })
      .slice(0, 1);
  });
  const isForAll = ({ path }: VersionFile): number => Number(/^[^/]*gradle[^/]*$/.test(path));
  return files.sort((a, b) => isForAll(a) - isForAll(b));
}

/** A release comes after its previews. */
export function isPast(version: string, stated: string): boolean {
  const order = compareVersions(version, stated);
  const [own = "", other = ""] = [version, stated].map((one) => one.replace(/^[\d.]+/, ""));
  return (
    order > 0 ||
    (order === 0 &&
      other !== "" &&
      (own === "" || own.localeCompare(other, "en", { numeric: true }) > 0))
  );
}

/** Whether an installer that is asked for `name` may take `version`. */
export function isWithin(version: string, name: string, fixedSteps = 3): boolean {
  const fixed = (one: string): string => stepsOf(one).slice(0, fixedSteps).join(".");
  return compareVersions(version, name) >= 0 && fixed(version) === fixed(name);
}

function stepsOf(version: string): [major: number, minor: number, patch: number] {
  const [major = 0, minor = 0, patch = 0] = version.split(".").map((step) => parseInt(step) || 0);
  return [major, minor, patch];
}

/** Whether a reader who asks for `name` misses a release. `fixedSteps` makes it a range. */
export function isLeftBehind(name: string, version: string, fixedSteps?: number): boolean {
  if (!isPast(version, name)) return false;
  const [major, minor] = stepsOf(name);
  const [ownMajor, ownMinor, ownPatch] = stepsOf(version);
  // While the next version is in the making, the last release is the one to state.
  const isInMaking =
    /snapshot|dev/i.test(version) || (/[a-z]/i.test(version) && !/[a-z]/i.test(name));
  // Work on a patch follows the release of the one before it.
  if (isInMaking && ownPatch > 0 && !/[a-z]/i.test(name))
    return isLeftBehind(name, `${ownMajor}.${ownMinor}.${ownPatch - 1}`, fixedSteps);
  if (fixedSteps === 1) return ownMajor > major + Number(isInMaking && ownMinor === 0);
  if (fixedSteps === 2 && !isInMaking) return ownMajor > major || ownMinor > minor;
  if (isInMaking && !/snapshot|dev/i.test(name))
    return ownMajor === major ? ownMinor > minor + 1 : ownMajor > major + Number(ownMinor === 0);
  return /^\d+\.\d+$/.test(name) ? ownMajor > major || ownMinor > minor : true;
}
