import { nameOf } from "../../domain/paths.js";
import { parsePackageJson } from "../../repo/package-json.js";
import { isSample, mayDefine } from "./definitions.js";

/** What a package's manifest says. */
export interface Manifest {
  name?: string;
  version?: string;
  /** Maven's group. Gradle gives one version to all its artifacts. */
  group?: string;
  isPrivate?: boolean;
  /** The oldest version of its language that it runs on. */
  runtime?: { name: string; least: string };
  programs: string[];
  dependencies: string[];
}

const MANIFEST =
  /(^|\/)(package\.json|composer\.json|pyproject\.toml|setup\.(py|cfg)|([\w-]+[-_])?requirements[\w-]*\.txt|requirements\/[\w-]+\.txt|go\.mod|Cargo\.toml|pom\.xml|mix\.exs|Gemfile|[^/]+\.gemspec|gradle\.properties|build\.gradle(\.kts)?)$/;

export function isManifest(path: string): boolean {
  return MANIFEST.test(path) && mayDefine(path) && !isSample(path);
}

/** Reads by pattern, since old versions are read too, and some of those do not parse. */
export function manifestOf(path: string, text: string): Manifest {
  const file = nameOf(path);
  if (file.endsWith(".json")) return fromJson(text);
  if (file.endsWith(".toml")) return fromToml(text);
  const first = (pattern: RegExp, within = text): string | undefined => pattern.exec(within)?.[1];
  const base = { programs: [], dependencies: [] };
  if (file === "go.mod") {
    const dependencies = all(text, /^(?:require |\t)(\S+) v\d/gm);
    return {
      ...base,
      name: first(/^module (\S+)/m),
      runtime: least("go", first(/^go (\S+)/m)),
      dependencies,
    };
  }
  if (file === "mix.exs") {
    return {
      ...base,
      name: first(/(?:\bapp:|@app) :(\w+)/),
      version: first(/(?:\bversion:|@version) "(\d[^"]*)/),
    };
  }
  if (file === "pom.xml") {
    const own = text
      .replace(/<parent>[^]*?<\/parent>/, "")
      .split(/<(?:dependenc|build|profiles)/)[0];
    return {
      ...base,
      name: first(/<artifactId>([^<]+)/, own),
      group: first(/<groupId>([^<]+)/, own),
      version:
        first(/<version>(\d[^<]*)/, own) ??
        first(/<revision>(\d[^<]*)/) ??
        first(/<parent>[^]{0,400}?<version>(\d[^<]*)/),
      runtime: least(
        "java",
        first(/<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(\d+)</) ??
          first(/maven-compiler-plugin<[^]{0,300}?<(?:release|source)>(?:1\.)?(\d+)</),
      ),
      dependencies: all(text, /<artifactId>([^<]+)/g),
    };
  }
  if (file.includes("gradle")) {
    const version = first(/^ {0,4}(?:version|VERSION_NAME) ?[= ] ?["']?(\d[\w.-]*)/m);
    const java = first(/\btargetCompatibility[ =("']+(?:JavaVersion\.VERSION_)?(?:1[._])?(\d+)/);
    return {
      ...base,
      name: first(/^POM_ARTIFACT_ID ?= ?(\S+)/m),
      version,
      runtime: least("java", java),
      group: first(/^\s*(?:group|GROUP) ?[= ] ?["']?(\w+\.[\w.-]+)/m),
    };
  }
  if (file === "setup.cfg") {
    const [name, version] = [first(/^name *= *([\w.-]+)/m), first(/^version *= *(\d\S*)/m)];
    const runtime = least("python", first(/^python_requires *=(.+)/m));
    const scripts = first(/^console_scripts *=((?:.|\n[ \t])*)/m) ?? "";
    return { ...base, name, version, runtime, programs: all(scripts, ENTRY_POINT) };
  }
  if (file.endsWith(".txt")) return { ...base, dependencies: all(text, /^([A-Za-z][\w.-]*)/gm) };
  const [name, version] = [
    first(/\bname *= *["']([\w.-]+)/) ?? first(/["']name["']: *["']([\w.-]+)/),
    first(/\bversion *= *["'](\d[^"']*)/i),
  ];
  if (file === "setup.py") {
    const runtime = least("python", first(/python_requires["']? *[=:] *["']([^"']+)/));
    return {
      name,
      version,
      runtime,
      programs: all(text, ENTRY_POINT),
      dependencies: all(text, REQUIREMENT),
    };
  }
  const runtime = least(
    "ruby",
    all(text, /required_ruby_version *= *[^"'\n]*["']([^"']+)/g).join(" "),
  );
  return {
    ...base,
    name,
    version,
    runtime,
    dependencies: all(text, /(?:^\s*gem|_dependency)[ (]+["']([\w.-]+)/gm),
  };
}

const ENTRY_POINT = /(?:^\s*|["'])([\w-]+) ?= ?["']?[\w.]+:\w/gm;
const REQUIREMENT =
  /(?:^\s*|[[,] ?)["']([A-Za-z][\w.-]*)(?:\[[\w, -]*\])? ?(?:[<>=~!;][^\n]*?)?["'](?=[,\]]|$)/gm;

function all(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? "");
}

/** The lowest version that a range such as `^18.2 || >=20` allows. */
export function lowestIn(range: unknown): string | undefined {
  return all(
    typeof range === "string" ? range : "",
    /(?<![<!]=? ?|[\d.])(\d+(?:\.\d+){0,2})/g,
  ).sort(compareVersions)[0];
}

function least(name: string, range: unknown): Manifest["runtime"] {
  const lowest = lowestIn(range);
  return lowest ? { name, least: lowest } : undefined;
}

/** By their numbers, where one that is left out is zero. */
export function compareVersions(a: string, b: string): number {
  const [left = [], right = []] = [a, b].map((version) =>
    /^[\d.]*/.exec(version)?.[0].split(".").map(Number),
  );
  return [0, 1, 2].map((at) => (left[at] ?? 0) - (right[at] ?? 0)).find(Boolean) ?? 0;
}

function fromJson(text: string): Manifest {
  const json: Record<string, unknown> = parsePackageJson(text) ?? {};
  const table = (key: string): Record<string, unknown> =>
    typeof json[key] === "object" ? { ...json[key] } : {};
  const [name, version] = [json.name, json.version].map((value) =>
    typeof value === "string" ? value : undefined,
  );
  const lists = Object.keys(json).filter((key) =>
    /^(dev|peer|optional)?dependencies$|^require(-dev)?$/i.test(key),
  );
  return {
    name,
    version,
    isPrivate: json.private === true,
    runtime: least("node", table("engines").node) ?? least("php", table("require").php),
    programs: typeof json.bin === "string" ? [nameOf(name ?? "")] : Object.keys(table("bin")),
    dependencies: lists.flatMap((key) => Object.keys(table(key))),
  };
}

function fromToml(text: string): Manifest {
  const tables = text.split(/^(?=\[+[\w.-][^\n,]*\]\s*$)/m);
  const under = (title: RegExp): string =>
    tables.filter((table) => title.test(table.split("\n", 1)[0] ?? "")).join("");
  const own = under(/^\[(project|(workspace\.)?package|tool\.poetry)\]/);
  const value = (key: string, within = own): string | undefined =>
    new RegExp(`^${key} *= *["']([^"']+)`, "m").exec(within)?.[1];
  const keyed = under(/dependencies\]/);
  return {
    name: value("name"),
    version: value("version"),
    runtime:
      least("python", value("requires-python") ?? value("python", keyed)) ??
      least("rust", value("rust-version")),
    programs: [
      ...all(under(/\.scripts\]/), ENTRY_POINT),
      ...all(under(/^\[\[bin\]/), /^name *= *"([^"]+)/gm),
    ],
    dependencies: [
      ...all(keyed, /^([\w-]+)(?:\.workspace)? *= *["{t]/gm),
      ...all(text, /^\[.*dependencies\.([\w-]+)\]/gm),
      ...all(
        `${/^dependencies *= *\[[^]*?\]\s*$/m.exec(own)?.[0] ?? ""}\n${under(/dependenc/)}`,
        REQUIREMENT,
      ),
    ],
  };
}
