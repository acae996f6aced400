import { parse } from "smol-toml";
import { groupBy } from "../../../domain/collections.js";
import { parseJson } from "../../../domain/json.js";
import { tableAt, tablesOf, textOf } from "../loose.js";
import type { Lock, Locked, Provenance, SourceFile } from "../model.js";
import { jsonObjectLines, tomlPackageLines } from "./lines.js";
import { provenanceOf } from "./pyproject.js";
import { pythonName } from "./python-requirement.js";

/** uv.lock, poetry.lock and pdm.lock. */
export function readPythonTomlLock({ text }: SourceFile): Lock {
  const lines = tomlPackageLines(text);
  const data = parse(text);
  return lockOf(
    tablesOf(data.package ?? data.distribution).map((entry) => {
      const [name, version] = [textOf(entry.name) ?? "", textOf(entry.version) ?? ""];
      const line = lines.get(`${name} ${version}`);
      return { name: pythonName(name), version, line, ...lockedFrom(entry) };
    }),
  );
}

function lockedFrom(entry: Record<string, unknown>): Provenance {
  const { type, url } = tableAt(entry.source);
  // Poetry gives every source a `url`, and tells them apart by `type`.
  if (type === "legacy") return { origin: "registry", registry: textOf(url) };
  if (type === "directory" || type === "file") return { origin: "local" };
  return provenanceOf(entry.source ?? entry) ?? { origin: "registry" };
}

export function readPipfileLock({ path, text }: SourceFile): Lock {
  const { _meta: meta, ...categories } = tableAt(parseJson(text, path));
  const indexes = tablesOf(tableAt(meta).sources);
  const lines = jsonObjectLines(text);
  const entries = Object.values(categories).flatMap((table) => Object.entries(tableAt(table)));
  return lockOf(
    entries.map(([name, entry]) => {
      const { index, version } = tableAt(entry);
      const source = indexes.find((known) => known.name === index) ?? indexes[0];
      return {
        name: pythonName(name),
        version: textOf(version)?.replace(/^=+/, "") ?? "",
        line: lines.get(name),
        origin: provenanceOf(entry)?.origin ?? "registry",
        registry: textOf(source?.url),
      };
    }),
  );
}

function lockOf(packages: Locked[]): Lock {
  const byName = groupBy(packages, ({ name }) => name);
  return {
    packages,
    hasMember: (_folder, { name = "" }) => byName.get(name)?.[0]?.origin === "local",
    resolve: (_folder, { name }) => byName.get(name) ?? [],
  };
}
