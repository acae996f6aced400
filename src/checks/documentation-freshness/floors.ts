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
  [/^setup\.cfg$/, /^install_requires *=(?:.|\n[ \t])*/m, /([\w.-]+) ?[>~]= ?([\d.]+)/g],
  [
    /\.gemspec$/,
    /[^]*/,
    /add_(?:runtime_)?dependency[ (]+["']([\w.-]+)["'], *\[?["']([>~][^"']+)/g,
  ],
];

/** The oldest version that a manifest allows of its language, and of each package that its users bring. The names are in lower case. */
export function floorsOf(path: string, text: string): Record<string, string> {
  const file = nameOf(path);
  const json: Record<string, unknown> = (file.endsWith(".json") && parsePackageJson(text)) || {};
  const ranges = [
    ...Object.entries(json.peerDependencies ?? {}),
    ...LISTS.filter(([name]) => name.test(file)).flatMap(([, part, entry]) =>
      [...(part.exec(text)?.[0] ?? "").matchAll(entry)].map(
        ([, name = "", range]) => [name, range] as const,
      ),
    ),
  ];
  const floors = ranges.flatMap(([name, range]) => {
    const least = lowestIn(range);
    return least ? [[name.toLowerCase(), least] as const] : [];
  });
  // A package may be listed once for each platform, and the lowest comes last.
  floors.sort(([, a], [, b]) => compareVersions(b, a));
  const { runtime } = manifestOf(path, text);
  return { ...Object.fromEntries(floors), ...(runtime && { [runtime.name]: runtime.least }) };
}
