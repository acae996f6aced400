import { groupBy, memoize, unique } from "../../../domain/collections.js";
import { folderOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Search } from "../../../repo/history/losses.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import { isSample, mayDefine } from "../definitions.js";
import { isProse } from "../documents.js";
import { absentEverywhere } from "../judge/living-names.js";
import { lostFacts } from "../judge/lost-facts.js";
import { isMadeOnPage, missingImport } from "../judge/missing-imports.js";
import { projectOf } from "../judge/project.js";
import { GO_FENCE, tellsOfChange, withoutText } from "../read/samples.js";

export interface Facts {
  /** The package. */
  owner: string;
  /** It is called on what one of the package's constructors returned. */
  isMethod: boolean;
}

const QUALIFIED = /(?<![\w.])([a-z]\w*)\.([A-Z]\w+)/g;
const MADE = /\b(\w+)(?:, \w+)? :?= (?:([a-z]\w*)\.New\w*\()?|[(,] ?(\w+) [*[\w]/g;
/** An indented name may be one of a group, or a field. */
const DECLARED = /^(?:func (\([^)]*\) )?|type |var |const |\t(?=\w+(\()?))([A-Z]\w+)(?![\w:.])/gm;

/** A Go package of the project's has the name that a sample takes from it, whichever other package may have one too. */
export const goName: ClaimKind<Facts> = {
  read: {
    code: (text, language, { format }) =>
      GO_FENCE.test(language) && isProse(format) && !tellsOfChange(text) ? namesIn(text) : [],
  },
  async judge(claims, evidence) {
    const { tree, past, cache } = evidence;
    const files = groupBy([...tree.product()].filter(isImportable), folderOf);
    const packages = groupBy([...files.keys()], (folder) =>
      cache.get("go package", files.get(folder)?.[0] ?? "", packageOf),
    );
    // A generated file is no part of the product, but its package has its names.
    const namesAt = memoize(
      (folder: string) =>
        new Set(
          tree
            .filesIn(folder)
            .filter((path) => /(?<!_test)\.go$/.test(path))
            .flatMap((path) => cache.get("go names", path, declaredIn) ?? []),
        ),
    );
    const modules = [...projectOf(evidence).packages];
    const isAnothers = ({ document, owner }: Claim<Facts>): boolean =>
      [...(tree.read(document.path, []) ?? "").matchAll(importOf(owner))].some(
        ([, alias, path]) =>
          modules.length > 0 && !modules.some((one) => (alias ?? path)?.startsWith(one)),
      );
    const foldersOf = ({ owner }: Claim<Facts>): string[] => packages.get(owner) ?? [];
    const keyOf = ({ name, isMethod }: Claim<Facts>): string => (isMethod ? `.${name}` : name);
    const lacking = claims.filter(
      (claim) =>
        packages.has(claim.owner) &&
        !foldersOf(claim).some((folder) =>
          [claim.name, keyOf(claim)].some((key) => namesAt(folder).has(key)),
        ) &&
        !isAnothers(claim),
    );
    const folders = unique(lacking.flatMap(foldersOf)).sort();
    const search: Search<0> = {
      name: "go-names",
      key: JSON.stringify(folders),
      covers: (path) => isImportable(path) && folders.includes(folderOf(path)),
      read: (_, bytes) => new Map(declaredIn(readableText(bytes)).map((name) => [name, 0])),
    };
    const lost = await lostFacts(
      lacking,
      {
        what: "Removed Go names",
        search,
        keyOf,
        pick: (claim, losses) =>
          losses.find(({ path }) => foldersOf(claim).includes(folderOf(path))),
      },
      past,
    );
    const never = lacking.filter((claim) => !lost.some(([one]) => one === claim));
    const removed = lost.map(([claim, { path, commit }]) => ({
      claim,
      kind: "stale-identifier",
      subject: `symbol ${claim.name}`,
      message: `\`${claim.name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Name what took its place, or remove the sample.",
      evidence: `${showCommand(commit)} removes it, and package ${claim.owner} does not declare it now.`,
      commit,
      mustPredate: true,
    }));
    return [...removed, ...(await invented(never, evidence))];
  },
};

/** Names that no code has. A package that the page imports is surely meant, unless a variable there has its name. */
async function invented(claims: Claim<Facts>[], { tree, past }: Evidence): Promise<Candidate[]> {
  const meant = claims.filter((claim) => {
    const { document, owner, name, isMethod } = claim;
    const page = tree.read(document.path, []) ?? "";
    const variable = new RegExp(
      String.raw`\b${owner}(, \w+)? :?= (?!${owner}\.)|(var|[(,]) ?${owner} [*\w]`,
    );
    const isPackage = page.search(importOf(owner)) !== -1 && !variable.test(page);
    return isPackage && !isMethod && !isMadeOnPage(claim, name, tree);
  });
  const names = meant.map(({ name }) => name);
  const unknown = await absentEverywhere(names, tree, past, "go-names");
  return meant
    .filter(({ name }) => unknown.has(name))
    .map((claim) => missingImport(claim, undefined, undefined, `${claim.owner}.${claim.name}`));
}

function isImportable(path: string): boolean {
  return path.endsWith(".go") && mayDefine(path) && !isSample(path);
}

function packageOf(text: string): string {
  return /^package (\w+)/m.exec(text)?.[1] ?? "";
}

function importOf(owner: string): RegExp {
  return new RegExp(
    String.raw`^(?:import|[ \t]+) ?(?:${owner} "(.+)"|"((?:.+[/-])?${owner}(?:[/.]v\d+)?)")`,
    "gm",
  );
}

/** A method has a dot before it. */
function declaredIn(text: string): string[] {
  return [...text.matchAll(DECLARED)].map(([, receiver, call, name = ""]) =>
    (receiver ?? call) ? `.${name}` : name,
  );
}

function namesIn(text: string): Found<Facts>[] {
  const code = withoutText(text);
  // Each variable of the sample, with the package that made its value.
  const variables = new Map(
    [...code.matchAll(MADE)].map(([, variable, maker, parameter]) => [
      variable ?? parameter,
      maker,
    ]),
  );
  return [...code.matchAll(QUALIFIED)].flatMap(({ 1: first = "", 2: name = "", index }) => {
    const isMethod = variables.has(first);
    const owner = isMethod ? variables.get(first) : first;
    return owner ? { text: name, name, owner, isMethod, offset: index + first.length + 1 } : [];
  });
}
