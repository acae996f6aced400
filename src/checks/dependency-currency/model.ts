export type Ecosystem = "npm" | "python" | "go" | "cargo";

/** `transitive`: no manifest asks for it by name. */
export type Use = "production" | "dev" | "transitive";

export interface Provenance {
  /** `local`: a workspace member or a path. `remote`: a git repository or a bare URL. */
  origin: "registry" | "local" | "remote";
  /** The registry's URL or name, where a file gives one. */
  registry?: string;
}

export interface Dependency extends Provenance {
  ecosystem: Ecosystem;
  /** As its registry knows it, which for an alias is not the manifest's key. */
  name: string;
  /** Undefined when neither the manifest nor a lockfile pins one. */
  version?: string;
  /** What the manifest asks for. */
  range?: string;
  use: Use;
  path: string;
  line?: number;
  /** The lockfile that gave the version. */
  lockfile?: string;
}

/** One entry of a manifest. */
export interface Declared extends Dependency {
  /** The name that the manifest files it under. */
  key: string;
}

export interface Manifest {
  ecosystem: Ecosystem;
  path: string;
  /** The name of the package that it describes. */
  name?: string;
  /** Its version, where the package manager links the package in place of that release. */
  version?: string;
  declared: Declared[];
  /** What of it could not be read. */
  problems?: string[];
}

export interface Locked extends Provenance {
  name: string;
  version: string;
  line?: number;
}

/** `folder` is a manifest's, from the lockfile's own; empty when they are the same. */
export interface Lock {
  packages: Locked[];
  /** Whether a manifest in a folder below is a member of this workspace. */
  hasMember: (folder: string, manifest: Manifest) => boolean;
  resolve: (folder: string, declared: Declared) => Locked[];
}

export interface SourceFile {
  path: string;
  text: string;
  /** Another file of the repository, by its path from the root. */
  read: (path: string) => string | undefined;
}

export function packageKey({ ecosystem, name }: Pick<Dependency, "ecosystem" | "name">): string {
  return `${ecosystem}:${name}`;
}
