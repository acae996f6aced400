import { parsePipRequirementsLine } from "pip-requirements-js";
import type { Declared, Use } from "../model.js";

export type Requirement = Pick<
  Declared,
  "key" | "name" | "range" | "version" | "origin" | "registry"
>;

const LONGEST_REQUIREMENT = 1000;

/** The one spelling that PEP 503 gives a name. */
export function pythonName(name: string): string {
  return name.toLowerCase().replace(/[-_.]+/g, "-");
}

/** A PEP 508 requirement, or undefined when it is none. */
export function readRequirement(text: string): Requirement | undefined {
  // Markers are dropped: a package that any platform installs is checked.
  const [wanted = ""] = text.split(";");
  const [, key, url] = /^([\w.-]+)\s*(?:\[[^\]]*\]\s*)?@\s*(\S+)/.exec(wanted) ?? [];
  if (key && url) {
    const origin = /^(file:|[./{$])/.test(url) ? "local" : "remote";
    return { key, name: pythonName(key), range: url, origin };
  }
  if (wanted.length > LONGEST_REQUIREMENT) return undefined;
  try {
    const parsed = parsePipRequirementsLine(wanted.trim());
    if (parsed?.type !== "ProjectName") return undefined;
    const range = (parsed.versionSpec ?? []).map((spec) => spec.operator + spec.version).join(",");
    return requirementFor(parsed.name, range);
  } catch {
    return undefined;
  }
}

export function requirementFor(key: string, range: string): Requirement {
  const version = /(?:^|,)={2,3} ?([^*,\s]+)(?:,|$)/.exec(range)?.[1];
  return { key, name: pythonName(key), range, version, origin: "registry" };
}

const DEV_WORDS =
  /(?:^|[^a-z])(?:dev|develop(?:ment)?|tests?|testing|lint(?:ing)?|docs?|typing|ci|bench(?:marks?)?)(?![a-z])/i;

/** What the name of a file or an extra says that its packages are for. */
export function useByName(name: string): Use {
  return DEV_WORDS.test(name) ? "dev" : "production";
}
