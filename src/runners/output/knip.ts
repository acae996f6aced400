import { stripVTControlCharacters } from "node:util";
import { isObject } from "../../domain/json.js";
import { jsonReport } from "./json-report.js";

interface Issue {
  path: string;
  line?: number;
  message: string;
}

/** By knip's JSON key: its heading in text output, and our words for one such issue. */
const TYPES: Record<string, [heading: string, label: string]> = {
  files: ["Unused files", "Unused file"],
  dependencies: ["Unused dependencies", "Unused dependency"],
  devDependencies: ["Unused devDependencies", "Unused dev dependency"],
  optionalPeerDependencies: [
    "Referenced optional peerDependencies",
    "Optional peer dependency in use",
  ],
  unlisted: ["Unlisted dependencies", "Unlisted dependency"],
  binaries: ["Unlisted binaries", "Unlisted binary"],
  unresolved: ["Unresolved imports", "Unresolved import"],
  exports: ["Unused exports", "Unused export"],
  nsExports: ["Exports in used namespace", "Export used only through its namespace"],
  types: ["Unused exported types", "Unused exported type"],
  nsTypes: ["Exported types in used namespace", "Type used only through its namespace"],
  enumMembers: ["Unused exported enum members", "Unused enum member"],
  classMembers: ["Unused exported class members", "Unused class member"],
  namespaceMembers: ["Unused exported namespace members", "Unused namespace member"],
  duplicates: ["Duplicate exports", "Duplicate export"],
  catalog: ["Unused catalog entries", "Unused catalog entry"],
};

/** Reads the default output of knip 5 and 6, or that of `--reporter json`. */
export function knipFindings(output: string): Issue[] | undefined {
  const report = jsonReport(output);
  return report ? fromJson(report) : fromText(stripVTControlCharacters(output));
}

function fromJson({ files, issues }: Record<string, unknown>): Issue[] | undefined {
  if (!Array.isArray(issues) || !issues.every(isFileEntry)) return undefined;
  // knip 5 lists unused files apart.
  const unused = Array.isArray(files) ? files.map((path) => issue("files", String(path), "")) : [];
  const listed = issues.flatMap(({ file, owners, ...types }) =>
    Object.entries(types).flatMap(([type, value]) =>
      symbolsIn(value).map(({ name, line }) => issue(type, file, name, line)),
    ),
  );
  return [...unused, ...listed];
}

function isFileEntry(entry: unknown): entry is Record<string, unknown> & { file: string } {
  return (
    isObject(entry) &&
    typeof entry.file === "string" &&
    Object.keys(TYPES).some((type) => Array.isArray(entry[type]))
  );
}

function symbolsIn(value: unknown, parent?: string): { name: string; line?: number }[] {
  // knip 5 groups members by their enum or class.
  if (isObject(value))
    return Object.entries(value).flatMap(([owner, members]) => symbolsIn(members, owner));
  return (Array.isArray(value) ? value : []).map((item: unknown) => {
    // A duplicate is a list of the names of one thing.
    const parts = [item].flat().filter(isObject);
    const { line, namespace = parent } = parts[0] ?? {};
    const name = parts.map((part) => String(part.name)).join("|");
    return {
      name: typeof namespace === "string" ? `${namespace}.${name}` : name,
      line: Number(line) || undefined,
    };
  });
}

/** Under each heading and its count, that many rows of columns, which end in a place. */
function fromText(text: string): Issue[] | undefined {
  const issues: Issue[] = [];
  let [type, rowsLeft, isKnip] = ["", 0, false];
  for (const row of text.split(/\r?\n/)) {
    if (rowsLeft-- > 0) {
      const [name = "", ...columns] = row.trim().split(/ {2,}/);
      const place = columns.pop() ?? name;
      const line = /:(\d+):\d+$/.exec(place);
      const owner = type.endsWith("Members") && columns[0] ? `${columns[0]}.` : "";
      if (place)
        issues.push(
          issue(type, place.slice(0, line?.index), owner + name, Number(line?.[1]) || undefined),
        );
      continue;
    }
    const [, heading = "", rows] =
      /^((?:Un|Dup|Exp|Ref)[A-Za-z ]{1,60}) \((\d+)\)$/.exec(row) ?? [];
    const known = Object.keys(TYPES).find((key) => TYPES[key]?.[0] === heading);
    [type, rowsLeft] = [known ?? heading, Number(rows ?? 0)];
    isKnip ||= known !== undefined;
  }
  return isKnip ? issues : undefined;
}

function issue(type: string, path: string, name: string, line?: number): Issue {
  const label = TYPES[type]?.[1] ?? `knip (${type})`;
  return { path, line, message: type === "files" ? label : `${label}: ${name}` };
}
