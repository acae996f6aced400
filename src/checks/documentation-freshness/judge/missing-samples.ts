import { joined, nameOf } from "../../../domain/paths.js";
import { isRootReadme } from "../../../repo/document-kinds.js";
import type { Claim } from "../claim.js";
import type { DocHistory } from "../doc-history.js";
import { isForContributors } from "../documents.js";
import { resolveFrom, type Tree } from "../tree.js";
import { basesOf } from "./bases.js";
import { unspokenPaths } from "./living-names.js";
import type { MissingPath } from "./path-facts.js";
import { isGivenAsExample, isNegated } from "./wording.js";

const SAMPLE =
  /^(?!\/|\.\.|.*node_modules|vendor\/)[\w./-]+[._-](example|sample|template)(\.\w+)?$/;

const ENV_SAMPLE = /^\.?(env[._-](example|sample|template|dist)|(example|sample)[._-]env)$/;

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
    const isForEnv = ENV_SAMPLE.test(name);
    if (!isForEnv && !(inCommand && SAMPLE.test(name))) return [];
    if ([tree, removals].some((all) => all.endingIn(nameOf(name)).length > 0)) return [];
    const beside = isForEnv && !tree.skillOf(document.path) && sampleBeside(claim, tree);
    if (beside) return beside;
    if (!inCommand || !(isRootReadme(document.path) || isForContributors(document))) return [];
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

/** The one sample of variables, under another of the usual names, in the folder that a README or a guide describes. */
function sampleBeside(claim: Claim, tree: Tree): MissingPath | undefined {
  const { name, document } = claim;
  const isReadme = /^readme\./i.test(nameOf(document.path));
  if (!isReadme && !isForContributors(document)) return undefined;
  const [base, [meant, another] = []] =
    basesOf(claim, tree)
      .slice(0, isReadme ? 1 : undefined)
      .map(
        (one) => [one, tree.filesIn(one).filter((file) => ENV_SAMPLE.test(nameOf(file)))] as const,
      )
      .find(([, samples]) => samples.length > 0) ?? [];
  if (base === undefined || another !== undefined || isNegated(claim) || isGivenAsExample(claim))
    return undefined;
  return { claim, base, path: joined(base, name), meant, isOwnName: true };
}
