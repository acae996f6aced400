import { nameOf } from "../../domain/paths.js";
import { parsePackageJson } from "../../repo/package-json.js";
import { compareVersions, lowestIn, manifestOf } from "./manifests.js";

/** For each sort of manifest: the part that lists what its users must have, and a name with its range there. */
const LISTS: readonly (readonly [file: RegExp, part: RegExp, entry: RegExp])[] = [
  [
    /^(pyproject\.toml|setup\.py)$/,
    /(?:^dependencies|\binstall_requires) *= *\[[^]*?\],?\s*$/m,
    /["']([\w.-]+)(?:\[.*?\])? ?\(?(?:<[\d.]+, ?)?[>~]= ?([\d.]+)/g,
  ],
  [/^pyproject\.toml$/, /^requires *= *\[[^]*?\]\s*$/m, /["']([\w.-]+) ?>= ?([\d.]+)/g],
  [
    /^pyproject\.toml$/,
    /^\[tool\.poetry\.dependencies\](?:\n(?!\[).*)*/m,
    /^([\w.-]+) *= *(?:\{ ?version = )?"([\^~>][^"]*)/gm,
  ],
  // Where the manifest sets no limit, its classifiers list the versions.
  [/^(pyproject\.toml|setup\.(py|cfg))$/, /[^]*/, /Language :: (Python) :: (\d\.\d+)/g],
  [/^setup\.cfg$/, /^install_requires *=(?:.|\n[ \t])*/m, /([\w.-]+) ?[>~]= ?([\d.]+)/g],
  [
    /\.gemspec$/,
    /[^]*/,
    /add_(?:runtime_)?dependency[ (]+["']([\w.-]+)["'], *\[?["']([>~][^"']+)/g,
  ],
];

/** Build files that give the oldest version of their own tool. */
const BUILD_FILES: ReadonlyMap<string, readonly [tool: string, range: RegExp]> = new Map([
  ["CMakeLists.txt", ["cmake", /^cmake_minimum_required ?\(\s*VERSION (\d+\.\d+)/im]],
  ["mix.exs", ["elixir", /\belixir: "([^"]+)/]],
  ["Package.swift", ["swift", /^\/\/ ?swift-tools-version: ?([\d.]+)/]],
]);
const SWIFT_PLATFORM = /\.(\w+OS)\((?:\.v|")([\d._]+)/g;
export const BUILD_FILE_NAMES = [...BUILD_FILES.keys()];
export const DOTNET_PROJECT = /\.[cf]sproj$|(^|\/)Directory\.Build\.props$/;

/** Packages that are released as parts of a framework, which documents name instead. */
const FRAMEWORKS: readonly (readonly [part: RegExp, name: string])[] = [
  [/^(laravel\/framework|illuminate\/\w+)$/, "laravel"],
  [/^symfony\/(framework-bundle|http-kernel)$/, "symfony"],
  [/^(railties|active(record|support|model|job)|action(pack|view))$/, "rails"],
  [/^@angular\/core$/, "angular"],
  [/^tailwindcss$/, "tailwind"],
];

/** The oldest versions that a manifest allows, by the name in lower case. */
export interface Floors {
  /** Of its language, and of each package that its users bring. */
  needed: Record<string, string>;
  /** Of each package that it brings itself. */
  used: Record<string, string>;
}

export function floorsOf(path: string, text: string): Floors {
  const file = nameOf(path);
  if (DOTNET_PROJECT.test(file)) return { needed: lowestOf(dotnetTargets(text)), used: {} };
  const [tool, range] = BUILD_FILES.get(file) ?? [];
  if (tool) {
    const platforms = [...text.matchAll(SWIFT_PLATFORM)].map(
      ([, name = "", version = ""]) => [name, version.replaceAll("_", ".")] as const,
    );
    return { needed: lowestOf([[tool, range?.exec(text)?.[1]], ...platforms]), used: {} };
  }
  const json: Record<string, unknown> = (file.endsWith(".json") && parsePackageJson(text)) || {};
  const entries = (...keys: string[]): [string, unknown][] =>
    keys.flatMap((key) => Object.entries(json[key] ?? {}));
  const needed = lowestOf([
    ...entries("peerDependencies", "engines", "require"),
    ...LISTS.filter(([name]) => name.test(file)).flatMap(([, part, entry]) =>
      [...(part.exec(text)?.[0] ?? "").matchAll(entry)].map(
        ([, name = "", range]) => [name, range] as const,
      ),
    ),
  ]);
  const { runtime } = manifestOf(path, text);
  return {
    needed: { ...needed, ...(runtime && { [runtime.name]: runtime.least }) },
    // A library is tested with one version of many that it works with.
    used: lowestOf(entries("dependencies", ...(json.private ? ["devDependencies"] : []))),
  };
}

function dotnetTargets(text: string): [name: string, version: string][] {
  const lists = [...text.matchAll(/<TargetFrameworks?\b[^<>]*>([^<]+)/g)];
  return lists
    .flatMap(([, list = ""]) => list.match(/[^;\s]+/g) ?? [])
    .map((target) => {
      const old = /^net(\d{2,3})$/.exec(target)?.[1];
      if (old) return [".net framework", old.split("").join(".")];
      // .NET Standard runs on any, and a variable may stand for any.
      return [".net", /^net(?:coreapp)?(\d+\.\d)/.exec(target)?.[1] ?? "1"];
    });
}

function lowestOf(ranges: readonly (readonly [string, unknown])[]): Record<string, string> {
  const floors = ranges.flatMap(([name, range]) => {
    // The digits of an address or a catalog's name are no version.
    const least = !/[:/]/.test(String(range)) && lowestIn(range);
    const known = FRAMEWORKS.find(([part]) => part.test(name))?.[1] ?? name.toLowerCase();
    return least ? [[known, least] as const] : [];
  });
  // A package may be listed once for each platform, and the lowest comes last.
  return Object.fromEntries(floors.sort(([, a], [, b]) => compareVersions(b, a)));
}
