import { readRemote } from "../../../repo/head.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim } from "../claim.js";
import { isProse } from "../documents.js";
import { absentEverywhere, MANUAL, outsideManual, withoutComments } from "./living-names.js";
import { type Loss, pinpoint, textsBefore } from "./losses.js";
import {
  doubtAboutName,
  doubtInTime,
  fits,
  fitsFile,
  type NameFacts,
  otherSpellings,
} from "./name-doubts.js";
import { projectOf } from "./project.js";
import { isRegistered, mayBeRegistered } from "./registered-names.js";
import { isGivenAsExample, speaksOfThePast } from "./wording.js";

type Claim = AnyClaim<NameFacts>;

const NOUNS: Record<string, string> = {
  variable: "The environment variable ",
  field: "The option or field ",
  key: "The option or field ",
};

/** The claims whose name a commit removed, and that no code holds in any spelling. */
export async function judgeRemoved(
  claims: readonly Claim[],
  losses: ReadonlyMap<string, Loss[]>,
  doubtOnPage: (claim: Claim, loss: Loss) => string | undefined,
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree, past } = evidence;
  const recent = await past.recentCommits();
  const found = claims.flatMap((claim) => {
    const all = losses.get(claim.name)?.filter((one) => fits(one, claim)) ?? [];
    // A package that was dropped as a whole may only have had a copy.
    const isInLivingPackage = ({ path }: Loss): boolean => tree.has(path.split("/", 2).join("/"));
    const fitting = [...all.filter(isInLivingPackage), ...all];
    const loss =
      fitting.find(({ kind }) => kind === "symbol" || kind === "variable") ??
      fitting.find(({ kind }) => kind === "field") ??
      fitting.find(({ kind }) => kind === "literal") ??
      fitting.find(({ kind }) => kind === "key") ??
      fitting[0];
    // In time, a word as plain as `start` or `PORT` comes to mean something else.
    const isPlain =
      claim.isPlainWord ||
      (/^\$?[A-Z]([a-z]+|[A-Z]+)$/.test(claim.text) && claim.use === undefined) ||
      (loss?.kind === "variable" && !loss.name.includes("_"));
    if (!loss || (isPlain && !recent.has(loss.commit))) return [];
    // The gate would drop it too, but only after the costly search for its commit.
    return speaksOfThePast(claim, recent.has(loss.commit)) ? [] : { claim, loss };
  });
  const spellings = ({ claim, loss }: (typeof found)[number]): string[] =>
    claim.use === "import" ? [] : [loss.name, ...otherSpellings(loss, claim)];
  const gone = await absentEverywhere(
    found.flatMap(spellings),
    tree,
    past,
    "spellings",
    outsideManual(tree),
  );
  const isAllGone = (one: (typeof found)[number]): boolean =>
    spellings(one).every((name) => gone.has(name));
  // What the manual's own code defined may live on there, as when its file is renamed.
  const isOfManual = ({ loss, claim: { document } }: (typeof found)[number]): boolean =>
    MANUAL.test(loss.path) || (!isProse(document.format) && MANUAL.test(document.path));
  const ofManual = found.filter(isOfManual).map(({ loss }) => loss.name);
  const leftManual = await absentEverywhere(ofManual, tree, past, "manual");
  const stale = found
    .filter((one) => !isOfManual(one) || leftManual.has(one.loss.name))
    .filter((one) => isAllGone(one) || (gone.has(one.loss.name) && mayBeRegistered(one.loss)));
  const exact = await pinpoint(
    past,
    stale.map(({ loss }) => loss),
  );
  const remote = stale.length > 0 ? await readRemote(tree.repo) : undefined;
  const before = await textsBefore(past, exact.values());
  return stale.flatMap(({ claim, loss: rough }) => {
    const loss = exact.get(rough) ?? rough;
    const { kind, name, path, commit, source } = loss;
    const code = withoutComments(path, before(loss));
    // It was only ever an example in a comment.
    if (!code.includes(name) || !fitsFile(loss, claim, code)) return [];
    if (!isAllGone({ claim, loss: rough }) && !isRegistered(name, code)) return [];
    return {
      claim,
      kind: "stale-identifier",
      subject: `symbol ${name}`,
      message: `${NOUNS[kind] ?? ""}\`${name}\` was removed from ${path} ${inCommit(commit)}.`,
      remedy: "Name what took its place, or remove the mention.",
      evidence: `${showCommand(commit)} removes "${source}", and nothing defines or uses ${name} now.`,
      commit,
      definedIn: path,
      // An agent file's list of tools or options is about this project, even if written from memory.
      mustPredate: !claim.isEntry,
      isOwnName: claim.isDeclared || claim.use === "import",
      lostFrom: {
        path,
        mayBeAnothers:
          kind === "symbol" &&
          claim.use !== "import" &&
          !projectOf(evidence).packages.has(claim.owner ?? ""),
        doubtInTime: doubtInTime(claim, loss, code),
      },
      // Every sample is an example, and its names must work all the same.
      doubt:
        doubtOnPage(claim, loss) ??
        (!recent.has(commit) && claim.use === undefined && isGivenAsExample(claim)
          ? "it is given as an example"
          : undefined) ??
        doubtAboutName(claim, loss, code, evidence, remote?.repository),
    };
  });
}
