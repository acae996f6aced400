import { anyOf } from "../domain/text.js";
import { fileKinds, NOT_THE_PRODUCT } from "../repo/file-kinds.js";
import { languageName, type LanguageName, languageOf } from "../repo/languages.js";
import { BY_PATH } from "../repo/path-kinds.js";
import type { Repo } from "../repo/repo.js";

/** Languages that share a test runner, a linter and their packages are one stack, named after the first. */
export type Stack = LanguageName;

const UNSCORED = /^(?:astro|fsharp|erlang|clojure|haskell|lua|zig|cython|shell)$/;

export function stackOf(path: string): Stack | undefined {
  const language = languageOf(path);
  if (language === undefined || UNSCORED.test(language)) return undefined;
  return languageName(/^(?:typescript|vue|svelte)$/.test(language) ? "javascript" : language);
}

const PROJECT_MARKER = anyOf(
  [
    /(?:^|\/)(?:package\.json|cargo\.toml|go\.mod|pyproject\.toml|requirements\.txt|setup\.py)$/,
    /(?:^|\/)(?:gemfile|mix\.exs|pom\.xml|build\.gradle(?:\.kts)?|makefile|cmakelists\.txt|composer\.json)$/,
    /\.(?:sln|csproj)$/,
  ],
  "i",
);

/** A file that marks its folder as the root of a software project. */
export function isProjectMarker(path: string): boolean {
  return PROJECT_MARKER.test(path);
}

export function isBuildOutput(path: string): boolean {
  if (/(?:^|\/)(?:node_modules|\.next)\//.test(path)) return true;
  const output = /(?:^|\/)(?:dist|build)\//.exec(path);
  // Under these, `build` names a command, a skill or a topic.
  const written = /(?:^|\/)(?:src|lib|cmd|pkg|internal|docs|\.?skills)(?:\/|$)/;
  return output !== null && !written.test(path.slice(0, output.index));
}

export const isFixture = BY_PATH["test-data"];

/** A test of the product itself, and not of an example or of other people's code. */
export function isOwnTest(repo: Repo, path: string): boolean {
  const isTheirs = fileKinds(repo).isAny(path, ["vendored", "example"]);
  return stackOf(path) !== undefined && BY_PATH.test(path) && !isTheirs;
}

export function isAside(repo: Repo, path: string): boolean {
  return fileKinds(repo).isAny(path, NOT_THE_PRODUCT);
}

const NO_LOGIC =
  /\.(?:d\.[cm]?ts|pyi|h|hh|hpp|kts)$|_mock\.go$|(?:^|\/)(?:migrations|alembic\/versions)\//;
const TOOLING =
  /(?:^|\/)(?:\.[^/]+\/|\.[^/]+$|(?:setup|conftest|noxfile)\.py$|mix\.exs$)|\.(?:config|stories)\.[cm]?[jt]sx?$|^(?:docs?|website)\//;

/** The product's own code, which people wrote. */
export function isSource(repo: Repo, path: string, text?: string): boolean {
  if (stackOf(path) === undefined || NO_LOGIC.test(path) || TOOLING.test(path)) return false;
  return fileKinds(repo).of(path, text) === "ours";
}
