import { memoize } from "../../domain/collections.js";
import { isObject } from "../../domain/json.js";
import type { Gap } from "../../domain/outcome.js";
import { folderOf, foldersAbove, joined } from "../../domain/paths.js";
import { fileKinds, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import type { Repo } from "../../repo/repo.js";
import { readOrNote } from "../shared/coverage.js";
import { familyOf, moduleOf } from "./definitions.js";

/** Makes the test of whether code outside the repository can import what a file exports. */
export function publicApiTest(
  repo: Repo,
  reexported: ReadonlySet<string>,
  gaps: Gap[],
): (path: string) => boolean {
  const textOf = memoize((path: string) => readOrNote(repo, path, gaps));
  const nearest = (path: string, names: string[]): string[] =>
    foldersAbove(path)
      .map((folder) =>
        names.map((name) => joined(folder, name)).filter((file) => textOf(file) !== undefined),
      )
      .find(({ length }) => length > 0) ?? [];

  const isPublicScript = (path: string): boolean => {
    const [manifest] = nearest(path, ["package.json"]);
    const entries = manifest === undefined ? undefined : publishedEntries(textOf(manifest) ?? "");
    if (!entries) return false;
    const { id, stem } = moduleOf(path);
    const inPackage = id
      .slice(folderOf(manifest ?? "").length)
      .replace(/^\/?(?:(?:src|source|lib)(?:\/|$))?/, "");
    // An entry names what is built, so only the end of its path is that of the source.
    const isEntry = (entry: string): boolean => {
      const [before = "", after] = entry
        .replace(/^(?:\.\/)?(?:(?:dist|build|lib|src|out|esm|cjs|types)\/)*/, "")
        .split("*");
      return after === undefined
        ? moduleOf(before.replace(/\.d\./, ".")).stem === stem
        : inPackage.startsWith(before);
    };
    return (
      inPackage === "" || inPackage === "index" || reexported.has(stem) || entries.some(isEntry)
    );
  };

  const isPublicPython = (path: string): boolean => {
    const settings = nearest(path, ["pyproject.toml", "setup.py", "setup.cfg"])
      .map(textOf)
      .join("\n");
    const isPackaged =
      /^\[(?:build-system|tool\.poetry|metadata)\]|\bsetup\(/m.test(settings) &&
      !/^package(?:-mode)? ?= ?false/m.test(settings);
    if (!isPackaged) return false;
    if (path.endsWith("__init__.py") || reexported.has(moduleOf(path).stem)) return true;
    if (/(?:^|\/)(?:_(?!_)|internal\/)/.test(path)) return false;
    // A package that installs a command, and ships no types, is a program.
    const isProgram = /^\[(?:project|tool\.poetry)\.scripts\]|^scripts\b|console_scripts/m.test(
      settings,
    );
    return !isProgram || nearest(path, ["py.typed"]).length > 0;
  };

  const isPublicGo = (path: string): boolean => {
    const isMain = (file: string): boolean => /^package main\b/m.test(textOf(file) ?? "");
    if (/(?:^|\/)internal\//.test(path) || isMain(path)) return false;
    const [manifest] = nearest(path, ["go.mod"]);
    if (manifest === undefined) return true;
    // No other module can fetch one whose path starts with no host.
    if (/^module [\w-]+(?:\/|\s*$)/m.test(textOf(manifest) ?? "")) return false;
    const beside = (name: string): string => joined(folderOf(manifest), name);
    const offersPackages =
      /(?:^|\/)(?:pkg|api|sdk)\//.test(path) ||
      /pkg\.go\.dev|godoc|^```go/im.test(textOf(beside("README.md")) ?? "");
    return offersPackages || !isMain(beside("main.go"));
  };

  const tests = { script: isPublicScript, python: isPublicPython, go: isPublicGo };
  return memoize((path) => tests[familyOf(path) ?? "script"](path));
}

/** A dependency may load a script beside package.json: one that is named after it, or that is no plain set of exports. */
export function frameworkMayLoad(repo: Repo, path: string, text: string): boolean {
  if (familyOf(path) !== "script") return false;
  const manifest = readOrNote(repo, joined(folderOf(path), "package.json"), []) ?? "";
  const words = [...manifest.matchAll(/ependencies"\s*:\s*\{([^}]*)/g)].flatMap(
    ([, list = ""]) => list.match(/[a-z][a-z\d]{2,}/g) ?? [],
  );
  const isPlain =
    /^export |^(?:module\.)?exports(?:\.| = \{)/m.test(text) && !/^export default\b/m.test(text);
  return words.some((word) => !isPlain || moduleOf(path).stem.includes(word));
}

/** Submodules that may import from the code around them: those among the sources, or named for a paid edition. */
export function submodulesWithCode(repo: Repo, gaps: Gap[]): string[] {
  const listed = (readOrNote(repo, ".gitmodules", gaps) ?? "").matchAll(/^\s*path\s*=\s*(.*\S)/gm);
  return [...listed]
    .map(([, path = ""]) => path)
    .filter((path) => !fileKinds(repo).isAny(`${path}/`, [...NOT_MAINTAINED, "test", "example"]))
    .filter((path) => /(?:^|\/)(?:src\/|(?:ee|enterprise|premium|pro|private)$)/.test(path));
}

/** The files that a package offers to its users. Undefined for one that is private or offers none. */
function publishedEntries(text: string): string[] | undefined {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return ["*"];
  }
  if (!isObject(data) || data.private === true) return undefined;
  const strings = (value: unknown): string[] =>
    typeof value === "string"
      ? [value]
      : typeof value === "object" && value
        ? Object.values(value).flatMap(strings)
        : [];
  const entries = strings([
    data.exports,
    // A bundler may name what it builds otherwise, but `./dev` is still the source's `dev`.
    isObject(data.exports) ? Object.keys(data.exports).filter((key) => key.startsWith("./")) : [],
    data.main,
    data.module,
    data.types,
    data.typings,
    data.browser,
    data.svelte,
  ]);
  return entries.length > 0 ? entries : undefined;
}
