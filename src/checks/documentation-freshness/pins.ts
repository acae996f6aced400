import { nameOf } from "../../domain/paths.js";
import { COMPOSE_FILE } from "./definitions.js";

/** For each sort of file that pins versions: its name, and an entry. Where the entry has no `name`, the file's has. */
const SORTS: readonly (readonly [file: RegExp, entry: RegExp])[] = [
  [/^\.(?:(nvm)rc|(\w+)-version)$/, /^(?:v|ruby-)?(?<version>\d[\d.]*)\s*$/gm],
  [/^runtime\.txt$/, /^(?<name>python)-(?<version>\d[\d.]*)/gm],
  [/^(rust)-toolchain(?:\.toml)?$/, /^(?:channel *= *")?(?<version>\d\.[\d.]+)/gm],
  [/^\.tool-versions$/, /^(?<name>\w+) +(?<version>\d[\d.]*)/gm],
  [/^\.?mise\.toml$/, /^(?<name>[a-z]+) *= *["'](?<version>\d[\d.]*)["']/gm],
  [/^package\.json$/, /"packageManager": *"(?<name>\w+)@(?<version>\d[\d.]*)/g],
  [/^(global)\.json$/, /"sdk": *\{[^{}]*"version": *"(?<version>\d[\d.]*)/g],
  [COMPOSE_FILE, /^ +image: *["']?(?:[\w.-]+\/)*(?<name>[a-z]+):v?(?<version>\d[\d.]*)/gm],
];

/** What documents call the things that these files name otherwise. */
const KNOWN_AS = new Map([
  ["nvm", "node"],
  ["global", ".net sdk"],
  ["nodejs", "node"],
  ["golang", "go"],
  ["postgresql", "postgres"],
  ["mongodb", "mongo"],
]);

export interface Pin {
  name: string;
  version: string;
}

export function pinnedName(name: string): string {
  return KNOWN_AS.get(name) ?? name;
}

export function mayPin(path: string): boolean {
  const name = nameOf(path);
  return SORTS.some(([file]) => file.test(name));
}

/** The exact versions of languages, tools and services that a file has contributors run. */
export function pinsIn(path: string, text: string): Pin[] {
  return SORTS.flatMap(([file, entry]) => {
    const own = file.exec(nameOf(path))?.slice(1).join("");
    if (own === undefined) return [];
    return [...text.matchAll(entry)].map(({ groups: { name = own, version = "" } = {} }) => ({
      name: pinnedName(name),
      version,
    }));
  });
}
