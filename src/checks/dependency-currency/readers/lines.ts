/** The first line of each key, where `keyOf` gives the key that a line introduces. */
export function lineIndex(
  text: string,
  keyOf: (line: string, next: string) => string | undefined,
): Map<string, number> {
  const index = new Map<string, number>();
  text.split("\n").forEach((line, at, lines) => {
    const key = keyOf(line.trimEnd(), lines[at + 1] ?? "");
    if (key !== undefined && !index.has(key)) index.set(key, at + 1);
  });
  return index;
}

/** The line of each key that opens an object in formatted JSON. */
export function jsonObjectLines(text: string): Map<string, number> {
  return lineIndex(text, (line) => /^\s*"([^"]+)": ?\{/.exec(line)?.[1]);
}

/** The line of each `[[package]]` of a TOML lockfile, by `name version`. */
export function tomlPackageLines(text: string): Map<string, number> {
  return lineIndex(text, (line, next) => {
    const name = /^name = "(.+)"/.exec(line)?.[1];
    return name && `${name} ${/^version = "(.+)"/.exec(next)?.[1]}`;
  });
}

/** Finds the line of a dotted TOML key, or of a string at or after it. The parser keeps no positions. */
export function tomlLocator(text: string): (keys: string[], item?: string) => number | undefined {
  const lines = text.split("\n");
  const index = new Map<string, number>();
  let table: string[] = [];
  lines.forEach((line, at) => {
    const header = /^\s*\[{1,2}([^[\]]+)\]/.exec(line)?.[1];
    const key = /^([^=#[{]+)=/.exec(line)?.[1];
    if (header) table = keySteps(header);
    const steps = header ? table : key ? [...table, ...keySteps(key)] : [];
    steps.slice(0, DEEPEST_KEY).forEach((_, end) => {
      const name = steps.slice(0, end + 1).join(".");
      if (!index.has(name)) index.set(name, at + 1);
    });
  });
  const lineOf = (keys: string[]): number | undefined =>
    index.get(keys.join(".")) ?? (keys.length > 1 ? lineOf(keys.slice(0, -1)) : undefined);
  return (keys, item) => {
    const start = lineOf(keys);
    if (item === undefined || start === undefined) return start;
    // Up to its first quote, which the file may have escaped.
    const [head = ""] = item.split(/["']/);
    const forms = ['"', "'"].map((quote) => quote + head + (head === item ? quote : ""));
    for (let at = start - 1; at < lines.length; at++) {
      const line = lines[at]?.trimStart() ?? "";
      if (!line.startsWith("#") && forms.some((form) => line.includes(form))) return at + 1;
    }
    return start;
  };
}

const DEEPEST_KEY = 8;

function keySteps(key: string): string[] {
  return (key.match(/"[^"]*"|'[^']*'|[\w-]+/g) ?? []).map((step) =>
    step.replace(/^["']|["']$/g, ""),
  );
}
