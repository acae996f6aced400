import { parse } from "smol-toml";
import { tableAt, tablesOf, textOf, textsOf } from "../loose.js";
import type { Declared, Manifest, Provenance, SourceFile, Use } from "../model.js";
import { isPublicRegistry } from "../public-registries.js";
import { tomlLocator } from "./lines.js";
import { pythonName, readRequirement, requirementFor, useByName } from "./python-requirement.js";

type Section = [keys: string[], use: Use];

/** pyproject.toml: the standard tables, and those of uv, Poetry and PDM. */
export function readPyproject({ path, text }: SourceFile): Manifest {
  const data = parse(text);
  const lineOf = tomlLocator(text);
  const groupsOf = (...keys: string[]): string[][] =>
    Object.keys(tableAt(data, ...keys)).map((group) => [...keys, group]);
  const lists: Section[] = [
    [["project", "dependencies"], "production"],
    ...groupsOf("project", "optional-dependencies").map((k): Section => [k, useByName(k[2] ?? "")]),
    ...groupsOf("dependency-groups").map((keys): Section => [keys, "dev"]),
    ...groupsOf("tool", "pdm", "dev-dependencies").map((keys): Section => [keys, "dev"]),
    [["tool", "uv", "dev-dependencies"], "dev"],
  ];
  const tables: Section[] = [
    [["tool", "poetry", "dependencies"], "production"],
    [["tool", "poetry", "dev-dependencies"], "dev"],
    ...groupsOf("tool", "poetry", "group").map((keys): Section => [
      [...keys, "dependencies"],
      "dev",
    ]),
  ];
  const sources = new Map(
    Object.entries(tableAt(data, "tool", "uv", "sources")).map(([k, v]) => [pythonName(k), v]),
  );
  const base = { ecosystem: "python", path, registry: privateIndex(tableAt(data.tool)) } as const;
  const declared: Declared[] = [];
  const problems: string[] = [];
  for (const [keys, use] of lists) {
    for (const item of textsOf(tableAt(data, ...keys.slice(0, -1))[keys.at(-1) ?? ""])) {
      const [line, requirement] = [lineOf(keys, item), readRequirement(item.replace(/^-e /, ""))];
      const source = requirement && provenanceOf(sources.get(requirement.name));
      if (requirement) declared.push({ ...base, use, line, ...requirement, ...source });
      else problems.push(`${path}:${line}`);
    }
  }
  for (const [keys, use] of tables) {
    for (const [key, spec] of Object.entries(tableAt(data, ...keys))) {
      if (key === "python") continue;
      declared.push({ ...base, use, line: lineOf([...keys, key]), ...tableRequirement(key, spec) });
    }
  }
  const name = textOf(tableAt(data.project).name ?? tableAt(data, "tool", "poetry").name);
  return { ecosystem: "python", path, name: name && pythonName(name), declared, problems };
}

/** A Pipfile. Every table but these holds a category of packages. */
export function readPipfile({ path, text }: SourceFile): Manifest {
  const data = parse(text);
  const lineOf = tomlLocator(text);
  const indexes = tablesOf(data.source);
  const declared = Object.keys(data)
    .filter((table) => !["source", "requires", "scripts", "pipenv"].includes(table))
    .flatMap((table) =>
      Object.entries(tableAt(data, table)).map(([key, spec]): Declared => {
        const index = indexes.find(({ name }) => name === tableAt(spec).index) ?? indexes[0];
        const use = table === "packages" ? "production" : "dev";
        const place = { path, line: lineOf([table, key]), registry: textOf(index?.url) };
        return { ecosystem: "python", use, ...tableRequirement(key, spec), ...place };
      }),
    );
  return { ecosystem: "python", path, declared };
}

/** `name = "^1.2"` or `name = { version = "1.2", … }`. A bare version is exact. */
function tableRequirement(key: string, spec: unknown): ReturnType<typeof requirementFor> {
  const range = textOf(spec) ?? textOf(tableAt(spec).version) ?? textOf(tableAt(spec).rev) ?? "*";
  const exact = /^\d[\w.!+-]*$/.test(range) ? `==${range}` : range;
  return { ...requirementFor(key, exact), ...provenanceOf(spec) };
}

/** What the source table of any Python tool says of where a package comes from. */
export function provenanceOf(source: unknown): Provenance | undefined {
  const table = tablesOf(source)[0] ?? tableAt(source);
  const has = (...keys: string[]): boolean => keys.some((key) => textOf(table[key]) !== undefined);
  if (table.workspace || has("path", "directory", "editable", "virtual"))
    return { origin: "local" };
  if (has("git", "url", "file", "hg", "svn")) return { origin: "remote" };
  const registry = textOf(table.registry ?? table.index ?? table.source);
  return registry && !/^pypi$/i.test(registry) ? { origin: "registry", registry } : undefined;
}

/** An index that may supply any package, not only those that name it. */
function privateIndex(tool: Record<string, unknown>): string | undefined {
  const uv = tableAt(tool.uv);
  const indexes = [uv.index, tableAt(tool.poetry).source, tableAt(tool.pdm).source]
    .flatMap(tablesOf)
    .filter((index) => !index.explicit && index.priority !== "explicit");
  const urls = [...indexes.map(({ url }) => url), uv["index-url"], uv["extra-index-url"]];
  return textsOf(urls.flat()).find((url) => !isPublicRegistry(url));
}
