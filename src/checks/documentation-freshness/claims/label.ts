import { memoize, once } from "../../../domain/collections.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { ClaimKind } from "../claim-kind.js";
import { definitionReader } from "../definitions.js";
import type { DocHistory } from "../doc-history.js";
import { lossesOf, pinpoint } from "../judge/losses.js";
import type { Tree } from "../tree.js";

const BUILT_IN = /^(genindex|(py-)?modindex|search)$/;
const READS_OTHERS = /intersphinx|autosectionlabel/;
/** Any extension but Sphinx's own may make labels. */
const HAS_EXTENSIONS = /\bextensions\b[^\]]*["'](?!sphinx\.ext\.)\w[\w.]*["']/;

/** A Sphinx `:ref:` names a label. Another project may define it, so one that never existed counts only in a site that reads no others. */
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
    const settingsOf = memoize((path: string) => {
      const site = tree.publisherOf(path);
      const settings = site?.generator === "sphinx" && site.settings.replace(/^\s*#.*/gm, "");
      return settings === false || READS_OTHERS.test(settings) ? undefined : settings;
    });
    // An extension starts its labels with a word of its own.
    const firstWord = (name: string): string => name.replace(/[-_.].*/, "");
    const families = once(() => new Set([...labels()].map(firstWord)));
    const isOwn = ({ name, document }: Claim): boolean => {
      const settings = settingsOf(document.path);
      if (settings === undefined) return false;
      return !HAS_EXTENSIONS.test(settings) || families().has(firstWord(name));
    };
    const never = claims
      .filter((claim) => !losses.has(claim.name) && isOwn(claim))
      .filter(({ name }) => /^[\w.-]+$/.test(name) && !BUILT_IN.test(name) && !labels().has(name))
      .map((claim): Candidate => ({
        claim,
        kind: "broken-anchor",
        subject: `label ${claim.name}`,
        message: `No page has the label \`${claim.name}\`.`,
        remedy: "Refer to the label that is meant, or remove the reference.",
        evidence: `Nothing defines ${claim.name}, and the site takes no labels from other projects.`,
      }));
    const removed = stale.map(({ claim, loss }): Candidate => {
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
        doubt: isTitle(claim, tree)
          ? "the site makes a label of each title, and one has these words"
          : undefined,
      };
    });
    return [...removed, ...never];
  },
};

function isTitle({ name, document }: Claim, tree: Tree): boolean {
  if (!tree.publisherOf(document.path)?.settings.includes("autosectionlabel")) return false;
  return tree.files.some(
    (path) =>
      path.endsWith(".rst") &&
      `\n${tree.read(path, []) ?? ""}`.toLowerCase().includes(`\n${name}\n`),
  );
}

function labelsIn(tree: Tree, { gaps }: DocHistory): Set<string> {
  const read = definitionReader("page.rst");
  const labels = tree.files
    .filter((path) => /\.(rst|md|py|txt|inc)$/.test(path))
    .flatMap((path) => tree.read(path, gaps)?.match(/\.\. +_.*|^\(.+\)=$|:name: .+/gm) ?? [])
    .map((line) => line.replace(/^:name: (.+)/, ".. _$1:"))
    .flatMap((line) =>
      line.endsWith("=") ? line.slice(1, -2) : read(line).map(({ name }) => name),
    );
  return new Set(labels);
}
