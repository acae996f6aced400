import { memoize } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { isRootReadme } from "../../../repo/document-kinds.js";
import type { Candidate } from "../candidate.js";
import type { Tree } from "../tree.js";

const COPY = { lines: 10, share: 0.9 };
const DOUBT = "it repeats the README at the root, so a build may copy it and undo a fix";

/** The README is judged itself. Only a relative link can work there and fail in its copy. */
export function weighReadmeCopies(candidates: readonly Candidate[], tree: Tree): Candidate[] {
  const linesOf = (path: string): string[] => tree.read(path, [])?.match(/\S.*/g) ?? [];
  const isCopy = memoize((path: string): boolean => {
    const name = nameOf(path);
    if (name === path || !isRootReadme(name) || !tree.has(name)) return false;
    const [own, original] = [linesOf(path), new Set(linesOf(name))];
    const shared = own.filter((line) => original.has(line)).length;
    return shared >= Math.max(COPY.lines, own.length * COPY.share);
  });
  return candidates.map((one) => {
    const { document, name } = one.claim;
    const isRelativeLink = one.kind.startsWith("broken-") && !/^(https?:|#)/.test(name);
    return one.doubt || isRelativeLink || !isCopy(document.path)
      ? one
      : { ...one, doubt: DOUBT, doubtGroup: document.path };
  });
}
