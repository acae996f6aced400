import { folderOf, nameOf } from "../../../domain/paths.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { isSample, mayDefine } from "../definitions.js";
import type { Removals } from "../doc-history.js";
import { isProse } from "../documents.js";
import { unspokenPaths } from "../judge/living-names.js";
import { projectOf } from "../judge/project.js";
import { GO_FENCE, GO_IMPORT, tellsOfChange } from "../read/samples.js";
import { locate } from "../read/words.js";
import { isUnder, resolveFrom } from "../tree.js";

export interface Facts {
  language: "go" | "java" | "php";
}

const IMPORTS: readonly (readonly [Facts["language"], fence: RegExp, RegExp])[] = [
  ["go", GO_FENCE, GO_IMPORT],
  ["java", /^(java|kotlin|kt)$/i, /^import (?:static )?((?:[a-z]\w*\.){2,}[A-Z]\w+)/dgm],
  ["php", /^php$/i, /(?<![\w\\])\\?((?:[A-Z]\w*\\){2,}[A-Z]\w+)(?![\w\\])/dg],
];
const PHP_CLASS = /^\\?((?:[A-Z]\w*\\){2,}[A-Z]\w+)(?:::.*)?$/;

/** A Go, Java or PHP module of the project's that a code sample imports is there. The names that it takes from it are symbols. */
export const importedModule: ClaimKind<Facts> = {
  read: {
    span(text, { format }) {
      const name = text.includes("\\") && isProse(format) && PHP_CLASS.exec(text)?.[1];
      return name ? [{ text: name, name, language: "php" }] : [];
    },
    code(text, fence, { format }) {
      const [language, , pattern] = IMPORTS.find(([, fences]) => fences.test(fence)) ?? [];
      if (!language || !pattern || !isProse(format) || tellsOfChange(text)) return [];
      return locate(text, pattern, (name) => ({ text: name, name, language }));
    },
  },
  async judge(claims, evidence) {
    const removals = await evidence.past.removals();
    const removed = claims.flatMap((claim): Candidate | [] => {
      const path = REMOVED[claim.language](claim, removals, evidence);
      const commit = path && removals.commits.get(path);
      if (!path || !commit || !mayDefine(path) || isSample(path)) return [];
      return {
        claim,
        kind: "stale-identifier",
        subject: `module ${claim.name}`,
        message: `\`${claim.name}\` cannot be imported: ${path} was removed or moved ${inCommit(commit)}.`,
        remedy: "Import from the module that took its place, or remove the sample.",
        evidence: `${path} is not in the repository. See ${showCommand(commit)}.`,
        commit,
        isOwnName: true,
        doubt: doubtAboutPackage(claim, evidence),
      };
    });
    // PHP keeps an old name working by an alias.
    const classes = removed.map(({ claim }) => claim.name).filter((name) => name.includes("\\"));
    const spellings = (name: string): string[] => [name, name.replaceAll("\\", "\\\\")];
    const { tree, past } = evidence;
    const absent = await unspokenPaths(classes.flatMap(spellings), tree, past, "php-classes");
    return removed.filter(
      ({ claim: { name } }) =>
        !classes.includes(name) || spellings(name).every((one) => absent.has(one)),
    );
  },
};

/** The page may have its reader install another package, which is named after the class's namespace. */
function doubtAboutPackage({ name, document }: Claim, evidence: Evidence): string | undefined {
  if (!name.includes("\\")) return undefined;
  const namespace = name.slice(0, name.lastIndexOf("\\")).toLowerCase();
  const commands = evidence.tree.read(document.path, [])?.match(/\bcomposer\S* require .*/g) ?? [];
  const other = commands
    .flatMap((command) => command.match(/[\w.-]+\/[\w.-]+/g) ?? [])
    .filter((one) => !projectOf(evidence).packages.has(one))
    .find((one) =>
      nameOf(one)
        .split("-")
        .every((word) => namespace.includes(word)),
    );
  return other && `the page installs ${other}, which may have it`;
}

/** An entry of Composer's `psr-4`: a namespace, and its folder. */
const AUTOLOADED = /"((?:\w+\\\\)+)": *\[?\s*"([^"]*)"/g;

/** The removed file or folder that an import means, where nothing else answers to it. */
type Finder = (claim: Claim, removals: Removals, evidence: Evidence) => string | undefined;

const REMOVED: Record<Facts["language"], Finder> = {
  go({ name }, removals, evidence) {
    const { tree } = evidence;
    const modules = [...projectOf(evidence).manifests]
      .filter(([file, one]) => nameOf(file) === "go.mod" && isUnder(`${name}/`, one.name || "\0"))
      .map(([file, one]) => resolveFrom(folderOf(file), name.slice(`${one.name}/`.length)) ?? "");
    return modules.some((path) => tree.has(path))
      ? undefined
      : modules.find((path) => removals.commits.has(path));
  },
  java({ name }, removals, { tree }) {
    const stem = name.replaceAll(".", "/");
    // Only a class that lives on in another package: one that is gone is a symbol, and Kotlin's may be in any file.
    const hasMoved = tree.endingIn(`${nameOf(stem)}.java`).length > 0;
    const isThere = [".java", ".kt"].some((end) => tree.endingIn(stem + end).length > 0);
    return hasMoved && !isThere ? removals.endingIn(`${stem}.java`)[0] : undefined;
  },
  php({ name }, removals, { tree }) {
    const paths = tree.endingIn("composer.json").flatMap((file) =>
      [...(tree.read(file, []) ?? "").matchAll(AUTOLOADED)].flatMap(
        ([, written = "", folder = ""]) => {
          const prefix = written.replaceAll("\\\\", "\\");
          if (!name.startsWith(prefix)) return [];
          const rest = name.slice(prefix.length).replaceAll("\\", "/");
          return resolveFrom(folderOf(file), `${folder || "."}/${rest}`) ?? [];
        },
      ),
    );
    // A folder is a namespace of that name.
    const isThere = paths.some((path) => tree.has(path) || tree.has(`${path}.php`));
    return isThere
      ? undefined
      : paths.map((path) => `${path}.php`).find((path) => removals.files.has(path));
  },
};
