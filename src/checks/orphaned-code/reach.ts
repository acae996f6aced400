import { unique } from "../../domain/collections.js";
import { folderOf, joined, nameOf } from "../../domain/paths.js";
import type { FileText } from "../shared/text-files.js";
import { familyOf, moduleOf } from "./definitions.js";

interface Import {
  source: string;
  /** The part of the statement that lists names. */
  names: string;
}

const SCRIPT_IMPORT =
  /(?:\b(?:import|export)\b([^;"'=]{0,5000}?)\bfrom\s*|(?:(\{[^{}]{0,2000}\}) = (?:await )?)?\b(?:require|import)\(\s*)["']([^"'\n]+)/g;
const PYTHON_IMPORT = /^[ \t]*(?:from ([\w.]+) import (\([^)]*|(?:.*\\\n)*.*)|import ([\w., ]+))/gm;

/** Whether `name` in a file can mean the one that `home` defines, going by what the file imports. */
export function canReach({ path, text }: FileText, name: string, home: string): boolean {
  if (path === home) return true;
  const family = familyOf(home);
  if (family === "go")
    return folderOf(path) === folderOf(home) || text.includes(`${folderOf(home)}"`);
  const imports = family === "python" ? pythonImports(text) : scriptImports(text);
  const named = imports.filter(({ names }) => names.split(/[^\w\xc0-\uffff]+/).includes(name));
  // A tag that is not imported is a component that the framework finds by its file's name.
  if (named.length === 0 && new RegExp(`(?<!\\w)<${name}\\b`).test(text)) return false;
  // A script without imports shares its globals with the others.
  if (imports.length === 0) return family === "script";
  const leadsTo = family === "python" ? pythonLeadsTo : scriptLeadsTo;
  return (named.length > 0 ? named : imports).some(({ source }) =>
    leadsTo(path, source, moduleOf(home).id),
  );
}

function scriptImports(text: string): Import[] {
  return [...text.matchAll(SCRIPT_IMPORT)].map(([, listed, taken, source = ""]) => ({
    source,
    names: listed ?? taken ?? "",
  }));
}

function pythonImports(text: string): Import[] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, names = "", plain = ""]) =>
    (from ? [from] : modulesIn(plain)).map((source) => ({ source, names })),
  );
}

/** The modules in the list of a Python `import a, b.c as d`. */
export function modulesIn(list: string): string[] {
  return list.split(",").flatMap((entry) => /[\w.]+/.exec(entry) ?? []);
}

/** The module itself, or a folder above it, whose index may pass its names on. */
function isAtOrAbove(place: string, id: string): boolean {
  return place === "" || place === "." || `${id}/`.startsWith(`${place.replace(/\/$/, "")}/`);
}

function scriptLeadsTo(from: string, source: string, id: string): boolean {
  const target = source.replace(/\.[cm]?[jt]sx?$/, "").replace(/\/index$/, "");
  if (target.startsWith(".")) return isAtOrAbove(joined(folderOf(from), target), id);
  // An alias or a scope stands for some folder, so only what follows it can be compared.
  const parts = target.replace(/^[@~#$][\w-]*\/|^[@~#$]/, "").split("/");
  const place = id.split("/");
  return parts.slice(-2).every((part) => place.includes(part));
}

function pythonLeadsTo(from: string, source: string, id: string): boolean {
  const [, dots = "", dotted = ""] = /^(\.*)(.*)/.exec(source) ?? [];
  const target = dotted.replaceAll(".", "/");
  return dots
    ? isAtOrAbove(joined(folderOf(from), "../".repeat(dots.length - 1) + target), id)
    : `/${id}/`.includes(`/${target}/`);
}

const REQUIRE = /(?:(\w+|\}) = )?\brequire\(["'](\.[^"']*)["']\)(?!\.)/g;

/** The modules whose CommonJS exports a file passes on, or may look up by a computed name. */
export function requiredWhole(text: string): string[] {
  if (!text.includes("require(")) return [];
  return [...text.matchAll(REQUIRE)].flatMap(([, holder, source = ""]) => {
    if (holder === "}") return [];
    const isWhole =
      !holder ||
      holder === "exports" ||
      new RegExp(`(?:\\.{3}|[^\\w/.-])${holder}(?:\\[|\\s*[,;)}]|$)`, "m").test(text);
    return isWhole ? nameOf(source.replace(/(?:\/index)?(?:\.[cm]?js)?$/, "")) : [];
  });
}

const LOOKS_UP =
  /\b(?:getattr\(\s*([\w.]+),(?!\s*["']\w+["']\s*[,)])|(?:vars|dir|getmembers)\(([\w.]+)|(\w+)\.__dict__)/g;

/** The Python modules in which a file looks up names that it computes. */
export function lookedUpIn(text: string): string[] {
  const holders = [...text.matchAll(LOOKS_UP)].map(
    ([, ...groups]) => groups.find(Boolean)?.split(".").at(-1) ?? "",
  );
  return unique(holders).map(
    (holder) => new RegExp(`(\\w+) as ${holder}\\b`).exec(text)?.[1] ?? holder,
  );
}
