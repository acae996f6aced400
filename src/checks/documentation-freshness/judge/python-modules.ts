import { memoize, once } from "../../../domain/collections.js";
import { folderOf, foldersAbove, joined, nameOf } from "../../../domain/paths.js";
import { isSample, mayDefine } from "../definitions.js";
import type { Tree } from "../tree.js";
import { withoutComments } from "./living-names.js";

const SUPPLIES_MODULES = /\bsys\.(modules|meta_path)\b|\b(extend_path|declare_namespace)\b/;
/** A module's own `__getattr__` that looks nothing up by name spells all that it gives. */
const SUPPLIES_NAMES =
  /^def __getattr__\b[^]*(\b(getattr|import_module|__import__)\(|[[(]name[\])])|^\s*__getattr__ =|\b(globals|locals|vars)\(\)/m;
const STAR_IMPORT = /^\s*from (\.*)([\w.]*) import \*/gm;

/** The project's Python modules. A stem is a module's path without `.py` or `/__init__.py`. */
export class PythonModules {
  constructor(readonly tree: Tree) {}

  /** The stem of each top-level package, by its name. */
  readonly packages = once(() => {
    const { tree } = this;
    const stems = tree.endingIn("__init__.py").filter((file) => mayDefine(file) && !isSample(file));
    const isTop = (stem: string): boolean =>
      /^(src|lib|)$/.test(folderOf(stem)) ||
      tree.packages.has(folderOf(stem).replace(/\/src$/, ""));
    return new Map(
      stems
        .map(folderOf)
        .filter((stem) => isTop(stem) && !tree.has(joined(folderOf(stem), "__init__.py")))
        .map((stem) => [nameOf(stem), stem]),
    );
  });

  /** The innermost module that a dotted name leads into, and the steps that are left. */
  resolve(name: string): { stem: string; rest: string[] } | undefined {
    let stem = this.packages().get(name.slice(0, name.indexOf(".")));
    if (stem === undefined) return undefined;
    const rest = name.split(".").slice(1);
    while (rest.length > 0 && this.tree.hasModule(`${stem}/${rest[0]}`)) stem += `/${rest.shift()}`;
    return { stem, rest };
  }

  /** Whether it, or a package above it, can supply modules that have no file here. */
  maySupply(stem: string): boolean {
    return [stem, ...foldersAbove(stem)].some((one) =>
      SUPPLIES_MODULES.test(this.#code(one) ?? ""),
    );
  }

  /** False only where the module's text shows that it has no such name. */
  mayHave(stem: string, name: string, seen = new Set<string>()): boolean {
    if (seen.has(stem)) return false;
    seen.add(stem);
    const code = this.#code(stem);
    if (code === undefined || holds(code, name)) return true;
    if (SUPPLIES_NAMES.test(code) || this.maySupply(stem)) return true;
    return [...code.matchAll(STAR_IMPORT)].some(([, dots = "", from = ""]) => {
      const [top = "", ...below] = from.split(".");
      const home = this.tree.has(`${stem}.py`) ? folderOf(stem) : stem;
      const start = dots
        ? joined(home, "../".repeat(dots.length - 1) + top)
        : this.packages().get(top);
      return start === undefined || this.mayHave([start, ...below].join("/"), name, seen);
    });
  }

  readonly #code = memoize((stem: string) => {
    const file = filesOf(stem).find((one) => this.tree.has(one));
    // A folder without `__init__.py` has no names. Any other module without a file may be compiled.
    if (file === undefined) return this.tree.folders.has(stem) ? "" : undefined;
    const text = this.tree.read(file, []);
    return text && withoutComments(file, text);
  });
}

export function filesOf(stem: string): string[] {
  return [`${stem}.py`, `${stem}/__init__.py`];
}

/** `other.name` gives a module no such name, but `from .name import x` gives a package one. */
function holds(code: string, name: string): boolean {
  return new RegExp(String.raw`(?<!\w|[\w)]\.)${name}\b`).test(code);
}

/** The names that a module defines or imports at its top level. */
export function namesBoundIn(text: string): string[] {
  const bindings = text.matchAll(
    /^(?:(?:async )?def|class) (\w+)|^(\w+)(?::[^=\n]+)? = |^from \S+ import (\([^)]*\)|.+)/gm,
  );
  return [...bindings].flatMap(
    (match) =>
      match
        .slice(1)
        .join("")
        .replace(/#.*|\w+ as /g, "")
        .match(/\w+/g) ?? [],
  );
}
