import { joined } from "../../domain/paths.js";
import { entriesOf, stringsIn } from "./data.js";
import type { NpmPackage } from "./npm-packages.js";

const BUILD_FOLDER = /^(?:dist|build|lib|out|esm|cjs)\/(?:(?:esm?|cjs|commonjs|types)\/)?/;
const BUILT_EXTENSION = /(?:\.(?:esm|cjs|umd))?(?:\.d)?\.[cm]?[jt]s$/;

/**
 * Where the source of a package's entry may be, best first, from the package's folder.
 * `subpath` is `.`, `./x` or `#x`. A manifest mostly names built files, which a fresh clone lacks.
 */
export function entryCandidates({ manifest }: NpmPackage, subpath: string): string[] {
  const isRoot = subpath === ".";
  const mapped = mappedTargets(
    subpath.startsWith("#") ? manifest.imports : manifest.exports,
    subpath,
  );
  const main = isRoot
    ? stringsIn([manifest.source, manifest.module, manifest.main, manifest.types])
    : [];
  const named = [...mapped, ...main, ...(isRoot ? [] : [subpath])].map((target) => joined(target));
  const isTypes = (target: string): number => Number(/\.d\.[cm]?ts$/.test(target));
  return [
    ...named.sort((a, b) => isTypes(a) - isTypes(b)).flatMap(sourcesOf),
    ...(isRoot ? ["src/index", "index"] : [joined("src", subpath)]),
  ];
}

/** The files from which a built one may have been made, and then that one. */
export function sourcesOf(target: string): string[] {
  if (!BUILD_FOLDER.test(target)) return [target];
  const stem = target.replace(BUILD_FOLDER, "").replace(BUILT_EXTENSION, "");
  return [`src/${stem}`, `source/${stem}`, target, stem];
}

/** The targets of a subpath in `exports` or `imports`, under any condition. */
export function mappedTargets(map: unknown, subpath: string): string[] {
  const entries = entriesOf(map).filter(([key]) => /^[.#]/.test(key));
  if (entries.length === 0) return subpath === "." ? stringsIn(map) : [];
  const exact = entries.find(([key]) => key === subpath);
  if (exact) return stringsIn(exact[1]);
  for (const [key, targets] of entries.sort(([a], [b]) => b.indexOf("*") - a.indexOf("*"))) {
    const [before = "", after] = key.split("*");
    if (after === undefined || !subpath.startsWith(before) || !subpath.endsWith(after)) continue;
    const middle = subpath.slice(before.length, subpath.length - after.length);
    return stringsIn(targets).map((target) => target.split("*").join(middle));
  }
  return [];
}
