import { groupBy, unique } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { count, listSome } from "../../domain/text.js";
import { folderOf, nameOf } from "../../domain/paths.js";
import { isAside, isProjectMarker } from "../project-files.js";
import { nearestFolder } from "../tree.js";
import { asEvidence, type Assess } from "./assessment.js";

const FOLDER_GROUPS = Object.entries({
  "Legal and policy documents": "legal policies docs/legal docs/policies",
  "Style and brand guides": "styling brand design specs/styling docs/brand docs/design",
  "Architecture records": "specs adr decisions docs/architecture docs/adr docs/decisions",
});

/** Files with the same key define the same thing. */
const FILE_GROUPS = Object.entries<(path: string) => string | undefined>({
  "Configuration files": (path) =>
    /^(?:.+\.config(?=\.\w+$)|\.env(?:\.\w+)?$)/.exec(nameOf(path))?.[0],
  "API specifications": (path) =>
    /(?:openapi|swagger)\.(?:json|ya?ml)$/i.test(path) ? "api" : undefined,
  "Database settings": (path) => (DATABASE.test(path) ? "database" : undefined),
});

const DATABASE =
  /(?:^|\/)(?:(?:db|database)\.(?:config(?:\.\w+)?|json|ya?ml|toml)|(?:knexfile|ormconfig|drizzle\.config)\.\w+|prisma\/schema\.prisma)$/i;

export const sourceOfTruth: Assess = ({ repo, files, inScope }) => {
  const projects = new Set(files.filter(isProjectMarker).map(folderOf));
  const current = files.filter(
    (path) => inScope(path) && !isAside(repo, path) && !/(?:^|\/)(?:archive|legacy)\//i.test(path),
  );
  const faults = [
    ...FOLDER_GROUPS.flatMap(([what, folders]) => split(what, foldersInUse(current, folders))),
    ...FILE_GROUPS.flatMap(([what, keyOf]) => split(what, rivals(current, keyOf, projects))),
  ];
  const [first] = faults;
  return {
    score: Math.max(0, 1 - 0.25 * faults.length),
    summary: first
      ? `${count(faults.length, "kind of thing is", "kinds of thing are")} kept in more than one place.`
      : "Policies, styles, decisions, configuration, API specifications and database settings each have at most one home.",
    evidence: faults.map(asEvidence),
    nextStep: first ? `${first.message} ${first.remedy}` : null,
    faults,
  };
};

function split(what: string, places: string[]): Observation[] {
  if (places.length < 2) return [];
  return [
    {
      subject: what,
      kind: "split-source",
      path: places[0],
      message: `${what} are kept in ${listSome(places)}.`,
      remedy: "Keep one, and delete the others or move them under archive/.",
    },
  ];
}

function foldersInUse(files: string[], folders: string): string[] {
  return folders.split(" ").filter((folder) => files.some((path) => path.startsWith(`${folder}/`)));
}

/** Files that define the same thing in different folders of one project. */
function rivals(
  files: string[],
  keyOf: (path: string) => string | undefined,
  projects: ReadonlySet<string>,
): string[] {
  const keyed = files.filter((path) => keyOf(path) !== undefined);
  const sets = groupBy(keyed, (path) => `${nearestFolder(path, projects)}\0${keyOf(path)}`);
  return [...sets.values()].filter((paths) => unique(paths.map(folderOf)).length > 1).flat();
}
