import type { Candidate } from "../candidate.js";
import type { Claim } from "../claim.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import { isInChangelog, isWarnedAgainst, speaksOfThePast } from "../judge/wording.js";
import { weighCoincidences } from "./coincidences.js";
import { weighLastRelease } from "./last-release.js";
import { weighLivingOn } from "./lives-on.js";
import { weighMovedOut } from "./moved-out.js";
import { weighNeverTrue } from "./never-true.js";
import { weighMarkup, weighPassage } from "./passages.js";
import { weighPublishedPrompts } from "./published-prompts.js";
import { weighReadmeCopies } from "./readme-copies.js";
import { weighRemedies } from "./remedies.js";
import { standingsOf } from "./standing.js";
import { weighTiming } from "./timing.js";

/** What one kind's judge returned. */
export interface Judged {
  kind: ClaimKind;
  candidates: Candidate[];
}

/**
 * Every candidate passes through here, and those that come back without a doubt are findings. That takes evidence
 * that the document speaks of the present, that the claim was true until a commit broke it or is a lone mistake,
 * and that the remedy does no harm. `claims` are all that were read, which show what refers to each document.
 */
export async function gate(
  judged: readonly Judged[],
  claims: readonly Claim[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const recent = await evidence.past.recentCommits();
  const current = judged.flatMap(({ kind, candidates }) =>
    candidates
      .filter(({ claim, commit = "" }) =>
        kind.isLink
          ? !isInChangelog(claim) || pointsToChangelog(claim)
          : !speaksOfThePast(claim, recent.has(commit)) && !isWarnedAgainst(claim),
      )
      .map((one) =>
        one.doubt ? one : (kind.isLink ? weighMarkup : weighPassage)(one, evidence.tree),
      ),
  );
  const standings = await standingsOf(
    current.filter(({ doubt }) => !doubt),
    claims,
    evidence,
  );
  const placed = current.map((candidate) => {
    const { doubt, group } = standings.get(candidate.claim.document.path) ?? {};
    return doubt ? { ...candidate, doubt, doubtGroup: group } : candidate;
  });
  const timed = await weighTiming(await weighMovedOut(placed, evidence), evidence);
  const proved = await weighLivingOn(weighNeverTrue(timed, claims, evidence.tree), evidence);
  const released = weighPublishedPrompts(await weighLastRelease(proved, evidence), evidence.tree);
  const meant = weighCoincidences(released, claims, evidence);
  return weighRemedies(weighReadmeCopies(meant, evidence.tree), evidence);
}

/** Whether it is a link to where the changes are listed, and no entry of that list. */
function pointsToChangelog({ setting, name }: Claim): boolean {
  const isUnderRelease = setting().headings.some((heading) => /\d\.\d/.test(heading));
  return !isUnderRelease && /change|release|history|news/i.test(name);
}
