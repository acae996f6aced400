import { folderOf, foldersAbove, nameOf } from "../../../domain/paths.js";
import { listSome } from "../../../domain/text.js";
import { isTemplate } from "../../../repo/document-kinds.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import { type Account, type Candidate, inCommit, showCommand } from "../candidate.js";
import type { DocHistory } from "../doc-history.js";
import { isProse } from "../documents.js";
import { isResolvedByBuild } from "../site/destinations.js";
import { includersOf } from "../site/includes.js";
import { resolveFrom, type Tree } from "../tree.js";
import { ignoredAmong, ignoredCode, mayBeMade } from "./ignored-paths.js";
import { inOtherStyle, namesakesWithText, nearNamesake } from "./namesakes.js";
import type { MissingPath } from "./path-facts.js";
import { relinked, respelled } from "./spelling.js";
import { type Successors, successorsOf } from "./successors.js";

/** Drops what is generated or merely not checked out, and says where the rest went. */
export async function judgeMissingPaths(
  all: readonly MissingPath[],
  tree: Tree,
  past: DocHistory,
): Promise<Candidate[]> {
  if (all.length === 0) return [];
  const [ignored, absent] = await Promise.all([
    ignoredAmong(all, tree, past),
    notCheckedOut(tree, past),
  ]);
  const missing = all.filter(
    (one) =>
      !absent.has(one.path) &&
      (one.commit !== undefined || !ignored.has(one)) &&
      !worksWhereIncluded(one, tree) &&
      !worksWhereBuilt(one, tree),
  );
  const traced = missing.flatMap(({ path, commit, doubt }) =>
    commit && !doubt ? { path, commit } : [],
  );
  const successors = new Map(
    await successorsOf(
      traced.map(({ path }) => path),
      tree,
      past,
    ),
  );
  const untraced = traced.filter(({ path }) => !successors.has(path));
  // Git sees no move where the file was rewritten as well.
  for (const one of untraced) {
    const recased = tree.inOtherCase(one.path);
    const places = recased.length > 0 ? recased : await inOtherStyle(one, tree, past);
    if (places.length === 1) successors.set(one.path, { how: "moved", places });
  }
  const namesakes = await namesakesWithText(untraced, tree, past);
  const made = new Set(
    missing.filter((one) => ignored.has(one) && mayBeMade(one, successors.get(one.path), tree)),
  );
  const code = await ignoredCode([...made], tree, past);
  return missing.flatMap((one) => {
    const { claim, path, commit, mustPredate, isOwnName, doubt, doubtGroup, link, neverTrue } = one;
    if (made.has(one) && !code.has(one)) return [];
    const account = commit
      ? { ...removed(one, commit, successors.get(path), namesakes.get(path), tree), neverTrue }
      : (neverTrue ?? invented(one, tree));
    return {
      claim,
      kind: link ? "broken-link" : "stale-path",
      subject: `path ${path}`,
      mustPredate,
      isOwnName,
      ...account,
      doubt: doubt ?? code.get(one) ?? account.doubt,
      doubtGroup,
    };
  });
}

/** AsciiDoc and Sphinx count the links of an included file from the page that takes it in. */
function worksWhereIncluded({ link, claim: { document } }: MissingPath, tree: Tree): boolean {
  if (!link || link.prefix !== undefined || !/^(asciidoc|rst)$/.test(document.format)) return false;
  return includersOf(document.path, tree).some((page) =>
    tree.has(resolveFrom(folderOf(page), link.name) ?? "\0"),
  );
}

/** A comment's link is read as a path too. */
function worksWhereBuilt({ link, claim: { document, name } }: MissingPath, tree: Tree): boolean {
  const isLink = link
    ? link.prefix === undefined
    : !isProse(document.format) && name.startsWith("../");
  return isLink && isResolvedByBuild(document, link?.name ?? name, tree);
}

/** The tracked files that a sparse or partial clone leaves off the disk, and their folders. */
async function notCheckedOut(tree: Tree, past: DocHistory): Promise<Set<string>> {
  const { files } = await past.removals();
  const absent = tree.offDisk().filter((path) => files.get(path) !== UNCOMMITTED);
  return new Set(absent.flatMap((path) => [path, ...foldersAbove(path)]));
}

function removed(
  missing: MissingPath,
  commit: string,
  successors: Successors | undefined,
  namesake: string | undefined,
  tree: Tree,
): Account {
  const { path, link, claim, base } = missing;
  const when = inCommit(commit);
  const evidence = `${path} is not in the repository. See ${showCommand(commit)}.`;
  if (!successors) {
    const folder = foldersAbove(path).findLast((one) => !tree.has(one));
    const cause = `${folder === undefined ? path : `${folder}/`} was removed ${when}`;
    const remedy = `Remove the ${link ? "link to" : "mention of"} \`${nameOf(path)}\` and what it describes, or point it at what took its place: \`${showCommand(commit)}\` shows the change.`;
    const copies = link || claim.inCommand ? [] : tree.endingIn(path);
    const seed = copies.find((copy) => isTemplate(copy.slice(0, -path.length)));
    const doubt = seed && `it may be in the reader's project, which gets it from ${seed}`;
    if (namesake !== undefined) {
      const message = `\`${path}\` was removed or moved ${when}.`;
      const hint = `Point it at what took its place, perhaps \`${namesake}\`, or remove it.`;
      return { message, remedy: hint, evidence, commit, cause, doubt };
    }
    return { message: `\`${path}\` was removed ${when}.`, remedy, evidence, commit, cause, doubt };
  }
  const { how, places } = successors;
  const now = listSome(
    places.map((one) => `\`${one}\``),
    3,
  );
  const message = {
    moved: `\`${path}\` was moved ${when} and is now ${now}.`,
    replaced: `\`${path}\` was replaced by ${now} ${when}.`,
    split: `\`${path}\` was split ${when} into ${now}.`,
  }[how];
  const [place = ""] = places;
  const account = { message, evidence, commit, successors: places };
  if (places.length > 1) return { ...account, remedy: "Point it at the one that is meant." };
  const isSameModule =
    folderOf(place) === path.replace(/\.\w+$/, "") && !isProse(claim.document.format);
  if (isSameModule)
    return {
      ...account,
      remedy: `Change it to \`${place}\`.`,
      doubt: "the module became a folder, and still has that name",
    };
  // The program that ran the old file may not run one in another language.
  const needsOtherProgram = claim.inCommand && /\.[cm]?js$/.test(path) && !/\.[cm]?js$/.test(place);
  if (needsOtherProgram) return { ...account, remedy: `Give the command that runs \`${place}\`.` };
  if (isLibraryRun(missing, place, tree))
    return { ...account, remedy: `Name the program's entry point: \`${place}\` is a library's.` };
  const repair = link
    ? relinked(link, place, tree)
    : { replacement: respelled(claim, base, place) };
  return { ...account, ...repair, remedy: `Change it to \`${repair.replacement ?? place}\`.` };
}

/** Whether a command that makes a program of a Go file would be given a library's. */
function isLibraryRun({ claim }: MissingPath, place: string, tree: Tree): boolean {
  if (!claim.inCommand || !place.endsWith(".go")) return false;
  const line = tree.read(claim.document.path, [])?.split("\n")[claim.line - 1] ?? "";
  return (
    /\bgo (run|build|install) /.test(line) && !/^package main\b/m.test(tree.read(place, []) ?? "")
  );
}

function invented({ path, claim, base, meant }: MissingPath, tree: Tree): Account {
  const [twin, otherTwin] = tree.inOtherCase(path);
  if (twin !== undefined && otherTwin === undefined) {
    const replacement = respelled(claim, base, twin);
    return {
      message: `\`${path}\` differs in letter case from \`${twin}\`.`,
      remedy: `Change it to \`${replacement ?? twin}\`.`,
      evidence: `No commit has ${path}, and letter case counts on Linux.`,
      replacement,
    };
  }
  // A skill may come from another project, where a file of that name does something else.
  const isGuess =
    meant !== undefined &&
    folderOf(meant) !== folderOf(path) &&
    tree.skillOf(claim.document.path) !== undefined;
  const namesake = isGuess ? meant : nearNamesake(path, tree);
  const hint = namesake !== undefined ? `, perhaps \`${namesake}\`` : "";
  const replacement = meant && !isGuess ? respelled(claim, base, meant) : undefined;
  return {
    message: `\`${path}\` does not exist, and never has.`,
    remedy: replacement
      ? `Change it to \`${replacement}\`.`
      : `Name the ${claim.name.endsWith("/") ? "folder" : "file"} that is meant${hint}, or remove the mention.`,
    evidence: `No commit has ${path}.`,
    replacement,
  };
}
