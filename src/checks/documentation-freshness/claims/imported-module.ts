import { folderOf, nameOf } from "../../../domain/paths.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { isSample, mayDefine } from "../definitions.js";
import type { Removals } from "../doc-history.js";
import { isProse } from "../documents.js";
import { projectOf } from "../judge/project.js";
import { tellsOfChange } from "../read/samples.js";
import { locate } from "../read/words.js";
import { isUnder, resolveFrom, type Tree } from "../tree.js";

export interface Facts {
  language: "python" | "go" | "java";
}

const IMPORTS: readonly (readonly [Facts["language"], fence: RegExp, RegExp])[] = [
  ["python", /^py(thon3?|con)?$/i, /^[ \t>]*(?:from|import) (\w+(?:\.\w+)+)/dgm],
  ["go", /^go(lang)?$/i, /^(?:import|[ \t]+)(?: ?[\w.]+)? ?"(\w+\.\w+\/[\w./-]+)"$/dgm],
  ["java", /^(java|kotlin|kt)$/i, /^import (?:static )?((?:[a-z]\w*\.){2,}[A-Z]\w+)/dgm],
];

/** A module of the project's that a code sample imports is there. The names that it takes from it are symbols. */
export const importedModule: ClaimKind<Facts> = {
  read: {
    code(text, fence, { format }) {
      const [language, , pattern] = IMPORTS.find(([, fences]) => fences.test(fence)) ?? [];
      if (!language || !pattern || !isProse(format) || tellsOfChange(text)) return [];
      return locate(text, pattern, (name) => ({ text: name, name, language }));
    },
  },
  async judge(claims, evidence) {
    const removals = await evidence.past.removals();
    return claims.flatMap((claim): Candidate | [] => {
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
      };
    });
  },
};

/** The removed file or folder that an import means, where nothing else answers to it. */
type Finder = (claim: Claim, removals: Removals, evidence: Evidence) => string | undefined;

const REMOVED: Record<Facts["language"], Finder> = {
  python({ name }, removals, { tree }) {
    const steps = name.split(".");
    const stem = steps.join("/");
    const path = [`${stem}.py`, `${stem}/__init__.py`]
      .flatMap(removals.endingIn)
      .find((one) => !tree.has(one));
    if (path === undefined) return undefined;
    const root = path.slice(0, path.lastIndexOf(stem));
    if (!tree.has(`${root}${steps[0]}/__init__.py`)) return undefined;
    const isThere = tree.hasModule(root + stem) || tree.endingIn(`${stem}.py`).length > 0;
    return isThere || mayBeAliased(root, steps, tree) ? undefined : path;
  },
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
};

/** Whether a package above a Python module can supply modules that have no file here. */
function mayBeAliased(root: string, steps: readonly string[], tree: Tree): boolean {
  return steps.slice(1).some((_, at) => {
    const above = root + steps.slice(0, at + 1).join("/");
    const code = [`${above}/__init__.py`, `${above}.py`]
      .filter((file) => tree.has(file))
      .map((file) => tree.read(file, []));
    return /\bsys\.(modules|meta_path)\b|\b(extend_path|declare_namespace)\b/.test(code.join());
  });
}
