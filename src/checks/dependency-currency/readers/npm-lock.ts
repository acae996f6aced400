import { posix } from "node:path";
import { parseJson } from "../../../domain/json.js";
import { foldersAbove } from "../../../domain/paths.js";
import { tableAt, textOf } from "../loose.js";
import type { Lock, Locked, SourceFile } from "../model.js";
import { jsonObjectLines } from "./lines.js";
import { npmProvenance, readNpmSpec } from "./package-json.js";

const MODULES = "node_modules/";

/** package-lock.json and npm-shrinkwrap.json, formats 1 to 3. */
export function readNpmLock({ path, text }: SourceFile): Lock {
  const data = tableAt(parseJson(text, path));
  const lines = jsonObjectLines(text);
  const entries = data.packages ? tableAt(data.packages) : Object.fromEntries(flatten(data, ""));
  const installed = new Map<string, Locked>();
  for (const [place, value] of Object.entries(entries)) {
    if (!place.includes(MODULES)) continue;
    const key = place.slice(place.lastIndexOf(MODULES) + MODULES.length);
    installed.set(place, {
      ...locked(key, tableAt(value)),
      line: lines.get(place) ?? lines.get(key),
    });
  }
  return {
    packages: [...installed.values()],
    hasMember: (folder) => Object.hasOwn(entries, folder),
    resolve: (folder, { key }) =>
      foldersAbove(`${folder}/`)
        .flatMap((above) => installed.get(posix.join(above, MODULES, key)) ?? [])
        .slice(0, 1),
  };
}

/** The tree of format 1, keyed by place as the later formats are. */
function flatten(node: unknown, parent: string): [string, unknown][] {
  return Object.entries(tableAt(node, "dependencies")).flatMap(([key, entry]) => {
    const place = posix.join(parent, MODULES, key);
    return [[place, entry], ...flatten(entry, place)];
  });
}

function locked(key: string, entry: Record<string, unknown>): Locked {
  const name = textOf(entry.name) ?? key;
  const version = textOf(entry.version) ?? "";
  if (entry.link) return { name, version, origin: "local" };
  const provenance = npmProvenance(textOf(entry.resolved));
  if (/^\d/.test(version)) return { name, version, ...provenance };
  // Format 1 keeps an alias, a path or a repository in place of the version.
  const spec = readNpmSpec(name, version);
  if (spec.version) return { name: spec.name, version: spec.version, ...provenance };
  return { name, version, origin: spec.origin === "remote" ? "remote" : "local" };
}
