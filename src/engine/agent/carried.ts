import { storedReviews } from "../../agent/coverage/store.js";
import type { CheckContext } from "../../checks/check.js";
import type { Observation } from "../../domain/finding.js";
import type { Outcome } from "../../domain/outcome.js";

/** What earlier reviews on this machine found, for a run that has no model. Such a run applies no model's edits. */
export async function carriedObservations(
  { repo, rule, env, stateFolder }: CheckContext,
  proved: Outcome | undefined,
): Promise<Observation[]> {
  const reviews = storedReviews(stateFolder, rule);
  if (!reviews.some(({ findings }) => findings.length > 0)) return [];
  const [{ View }, { carriedFindings }, { unprovedObservations }] = await Promise.all([
    import("../../agent/view.js"),
    import("../../agent/open-findings.js"),
    import("../../agent/verify/same-place.js"),
  ]);
  const view = new View(repo, env);
  const carried = await carriedFindings({ view, rule }, reviews);
  return unprovedObservations(view, carried, proved).map(({ fix, ...observation }) => observation);
}
