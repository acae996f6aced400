import { type ParsedReflections, parseReflections, type Reflection } from "./reflection-entries.js";

export type { Reflection };

/** As much of a repository as reflections need. */
export interface ReflectionSource {
  files: () => Promise<readonly string[]>;
  text: (path: string) => string | undefined;
}

export interface Reflections extends ParsedReflections {
  /** The logs and fragments that were read. */
  paths: string[];
}

// The log is generated from the fragments, so it comes last and adds only what they lack.
const PLACES = [
  /^(?:\.claude\/)?reflections\/archive\/.+\.md$/i,
  /^(?:\.claude\/)?reflections\/active\/.+\.md$/i,
  /^(?:\.claude\/)?REFLECTION_LOG\.md$/i,
];

/** Every reflection once, oldest first. */
export async function loadReflections(source: ReflectionSource): Promise<Reflections> {
  const files = await source.files();
  const all: Reflections = { entries: [], problems: [], paths: [] };
  const known = new Map<string, Reflection>();
  for (const place of PLACES) {
    const paths = files.filter((path) => place.test(path) && !/\/readme\.md$/i.test(path));
    const parsed = paths.map((path) => parseReflections(source.text(path) ?? "", path));
    for (const entry of parsed.flatMap(({ entries }) => entries)) {
      const keys = identities(entry);
      const twin = keys
        .map((key) => known.get(key))
        .find((other) => other && !place.test(other.path));
      if (twin) {
        twin.promoted ||= entry.promoted;
        continue;
      }
      all.entries.push(entry);
      for (const key of keys) known.set(key, known.get(key) ?? entry);
    }
    all.problems = all.problems.concat(parsed.flatMap(({ problems }) => problems));
    all.paths = all.paths.concat(paths);
  }
  all.entries.sort((a, b) => a.date.localeCompare(b.date));
  return all;
}

/** Whether an entry has been moved to the archive. */
export function isArchived({ path }: Reflection): boolean {
  return /(?:^|\/)reflections\/archive\//i.test(path);
}

// Either is enough, since one copy may have been edited after the log was generated.
function identities({ date, title, surprise, text }: Reflection): string[] {
  return [title, surprise, text].filter(Boolean).map((part) => `${date} ${part}`);
}
