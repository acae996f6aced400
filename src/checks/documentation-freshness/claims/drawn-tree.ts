import { folderOf, foldersAbove, nameOf } from "../../../domain/paths.js";
import { languageOf } from "../../../repo/languages.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim, Found } from "../claim.js";
import type { Removals } from "../doc-history.js";
import { isForContributors, isProse } from "../documents.js";
import { isCommonPath } from "../judge/common-paths.js";
import { judgeMissingPaths } from "../judge/missing-paths.js";
import type { MissingPath } from "../judge/path-facts.js";
import { doubtFromWording } from "../judge/wording.js";
import { resolveFrom, type Tree } from "../tree.js";

export interface Facts {
  /** It is the first entry of its drawing. */
  isFirst?: boolean;
  /** Its block shows a command and what that printed. */
  isOutput?: boolean;
}

const ENTRY = /^((?:[\s│├└─┬┣┗┃━|]|[`+\\]?--+|📁|📂|📄)*)(\/?[\w.@[\]()<>{}*-][^\s#]*)(?=\s|$)/u;
const BRANCH = /[├└┣┗]|[|`+\\]-- /;
/** `Storage layer (src/store/)` */
const LABELLED = /^[A-Z][\w &-]* \(([\w./-]+\/)\)/;
const NESTED = /^( *)[\w./-]+\/ *(#.*)?\n\1 +[\w.]/m;
const FORMER = /^\W*((old|previous|original|former) (\w+ )?(layout|structure|tree)\b|before\W*$)/i;
const ANY_PROJECT = /^(my|your)[-_]|^repo$/;
const MOST_TOPS = 5;

/** The entries of a drawn folder tree are in the repository. */
export const drawnTree: ClaimKind<Facts> = {
  read: {
    code: (text, language, { format }) =>
      isProse(format) &&
      (BRANCH.test(text) || (/^(te?xt|plain\w*|)$/.test(language) && NESTED.test(text)))
        ? entriesIn(text)
        : [],
  },
  async judge(claims, { tree, past }) {
    const removals = await past.removals();
    const drawings: Claim<Facts>[][] = [];
    for (const claim of claims) {
      if (claim.isFirst || drawings.at(-1)?.[0]?.document !== claim.document) drawings.push([]);
      drawings.at(-1)?.push(claim);
    }
    const missing = drawings.flatMap((entries) => removedFrom(entries, tree, removals));
    // A new path in place of one entry would spoil the drawing.
    return (await judgeMissingPaths(missing, tree, past)).map((candidate) => ({
      ...candidate,
      replacement: undefined,
      remedy: "Redraw this part of the tree.",
    }));
  },
};

/** Each entry, named by its path from the top of the drawing. */
function entriesIn(text: string): Found<Facts>[] {
  const entries: Found<Facts>[] = [];
  const above: { column: number; name: string }[] = [];
  let offset = 0;
  for (const line of text.split("\n")) {
    const [, prefix = "", word] = ENTRY.exec(line.slice(0, 300)) ?? [];
    if (word) {
      const column = prefix.length;
      while ((above.at(-1)?.column ?? -1) >= column) above.pop();
      const step = LABELLED.exec(line.slice(column, 300))?.[1] ?? word;
      const name = [above.at(-1)?.name ?? [], step.replace(/^\/|[/,]$/g, "")].flat().join("/");
      above.push({ column, name });
      if (!/[<>{}*]|\.\.\./.test(name.replace(/^[^/]*\//, "")))
        entries.push({
          text: step,
          name,
          offset: offset + line.indexOf(step, column),
          ...(entries.length === 0 && { isFirst: true, isOutput: /^[$%❯>] /m.test(text) }),
        });
    }
    offset += line.length + 1;
  }
  return entries;
}

/** The outermost entries that git shows were removed, if the drawing is of this repository. */
function removedFrom(
  entries: readonly Claim<Facts>[],
  tree: Tree,
  removals: Removals,
): MissingPath[] {
  const [first] = entries;
  if (!first || !entries.some(({ name }) => removals.endingIn(name.replace(/.*\//, "")).length > 0))
    return [];
  const below = entries.slice(1);
  const hasTop = below.length > 0 && below.every(({ name }) => name.startsWith(`${first.name}/`));
  // The top is a folder of the repository, or the name of the clone.
  const isPlaced =
    (first.name.includes("/") && tree.has(first.name)) ||
    first.name === nameOf(folderOf(first.document.path));
  const readings = [
    entries.map((claim) => ({ claim, name: claim.name })),
    ...(hasTop && !isPlaced
      ? [below.map((claim) => ({ claim, name: claim.name.slice(first.name.length + 1) }))]
      : []),
  ];
  // Or it is one of a few folders of that name, at any depth.
  const tops = hasTop ? tree.endingIn(first.name) : [];
  const inner = tops.length > MOST_TOPS ? [] : tops.filter((top) => !tree.isForeign(`${top}/`));
  const [best] = [
    ...foldersAbove(first.document.path),
    ...inner.map((folder) => folder.slice(0, -first.name.length - 1)),
  ]
    .flatMap((base) =>
      readings.map((reading) =>
        reading.map(({ claim, name }) => ({ claim, base, path: resolveFrom(base, name) ?? "\0" })),
      ),
    )
    .map((places) => {
      const present = places.filter(({ path }) => tree.has(path));
      const gone = places.filter(({ path }) => !tree.has(path) && removals.commits.has(path));
      return { gone, present, share: (present.length + gone.length) / places.length };
    })
    .sort((a, b) => b.share - a.share || b.present.length - a.present.length);
  // A reader's project has some of the same files as any other.
  const isOwn =
    isForContributors(first.document) || /(^|\/)readme\.\w+$/i.test(first.document.path);
  if (!best || best.share < (isOwn ? 0.7 : 0.9)) return [];
  const gone = new Set(best.gone.map(({ path }) => path));
  const showsOwnFile =
    best.share === 1 &&
    !first.isOutput &&
    best.present.some(({ path }) => languageOf(path) && !isCommonPath(nameOf(path)));
  const mayBeReaders =
    !isForContributors(first.document) &&
    !showsOwnFile &&
    (entries.length < 6 || best.present.length === 0 || ANY_PROJECT.test(first.name));
  const { headings, prose } = first.setting();
  const isFormer = [headings.at(-1) ?? "", prose].some((text) => FORMER.test(text));
  const doubt =
    (isFormer ? "it is drawn to show an earlier layout" : doubtFromWording(first)) ??
    (mayBeReaders ? "it may be a drawing of the reader's project" : undefined);
  return best.gone
    .filter(({ path }) => !foldersAbove(path).some((folder) => gone.has(folder)))
    .map((place) => ({
      ...place,
      commit: removals.commits.get(place.path),
      mustPredate: true,
      isOwnName: isForContributors(first.document) && best.share >= 0.9 && best.present.length >= 5,
      doubt:
        !place.claim.text.includes("/") &&
        !place.claim.text.includes(".") &&
        tree.hasModule(place.path)
          ? "the folder became a module, and still has that name"
          : doubt,
    }));
}
