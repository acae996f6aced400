import { groupBy, unique } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import { remembered } from "../../../repo/history/cache.js";
import type { Change, LogCommit } from "../../../repo/history/log.js";
import { askOf, versionName, versionsOf } from "../../../repo/history/versions.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";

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
export async function writtenLater(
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
