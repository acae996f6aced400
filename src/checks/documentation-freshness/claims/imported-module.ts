import { unique } from "../../../domain/collections.js";
import { folderOf, joined, nameOf } from "../../../domain/paths.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { isSample, mayDefine } from "../definitions.js";
import type { Removals } from "../doc-history.js";
import { isProse } from "../documents.js";
import { absentEverywhere } from "../judge/living-names.js";
import { isMadeOnPage, missingImport } from "../judge/missing-imports.js";
import { projectOf } from "../judge/project.js";
import { GO_FENCE, GO_IMPORT, tellsOfChange } from "../read/samples.js";
import { locate } from "../read/words.js";
import { isUnder } from "../tree.js";

export interface Facts {
  language: "go" | "c";
}

const IMPORTS: readonly (readonly [Facts["language"], fence: RegExp, RegExp])[] = [
  ["go", GO_FENCE, GO_IMPORT],
  ["c", /^(c|cc|cpp|cxx|c\+\+|)$/i, /^[ \t]*# ?include ?[<"](\w[\w.-]*\/[\w./-]+\.h\w*)[>"]/dgm],
];
const MAJOR = /(^|\/)v\d+(\/|$)/;

/** An import of the project's that leads to nothing: the path that it once led to, and its one repair. */
interface Lack {
  removed?: string;
  now?: string;
}

/** A Go package or a C header of the project's that a code sample imports is there. The names that it takes from it are symbols. */
export const importedModule: ClaimKind<Facts> = {
  read: {
    code(text, fence, { format }) {
      const [language, , pattern] = IMPORTS.find(([, fences]) => fences.test(fence)) ?? [];
      if (!language || !pattern || !isProse(format)) return [];
      const found = locate(text, pattern, (name) => ({ text: name, name, language }));
      return found.length > 0 && tellsOfChange(text) ? [] : found;
    },
  },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const removals = await past.removals();
    const lacking = claims.flatMap((claim) => {
      const lack = LACKS[claim.language](claim, removals, evidence);
      const isOfSample = lack?.removed && (!mayDefine(lack.removed) || isSample(lack.removed));
      return lack && !isOfSample ? { claim, ...lack } : [];
    });
    // Code that imports it gets it from the build, or from a dependency.
    const names = lacking.map(({ claim }) => claim.name);
    const unused = await absentEverywhere(names, tree, past, "imports");
    return lacking.flatMap(({ claim, removed: path = "", now }) => {
      const commit = removals.commits.get(path);
      const isProved = commit
        ? claim.language === "go" || unused.has(claim.name)
        : unused.has(claim.name) && !isMadeOnPage(claim, nameOf(claim.name), tree);
      return isProved ? missingImport(claim, commit ? { path, commit } : undefined, now) : [];
    });
  },
};

type Finder = (claim: Claim, removals: Removals, evidence: Evidence) => Lack | undefined;

const LACKS: Record<Facts["language"], Finder> = {
  go({ name }, removals, evidence) {
    const { tree } = evidence;
    const { manifests, packages } = projectOf(evidence);
    const modules = [...manifests].filter(([file]) => nameOf(file) === "go.mod");
    const paths = modules
      .filter(([, one]) => isUnder(`${name}/`, one.name || "\0"))
      .map(([file, one]) => joined(folderOf(file), `.${name.slice(one.name?.length)}`));
    if (paths.some((path) => tree.has(path))) return undefined;
    const removed = paths.find((path) => removals.commits.has(path));
    if (removed) return { removed };
    // Only on a forge does the address show that it is in this repository, and another major version may be on a branch.
    const isHere = name.startsWith("github.com/") && paths.some((path) => !MAJOR.test(path));
    const isRequired = modules.some(([, { dependencies }]) =>
      dependencies.some((one) => isUnder(`${name}/`, one) && !packages.has(one)),
    );
    return isHere && !isRequired ? {} : undefined;
  },
  c({ name }, removals, { tree }) {
    const isPublic = (path: string): boolean => mayDefine(path) && !isSample(path);
    if ([name, `${name}.in`].some((one) => tree.endingIn(one).length > 0)) return undefined;
    const top = name.slice(0, name.indexOf("/"));
    const namesakes = tree
      .endingIn(nameOf(name))
      .flatMap((path) => (isPublic(path) && /(?:^|\/)include\/(.+\/.+)/.exec(path)?.[1]) || []);
    const [now, another] = unique(namesakes);
    const removed = removals.endingIn(name).find(isPublic);
    const isOwn = tree.endingIn(`include/${top}`).some(isPublic);
    if (removed && (isOwn || now)) return { removed, now: another ? undefined : now };
    // A library of a family, such as Boost, has only a folder below the shared one.
    const folder = tree.endingIn(folderOf(name)).find(isPublic);
    const headers = isOwn && folder !== undefined ? tree.filesIn(folder) : [];
    const isFilled = headers.length > 2 || headers.some((one) => one.includes(`/${top}/${top}.`));
    return isFilled ? { now: another ? undefined : now } : undefined;
  },
};
