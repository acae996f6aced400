import { posix } from "node:path";
import { parse } from "smol-toml";
import { groupBy } from "../../../domain/collections.js";
import { foldersAbove } from "../../../domain/paths.js";
import { tableAt, tablesOf, textOf } from "../loose.js";
import type { Declared, Lock, Locked, Manifest, SourceFile } from "../model.js";
import { cargoAdmits } from "../versions.js";
import { tomlLocator, tomlPackageLines } from "./lines.js";

const SECTIONS = [
  ["dependencies", "production"],
  ["build-dependencies", "dev"],
  ["dev-dependencies", "dev"],
] as const;

export function readCargoToml(file: SourceFile): Manifest {
  const data = parse(file.text);
  const lineOf = tomlLocator(file.text);
  const workspace = workspaceOf(file);
  const parents = [[], ...Object.keys(tableAt(data.target)).map((target) => ["target", target])];
  const declared = parents.flatMap((parent) =>
    SECTIONS.flatMap(([section, use]) =>
      Object.entries(tableAt(data, ...parent, section)).map(([key, spec]): Declared => {
        const own = { spec, path: file.path, line: lineOf([...parent, section, key]) };
        // An inherited dependency is placed where its version is written.
        const { spec: full, ...place } =
          workspace && tableAt(spec).workspace ? workspace(key) : own;
        return { ecosystem: "cargo", key, use, ...place, ...crate(key, full) };
      }),
    ),
  );
  return {
    ecosystem: "cargo",
    path: file.path,
    name: textOf(tableAt(data.package).name),
    declared,
  };
}

type Inherited = (key: string) => { spec: unknown; path: string; line?: number };

function workspaceOf({ path: start, read }: SourceFile): Inherited | undefined {
  for (const folder of foldersAbove(start)) {
    const path = posix.join(folder, "Cargo.toml");
    const text = read(path) ?? "";
    if (!/^\[workspace[\].]/m.test(text)) continue;
    const [specs, lineOf] = [tableAt(parse(text), "workspace", "dependencies"), tomlLocator(text)];
    return (key) => ({ spec: specs[key], path, line: lineOf(["workspace", "dependencies", key]) });
  }
  return undefined;
}

function crate(key: string, spec: unknown): Omit<Declared, "ecosystem" | "key" | "use" | "path"> {
  const table = tableAt(spec);
  const range = textOf(spec) ?? textOf(table.version) ?? textOf(table.rev) ?? "*";
  return {
    name: textOf(table.package) ?? key,
    range,
    version: /^= ?(\d+\.\d+\.\d+[\w.+-]*)$/.exec(range)?.[1],
    origin: table.path || table.workspace ? "local" : table.git ? "remote" : "registry",
    registry: textOf(table.registry),
  };
}

export function readCargoLock({ text }: SourceFile): Lock {
  const lines = tomlPackageLines(text);
  const packages = tablesOf(parse(text).package).map((entry): Locked => {
    const [name, version] = [textOf(entry.name) ?? "", textOf(entry.version) ?? ""];
    const source = textOf(entry.source);
    const registry = /^(?:registry|sparse)\+(.+)/.exec(source ?? "")?.[1];
    const origin = registry ? "registry" : source ? "remote" : "local";
    return { name, version, origin, registry, line: lines.get(`${name} ${version}`) };
  });
  const byName = groupBy(packages, ({ name }) => name);
  return {
    packages,
    hasMember: (_folder, { name = "" }) => !!byName.get(name)?.some((p) => p.origin === "local"),
    resolve: (_folder, { name, range = "*", origin }) =>
      (byName.get(name) ?? [])
        .filter((it) =>
          origin === "registry" ? cargoAdmits(range, it.version) : it.origin === origin,
        )
        .slice(-1),
  };
}
