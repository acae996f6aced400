import type { Candidate } from "./candidate.js";
import type { ClaimKind, Evidence } from "./claim.js";
import { weighAge } from "./judge/timing.js";
import { isInChangelog, speaksOfThePast } from "./judge/wording.js";

/** What one kind's judge returned. */
export interface Judged {
  kind: ClaimKind;
  candidates: Candidate[];
}

/** Every candidate passes through here. Those that come back without a doubt are findings. */
export async function gate(
  judged: readonly Judged[],
  { tree, past }: Evidence,
): Promise<Candidate[]> {
  const recent = await past.recentCommits();
  const present = judged.flatMap(({ kind, candidates }) =>
    candidates.filter(({ claim, commit = "" }) =>
      kind.isLink ? !isInChangelog(claim) : !speaksOfThePast(claim, recent.has(commit)),
    ),
  );
  return weighAge(present, tree, past);
}
