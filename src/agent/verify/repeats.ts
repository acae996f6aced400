import { isDocument } from "../../domain/fix-step.js";
import type { Observation } from "../../domain/finding.js";
import type { View } from "../view.js";
import type { Verified } from "./claim.js";
import { isProved } from "./same-place.js";

/** What a claim that repeats proved findings can add: a fix for those that have none. */
export function fixesFrom(
  view: View,
  claim: Verified,
  proved: readonly Observation[],
): { fixes: Observation[]; setAside?: string } {
  const { fix } = claim.observation;
  if (!fix) return { fixes: [], setAside: claim.setAside };
  const here = proved.filter((each) => isProved(view, claim, each));
  // A line can hold several findings, of which the edits may fix one.
  const edited = here.filter(({ quote, subject }) =>
    fix.some(({ old }) => old.includes(quote ?? subject)),
  );
  const unfixed = (edited.length > 0 ? edited : here).filter((each) => !each.fix);
  if (unfixed.length === 0) return { fixes: [], setAside: "the built-in check has its own fix" };
  // A fix to a built-in's finding is applied without the yes that a model's edit to code needs.
  if (!fix.every(({ path }) => isDocument(path))) {
    return { fixes: [], setAside: "a proved finding takes a model's edits only to documents" };
  }
  return { fixes: unfixed.map((each) => ({ ...each, fix })) };
}
