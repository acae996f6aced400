import { posix } from "node:path";
import type { Repo } from "../../repo/repo.js";

/** Only a tool ever writes a folder with one of these names. */
const ALWAYS_MADE =
  /^(?:node_modules|bower_components|__pycache__|\.(?:next|nuxt|svelte-kit|turbo|parcel-cache|gradle|venv|tox|nyc_output|(?:pytest|mypy|ruff)_cache)|.+\.egg-info)$/;
/** These as often hold build scripts or source, so their contents decide. */
const SOMETIMES_MADE = /^(?:dist|build|target|out|obj|coverage)$/;

export const COMPILED = /\.(?:class|py[co]|o|rlib|rmeta|tsbuildinfo)$/;
const TELLTALE =
  /\.(?:[cm]?js\.map|css\.map|whl)$|\/(?:CMakeCache\.txt|CACHEDIR\.TAG|lcov\.info|coverage-final\.json|project\.assets\.json)$/;
const PRODUCT = /\.(?:[cm]?js|css|html|d\.[cm]?ts|jar|war|exe|dll|so|wasm|bin|zip|gz|tgz)$/;
const WRITTEN_BY_HAND =
  /(?<!\.d)\.[cm]?tsx?$|\.(?:sh|ps1|bat|go|py|rb|rs|java|kt|c|cpp|cs|mk|cmake|gradle)$|\/(?:Makefile|Dockerfile)/;

export function isOutputName(name: string): boolean {
  return ALWAYS_MADE.test(name) || SOMETIMES_MADE.test(name);
}

interface Surroundings {
  /** The tracked files that a .gitignore covers. */
  ignored: ReadonlySet<string>;
  /** The text of the CI pipelines. */
  pipelines: string;
}

/** Why a tracked folder with such a name is a tool's output; undefined when it may be source. */
export function outputEvidence(
  repo: Repo,
  folder: string,
  files: string[],
  { ignored, pipelines }: Surroundings,
): string | undefined {
  const [name, parent] = [posix.basename(folder), posix.dirname(folder)];
  const beside = (file: string): string | undefined => repo.text(posix.join(parent, file));
  if (ALWAYS_MADE.test(name)) return `Only a tool writes a folder named ${name}.`;
  // A JavaScript action runs from what is committed.
  if ((beside("action.yml") ?? beside("action.yaml"))?.includes(`${name}/`)) return undefined;
  // Running a Python build script leaves bytecode beside it.
  const isTelling = (path: string): boolean =>
    (COMPILED.test(path) && !/\.py[co]$/.test(path)) || TELLTALE.test(path);
  const proof = files.find(isTelling);
  if (proof) return `It holds ${proof}, which a tool made.`;
  const tools =
    name === "target"
      ? ["Cargo.toml", "pom.xml", "build.sbt"]
      : name === "build"
        ? ["build.gradle", "build.gradle.kts"]
        : [];
  const manifest = tools.find((file) => beside(file) !== undefined);
  if (manifest) return `The build of ${manifest} writes there.`;
  if (files.some((path) => WRITTEN_BY_HAND.test(path))) return undefined;
  const isRunToBuild = new RegExp(
    `"(?!start|serve)[^"\\n]{1,80}": *"[^\\n]{0,200}?(?:node|--config) (?:\\./)?${name}/`,
  );
  const isRun =
    isRunToBuild.test(beside("package.json") ?? "") || pipelines.includes(`node ${folder}/`);
  if (name === "build" && isRun) return undefined;
  const isInSource = /(?:^|\/)(?:src|lib|scripts)(?:\/|$)/.test(parent);
  if (isInSource) return undefined;
  // A placeholder keeps an ignored folder in being.
  const held = files.filter((path) => !/\/(?:\.[^/]+|README[^/]*)$/i.test(path));
  if (held.length > 0 && held.every((path) => ignored.has(path)))
    return "A .gitignore covers it, and it holds no source file.";
  if (!/^(?:dist|build|target)$/.test(name)) return undefined;
  const product = files.find((path) => PRODUCT.test(path));
  return product && `It holds ${product}, and no source file.`;
}
