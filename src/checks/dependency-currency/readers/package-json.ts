import npa from "npm-package-arg";
import semver from "semver";
import { parseJson } from "../../../domain/json.js";
import { entriesOf } from "../../../repo/package-json.js";
import { tableAt, textOf } from "../loose.js";
import type { Declared, Manifest, Provenance, SourceFile } from "../model.js";

const SECTIONS = [
  ["dependencies", "production"],
  ["optionalDependencies", "production"],
  ["devDependencies", "dev"],
] as const;

export function readPackageJson({ path, text }: SourceFile): Manifest {
  const data = tableAt(parseJson(text, path));
  const entries = entriesOf(text, /dependencies$/i);
  const lines = new Map(entries.map(({ section, name, line }) => [`${section}\n${name}`, line]));
  const declared = SECTIONS.flatMap(([section, use]) =>
    Object.entries(tableAt(data, section)).map(([key, spec]): Declared => {
      const line = lines.get(`${section}\n${key}`);
      return { ecosystem: "npm", key, use, path, line, ...readNpmSpec(key, textOf(spec) ?? "") };
    }),
  );
  return {
    ecosystem: "npm",
    path,
    name: textOf(data.name),
    version: textOf(data.version),
    declared,
  };
}

type Spec = Provenance & { name: string; range: string; version?: string };

/** What the value of a dependency means: a range, an alias, a path, a repository. */
export function readNpmSpec(name: string, range: string): Spec {
  if (/^(workspace|link|portal|file):/.test(range)) return { name, range, origin: "local" };
  if (/^(catalog|patch):/.test(range)) return { name, range, origin: "registry" };
  try {
    const parsed = npa.resolve(name, range.replace(/^npm:(?=[\d^~<>=*][^@]*$)/, ""));
    const target = parsed.type === "alias" ? parsed.subSpec : parsed;
    if (!target.registry) {
      return { name, range, origin: /file|directory/.test(target.type) ? "local" : "remote" };
    }
    const version = semver.clean(target.rawSpec) ?? undefined;
    return { name: target.name ?? name, range, version, origin: "registry" };
  } catch {
    // A protocol that npm does not know leads to no registry of npm's.
    return { name, range, origin: "remote" };
  }
}

/** Where a lockfile says that a package was fetched from. */
export function npmProvenance(resolved: string | undefined): Provenance {
  if (!resolved) return { origin: "registry" };
  if (/^(file|link):|^\./.test(resolved)) return { origin: "local" };
  const isTarball = /^https?:\/\//.test(resolved) && /\/(?:-|download)\//.test(resolved);
  return isTarball ? { origin: "registry", registry: resolved } : { origin: "remote" };
}

/** `@scope/name@rest` as its two parts. */
export function splitDescriptor(descriptor: string): [name: string, rest: string] {
  const at = descriptor.indexOf("@", 1);
  return at < 0 ? [descriptor, ""] : [descriptor.slice(0, at), descriptor.slice(at + 1)];
}
