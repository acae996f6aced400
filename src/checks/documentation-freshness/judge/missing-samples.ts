import { nameOf } from "../../../domain/paths.js";
import { isRootReadme } from "../../../repo/document-kinds.js";
import type { Claim } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { isForContributors } from "../documents.js";
import { resolveFrom, type Tree } from "../tree.js";
import { basesOf } from "./bases.js";
import { unspokenPaths } from "./living-names.js";
import type { MissingPath } from "./path-facts.js";

const SAMPLE =
  /^(?!\/|\.\.|.*node_modules|vendor\/)[\w./-]+[._-](example|sample|template)(\.\w+)?$/;

/** The sample that a setup step copies, as in `cp .env.example .env`, where no commit has a file of that name. */
export async function missingSamples(
  claims: readonly Claim[],
  tree: Tree,
  past: DocHistory,
): Promise<MissingPath[]> {
  const [removals, history] = await Promise.all([past.removals(), tree.repo.history()]);
  if (history !== "full") return [];
  const missing = claims.flatMap((claim): MissingPath | [] => {
    const { name, document, inCommand } = claim;
    if (!inCommand || !SAMPLE.test(name)) return [];
    const isSetup = isRootReadme(document.path) || isForContributors(document);
    if (!isSetup || [tree, removals].some((all) => all.endingIn(nameOf(name)).length > 0))
      return [];
    const page = tree.read(document.path, []) ?? "";
    const mayBeFetched = new RegExp(`://\\S+/${nameOf(name)}`).test(page);
    const isCopied = page.includes(`cp ${claim.text} `);
    const base = basesOf(claim, tree).at(-1);
    const path = base === undefined ? undefined : resolveFrom(base, name);
    if (mayBeFetched || !isCopied || base === undefined || !path || tree.has(path)) return [];
    return tree.skillOf(document.path) ? [] : { claim, path, base, isOwnName: true };
  });
  // A generator may write it.
  const names = missing.map(({ path }) => nameOf(path));
  const unspoken = await unspokenPaths(names, tree, past, "missing-samples");
  return missing.filter(({ path }) => unspoken.has(nameOf(path)));
}
