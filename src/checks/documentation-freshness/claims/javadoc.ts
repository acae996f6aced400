import { groupBy } from "../../../domain/collections.js";
import { folderOf, nameOf } from "../../../domain/paths.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import type { Removals } from "../doc-history.js";
import type { Tree } from "../tree.js";

export interface Facts {
  /** The host, or the AsciiDoc attribute, with which the address starts. */
  start: string;
}

/** The last step of a package, and a class. An address with a version's number is not of today's code. */
const CLASS_PAGE =
  /^(\{[\w-]+\}|https?:\/\/[\w.-]+)(?![^#]*\d\.\d)[\w./-]*\/([a-z]\w*\/[A-Z]\w*)[\w.]*\.html(?:#|$)/;
/** How many classes must be here, and what share of those under one start, to show that the pages are this project's. */
const OWN = { count: 3, share: 0.7 };

/** A link into the project's own Javadoc leads to a class that it has. */
export const javadoc: ClaimKind<Facts> = {
  isLink: true,
  read: {
    link(address) {
      const [, start, name] = CLASS_PAGE.exec(address) ?? [];
      return start && name ? [{ text: address, name, start }] : [];
    },
  },
  async judge(claims, { tree, past }) {
    const removals = await past.removals();
    const isHere = ({ name }: Claim): boolean =>
      [".java", ".kt", ".html"].some((extension) => tree.endingIn(name + extension).length > 0);
    const count = (some: Claim[]): number => new Set(some.map(({ name }) => name)).size;
    return [...groupBy(claims, ({ start }) => start).values()]
      .filter((all) => count(all.filter(isHere)) >= Math.max(OWN.count, count(all) * OWN.share))
      .flatMap((all) => all.filter((claim) => !isHere(claim)))
      .flatMap((claim) => missedClass(claim, tree, removals) ?? []);
  },
};

/** Undefined where no source file ever had its name, since a build may make the class. */
function missedClass(claim: Claim, tree: Tree, removals: Removals): Candidate | undefined {
  const file = `${claim.name}.java`;
  const isSource = (path: string): boolean => path.includes("src/main/");
  const gone = removals.endingIn(file).find(isSource);
  const commit = gone && removals.files.get(gone);
  const place = tree.endingIn(nameOf(file)).find(isSource);
  if (!commit && !place) return undefined;
  return {
    claim,
    kind: "broken-link",
    subject: `class ${claim.name}`,
    message: `The link leads to the Javadoc of \`${nameOf(claim.name)}\`, which is not in the package \`${folderOf(claim.name)}\`.`,
    remedy: `Link to the class that is meant${place ? `, perhaps that of \`${place}\`` : ""}, or remove the link.`,
    evidence: commit
      ? `${gone} was removed ${inCommit(commit)}. See ${showCommand(commit)}.`
      : `No source file ends in ${file}.`,
    commit,
  };
}
