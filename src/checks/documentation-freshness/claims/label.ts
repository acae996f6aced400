import { once } from "../../../domain/collections.js";
import { inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import { definitionReader } from "../definitions.js";
import type { DocHistory } from "../doc-history.js";
import { lossesOf, pinpoint } from "../judge/losses.js";
import type { Tree } from "../tree.js";

/** A Sphinx `:ref:` names a label. Another project may define it, so only a removed one counts. */
export const label: ClaimKind = {
  isLink: true,
  read: { role: (role, text) => (role === "ref" ? [{ text, name: text.toLowerCase() }] : []) },
  async judge(claims, evidence) {
    const { tree, past } = evidence;
    const labels = once(() => labelsIn(tree, past));
    const losses = await lossesOf(claims, ["label"], evidence);
    const stale = claims.flatMap((claim) => {
      const [loss] = losses.get(claim.name) ?? [];
      return loss && !labels().has(claim.name) ? { claim, loss } : [];
    });
    const exact = await pinpoint(
      past,
      stale.map(({ loss }) => loss),
    );
    return stale.map(({ claim, loss }) => {
      const { name, path, commit, source } = exact.get(loss) ?? loss;
      return {
        claim,
        kind: "broken-anchor",
        subject: `label ${name}`,
        message: `The label \`${name}\` was removed from ${path} ${inCommit(commit)}.`,
        remedy: "Refer to the label that took its place, or remove the reference.",
        evidence: `${showCommand(commit)} removes "${source}", and nothing defines ${name} now.`,
        commit,
        mustPredate: true,
      };
    });
  },
};

function labelsIn(tree: Tree, { gaps }: DocHistory): Set<string> {
  const read = definitionReader("page.rst");
  const labels = tree.files
    .filter((path) => /\.(rst|md|py|txt|inc)$/.test(path))
    .flatMap((path) => tree.read(path, gaps)?.match(/\.\. _.*|^\(.+\)=$/gm) ?? [])
    .flatMap((line) =>
      line.endsWith("=") ? line.slice(1, -2) : read(line).map(({ name }) => name),
    );
  return new Set(labels);
}
