import { groupBy, unique } from "../../domain/collections.js";
import { InputError, messageOf } from "../../domain/errors.js";
import type { Gap } from "../../domain/outcome.js";
import { listSome } from "../../domain/text.js";
import type { CheckContext } from "../check.js";
import { folderOf, foldersAbove } from "../../domain/paths.js";
import { inventoryOf } from "./inventory.js";
import type { Dependency, Ecosystem } from "./model.js";
import { isPublicNpm, type NpmSettings, readNpmSettings } from "./npm-config.js";
import { publicTest } from "./privacy.js";
import { readProjects } from "./projects.js";
import { readPythonSettings } from "./python-config.js";

export type SurveyContext = Pick<CheckContext, "repo" | "rule" | "harness" | "env" | "signal">;

/** A repository's dependencies, sorted by what may be asked about them. */
export interface Survey {
  /** Those whose names may go to a public service. */
  open: Dependency[];
  withheld: Dependency[];
  npm: NpmSettings | undefined;
  hasManifests: boolean;
  gaps: Gap[];
  notes: string[];
}

const MOST_GAPS_IN_A_FOLDER = 3;

export async function survey({ repo, rule, harness, env }: SurveyContext): Promise<Survey> {
  const { projects, lockfiles, gaps, notes } = await readProjects(repo, rule);
  const all = inventoryOf({ projects, lockfiles });
  const [npmFolders, pythonFolders] = [foldersOver(all, "npm"), foldersOver(all, "python")];
  const npm =
    npmFolders.length > 0 ? await readNpmSettings(repo, npmFolders, env).catch(refuse) : undefined;
  const python =
    pythonFolders.length > 0 ? readPythonSettings(repo, pythonFolders, env) : undefined;
  const ownNames = projects.flatMap(({ name }) => name ?? []);
  const rules = [rule, ...(harness?.rules ?? [])];
  const isPublic = publicTest({ rules, env, npm, python, ownNames, dependencies: all });
  const sorted = groupBy(all, isPublic);
  const [open = [], withheld = []] = [sorted.get(true), sorted.get(false)];
  const unchecked = [
    ...gapsFor(
      open.filter((it) => !it.version),
      "no exact version is pinned or locked",
    ),
    ...gapsFor(
      withheld.filter((it) => it.origin === "remote"),
      "they come from git or a URL",
    ),
    ...gapsFor(
      withheld.filter((it) => it.origin === "registry"),
      "they may be private, so their names were not sent (the rule's Public field overrides this)",
    ),
  ];
  const isMirrored = (it: Dependency): boolean =>
    it.ecosystem === "npm" && !!npm && !isPublicNpm(it.registry ?? npm.registryOf(it.path));
  if (open.some(isMirrored)) notes.push(mirrorNote("npm registry"));
  if (python?.isMirrored && open.some((it) => it.ecosystem === "python" && !it.lockfile)) {
    notes.push(mirrorNote("Python index"));
  }
  const hasManifests = projects.length + lockfiles.length + gaps.length > 0;
  return { open, withheld, npm, hasManifests, gaps: [...gaps, ...unchecked], notes };
}

/** The folders whose settings bear on an ecosystem's dependencies. */
function foldersOver(dependencies: Dependency[], ecosystem: Ecosystem): string[] {
  const folders = dependencies.flatMap((it) =>
    it.ecosystem === ecosystem ? folderOf(it.path) : [],
  );
  return unique(unique(folders).flatMap((folder) => foldersAbove(`${folder}/`)));
}

function mirrorNote(source: string): string {
  return `Your ${source} was taken for a mirror of the public one. List any private package that it holds in the rule's Private field.`;
}

// Without the settings there is no telling which packages are private.
function refuse(error: unknown): never {
  throw new InputError(
    `The npm or Yarn configuration could not be read: ${messageOf(error).split("\n")[0]}`,
    "Fix .npmrc or .yarnrc.yml, so that private packages can be told from public ones.",
  );
}

/** One gap for each file, or for a top-level folder that has many. */
function gapsFor(dependencies: Dependency[], why: string): Gap[] {
  const byTop = groupBy(dependencies, ({ path }) => path.split("/")[0] ?? path);
  return [...byTop].flatMap(([top, below]) => {
    const byFile = groupBy(below, ({ path }) => path);
    const places = byFile.size > MOST_GAPS_IN_A_FOLDER ? new Map([[top, below]]) : byFile;
    return [...places].map(([path, listed]) => ({
      path,
      message: `Vulnerabilities of ${listSome(unique(listed.map(({ name }) => name)))} in ${path} were not looked up: ${why}.`,
    }));
  });
}
