import { existsSync, readFileSync } from "node:fs";
import Module, { createRequire } from "node:module";
import { dirname } from "node:path";
import { Script } from "node:vm";

/**
 * Loads the program's files with the bytecode that the build saved beside them, since compiling is a
 * fifth of a short run. Another version of Node refuses that bytecode, and compiles the source.
 */
export function useCodeCache(): void {
  const { extensions } = createRequire(__filename);
  extensions[".cjs"] = (module, filename): unknown => {
    if (!existsSync(`${filename}.cache`)) return extensions[".js"](module, filename);
    const source = Module.wrap(readFileSync(filename, "utf8"));
    const script = new Script(source, { filename, cachedData: readFileSync(`${filename}.cache`) });
    const load = script.runInThisContext() as (...parameters: unknown[]) => unknown;
    return load(module.exports, createRequire(filename), module, filename, dirname(filename));
  };
}
