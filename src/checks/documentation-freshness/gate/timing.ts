import { groupBy, unique } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import { isInstructions } from "../../../repo/document-kinds.js";
import { remembered } from "../../../repo/history/cache.js";
import { UNCOMMITTED } from "../../../repo/history/context.js";
import type { Change, LogCommit } from "../../../repo/history/log.js";
import { askOf, versionName, versionsOf } from "../../../repo/history/versions.js";
import { languageOf } from "../../../repo/languages.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import { isForContributors, isProse } from "../documents.js";
import { unspokenPaths } from "../judge/living-names.js";
import { isAgentFile } from "../judge/bases.js";
import { soundsOld } from "../judge/wording.js";
import type { Tree } from "../tree.js";

/**
 * Asks whether each claim was there when its commit broke it. One that was written afterwards never was true, or
 * means something else. Where history is short, or the text is not yet committed, a recent removal needs no such proof.
 */
export async function weighTiming(
  candidates: readonly Candidate[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree, past } = evidence;
  const [recent, log, { unchanged }] = await Promise.all([
    past.recentCommits(),
    past.log(),
    tree.repo.listing(),
  ]);
  const open = candidates.filter(({ commit, doubt }) => commit && commit !== UNCOMMITTED && !doubt);
  const old = new Set(open.filter(({ commit = "" }) => !recent.has(commit)));
  const isLong = (log?.commits.length ?? 0) > recent.size;
  const needsProof = (one: Candidate): boolean =>
    old.has(one) ||
    one.neverTrue !== undefined ||
    !isProse(one.claim.document.format) ||
    (isLong && unchanged.has(one.claim.document.path));
  const proved = new Set(open.filter(needsProof));
  const paths = new Set([...old].filter(({ kind }) => kind === "stale-path"));
  const written = new Set(candidates.filter((one) => !one.doubt && mayBeWrittenForReader(one)));
  const [late, unspoken] = await Promise.all([
    writtenLater([...proved], evidence),
    unspokenPaths(
      [
        ...[...paths].map((one) => spokenAs(one, tree)),
        ...[...written].map(({ claim }) => nameOf(claim.name)),
      ],
      tree,
      past,
    ),
  ]);
  return candidates.map((candidate) => {
    const { claim, kind, subject, mustPredate, neverTrue } = candidate;
    const doubtful = (doubt: string): Candidate => ({ ...candidate, doubt });
    const isSpoken =
      (paths.has(candidate) && !unspoken.has(spokenAs(candidate, tree))) ||
      (written.has(candidate) && !unspoken.has(nameOf(claim.name)));
    if (isSpoken) {
      return doubtful("the code still names it, so it may be a file of the user's");
    }
    if (proved.has(candidate) && !neverTrue && soundsOld(claim))
      return doubtful("the text around it tells of the past");
    if (!late.has(candidate)) return candidate;
    if (neverTrue) return { claim, kind, subject, ...neverTrue };
    // An agent writes from memory, and other agents then act on it.
    const isFromMemory =
      !mustPredate && late.get(candidate) === "later" && isAgentFile(claim.document.path);
    // A contributor's command has to run here, whenever it was written.
    const isRunHere =
      (kind === "stale-path"
        ? !mustPredate || !isInstructions(claim.document.path)
        : kind === "stale-script" && !mustPredate) &&
      claim.inCommand &&
      isForContributors(claim.document);
    return isFromMemory || isRunHere || candidate.isOwnName
      ? { ...candidate, replacement: undefined }
      : doubtful("it was written after the change, and may mean something else");
  });
}

/** A data file, at the top or in a hidden folder, that a page for users names. The project's own copy may have been one of many. */
function mayBeWrittenForReader({ kind, commit, claim: { name, document } }: Candidate): boolean {
  return (
    kind === "stale-path" &&
    commit !== undefined &&
    /^(\.\/)?(\.(?!github\/)\w.*\/)?[^/]*\.\w+$/.test(name) &&
    !languageOf(name) &&
    isProse(document.format) &&
    !isForContributors(document)
  );
}

/** A tool's own folder, hidden or long gone from here, is often named in its code by itself and joined to the rest. */
function spokenAs({ claim, successors, subject }: Candidate, tree: Tree): string {
  const name = claim.name.replace(/^[./]*\/|\/$/g, "");
  const top = /^[^/]+(?=\/)/.exec(name)?.[0];
  if (top === undefined || top === ".github") return name;
  const isGone =
    !successors && subject === `path ${name}` && !tree.has(top) && !/\.\w+$/.test(name);
  return top.startsWith(".") || isGone ? top : name;
}

/** What an old version of the document must hold. */
function wording(
  { kind, claim, neverTrue }: Candidate,
  isRecent: boolean,
  { tree }: Evidence,
): string {
  // The start and the extension of a link change when its document or its site moves.
  if (neverTrue && kind === "broken-anchor") return claim.text.slice(claim.text.indexOf("#"));
  if (neverTrue) return nameOf(claim.text.replace(/\/*([?#].*)?$/, "")).replace(/\.mdx?$/, "");
  // An identifier may live on in a dependency, and a line that was rewritten long since vouches for it.
  const line =
    kind === "stale-identifier" &&
    !isRecent &&
    tree.read(claim.document.path, [])?.split("\n")[claim.line - 1]?.trim();
  return line || claim.text;
}

/** The versions of a document from before a commit landed: the main line's, and a branch's that was written meanwhile. */
function versionsBefore(versions: readonly Change[], commit: LogCommit): Change[] {
  const { landed } = commit;
  const onMain = versions.find((one) => one.commit.isMainline && one.commit.rank > landed.rank);
  const onBranch = versions.find(
    (one) =>
      !one.commit.isMerge &&
      one.commit !== commit &&
      one.commit.authored < landed.date &&
      (one.commit.landed !== landed || one.commit.rank > commit.rank),
  );
  const inSameBranch = versions.find(
    (one) => one.commit.landed === landed && one.commit.rank > commit.rank,
  );
  return unique([onMain, onBranch, inSameBranch].filter((one) => one !== undefined));
}

/** Those that their document did not yet hold. `together` is for one that the commit itself wrote, so that its writer knew. */
async function writtenLater(
  candidates: readonly Candidate[],
  evidence: Evidence,
): Promise<Map<Candidate, "later" | "together">> {
  const { past } = evidence;
  if (candidates.length === 0) return new Map();
  const late = await past.ask("When references were written", async () => {
    const [log, recent, histories] = await Promise.all([
      past.log(),
      past.recentCommits(),
      versionsOf(past, unique(candidates.map(({ claim }) => claim.document.path))),
    ]);
    const asked = candidates.map((candidate) => {
      const [commit, versions] = [
        log?.commit(candidate.commit ?? ""),
        histories.get(candidate.claim.document.path) ?? [],
      ];
      const text = wording(candidate, recent.has(candidate.commit ?? ""), evidence);
      const probe = (version: Change): Probe => ({
        id: `${versionName(version)}\0${text}`,
        version,
        text,
      });
      const own = versions.filter((one) => one.commit === commit || one.commit === commit?.landed);
      return {
        candidate,
        before: commit ? versionsBefore(versions, commit).map(probe) : [],
        during: own.map(probe),
      };
    });
    const holds = await answer(
      asked.flatMap(({ before, during }) => [...before, ...during]),
      evidence,
    );
    return asked
      .filter(({ before }) => !before.some(holds))
      .map(
        ({ candidate, during }) => [candidate, during.some(holds) ? "together" : "later"] as const,
      );
  });
  const byName = groupBy(late ?? [], ([{ claim, subject }]) => `${claim.document.path} ${subject}`);
  // One rewritten line vouches for an identifier throughout its document.
  const vouched = candidates.filter(
    ({ kind, claim, subject }) =>
      kind === "stale-identifier" && byName.has(`${claim.document.path} ${subject}`),
  );
  return new Map([...vouched.map((one) => [one, "later"] as const), ...(late ?? [])]);
}

/** A formatter pads a table's cells again whenever one of them grows. */
function unpadded(text: string): string {
  return text.replace(/ {2,}/g, " ");
}

interface Probe {
  id: string;
  version: Change;
  text: string;
}

async function answer(
  probes: readonly Probe[],
  { past }: Evidence,
): Promise<(probe: Probe) => boolean> {
  const byId = new Map(probes.map((probe) => [probe.id, probe]));
  const answers = await remembered(past, { name: "mentions" }, [...byId.keys()], async (ids) => {
    const asked = ids
      .flatMap((id) => byId.get(id) ?? [])
      .map(({ id, version, text }) => ({
        id,
        version,
        question: {
          versions: [],
          holds: (old: string | undefined) => old?.includes(unpadded(text)) ?? false,
        },
      }));
    const holding = await askOf(past, asked, (bytes) => unpadded(readableText(bytes)));
    return asked.map(({ id, question }) => [id, holding.has(question)] as const);
  });
  return ({ id }) => answers.get(id) ?? false;
}
