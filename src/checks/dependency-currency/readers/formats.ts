import { posix } from "node:path";
import type { Ecosystem, Lock, Manifest, SourceFile } from "../model.js";

// Each reader loads only for a repository that has its files.
type Lazy<T> = () => Promise<(file: SourceFile) => T>;

interface ManifestFormat {
  matches: RegExp;
  reader: Lazy<Manifest>;
  /** The lockfiles that can go with it, the likeliest to be current first. */
  locks: string[];
}

const MANIFESTS: ManifestFormat[] = [
  {
    matches: /(^|\/)package\.json$/,
    reader: async () => (await import("./package-json.js")).readPackageJson,
    locks: [
      "pnpm-lock.yaml",
      "npm-shrinkwrap.json",
      "package-lock.json",
      "yarn.lock",
      "bun.lock",
      "bun.lockb",
      "deno.lock",
    ],
  },
  {
    matches: /(^|\/)pyproject\.toml$/,
    reader: async () => (await import("./pyproject.js")).readPyproject,
    locks: ["uv.lock", "poetry.lock", "pdm.lock", "pylock.toml", "pixi.lock"],
  },
  {
    matches: /(^|\/)Pipfile$/,
    reader: async () => (await import("./pyproject.js")).readPipfile,
    locks: ["Pipfile.lock"],
  },
  {
    matches: /(^|\/)(?:(?:[\w-]+[-_.])?requirements(?:[-_.][\w.-]+)?|requirements\/[^/]+)\.txt$/,
    reader: async () => (await import("./requirements.js")).readRequirements,
    locks: [],
  },
  {
    matches: /(^|\/)go\.mod$/,
    reader: async () => (await import("./go-mod.js")).readGoMod,
    locks: [],
  },
  {
    matches: /(^|\/)Cargo\.toml$/,
    reader: async () => (await import("./cargo.js")).readCargoToml,
    locks: ["Cargo.lock"],
  },
];

interface LockFormat {
  ecosystem: Ecosystem;
  reader: Lazy<Lock>;
}

const npmLock: Lazy<Lock> = async () => (await import("./npm-lock.js")).readNpmLock;
const pythonLock: Lazy<Lock> = async () => (await import("./python-locks.js")).readPythonTomlLock;

const LOCKS = new Map(
  Object.entries<LockFormat>({
    "package-lock.json": { ecosystem: "npm", reader: npmLock },
    "npm-shrinkwrap.json": { ecosystem: "npm", reader: npmLock },
    "pnpm-lock.yaml": {
      ecosystem: "npm",
      reader: async () => (await import("./pnpm-lock.js")).readPnpmLock,
    },
    "yarn.lock": {
      ecosystem: "npm",
      reader: async () => (await import("./yarn-lock.js")).readYarnLock,
    },
    "bun.lock": {
      ecosystem: "npm",
      reader: async () => (await import("./bun-lock.js")).readBunLock,
    },
    "uv.lock": { ecosystem: "python", reader: pythonLock },
    "poetry.lock": { ecosystem: "python", reader: pythonLock },
    "pdm.lock": { ecosystem: "python", reader: pythonLock },
    "Pipfile.lock": {
      ecosystem: "python",
      reader: async () => (await import("./python-locks.js")).readPipfileLock,
    },
    "Cargo.lock": {
      ecosystem: "cargo",
      reader: async () => (await import("./cargo.js")).readCargoLock,
    },
  }),
);

/** Files that list dependencies in a form that has no reader, by what they belong to. */
const UNREAD: Record<string, RegExp> = {
  Maven: /^pom\.xml$/,
  Gradle: /^build\.gradle(\.kts)?$/,
  sbt: /^build\.sbt$/,
  Bundler: /^Gemfile$/,
  Composer: /^composer\.json$/,
  NuGet: /\.(cs|fs|vb)proj$|^packages\.config$/,
  Mix: /^mix\.exs$/,
  Dart: /^pubspec\.yaml$/,
  Swift: /^(Package\.swift|Podfile)$/,
  "C and C++": /^(conanfile\.(txt|py)|vcpkg\.json)$/,
  Haskell: /\.cabal$/,
  Clojure: /^(deps\.edn|project\.clj)$/,
  Conda: /^(environment\.ya?ml|pixi\.lock)$/,
  setuptools: /^setup\.(py|cfg)$/,
  pylock: /^pylock\.toml$/,
  Bun: /^bun\.lockb$/,
  Deno: /^deno\.lock$/,
};

export function manifestFormat(path: string): ManifestFormat | undefined {
  return MANIFESTS.find(({ matches }) => matches.test(path));
}

export function lockFormat(path: string): LockFormat | undefined {
  return LOCKS.get(posix.basename(path));
}

export function unreadFormat(path: string): string | undefined {
  const name = posix.basename(path);
  return Object.keys(UNREAD).find((tool) => UNREAD[tool]?.test(name));
}
