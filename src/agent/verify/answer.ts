import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import { type Observation, placeOf } from "../../domain/finding.js";
import { type Gap, type Outcome, ran, unknown } from "../../domain/outcome.js";
import type { RejectedClaim } from "../../domain/result.js";
import { clip, count, foldSpace } from "../../domain/text.js";
import { type Answer, type RawClaim, toClaim } from "../answer.js";
import type { Assignment } from "../assignment.js";
import { Refusal, type View } from "../view.js";
import { type Strictness, type Verified, verifyClaim } from "./claim.js";
import { fixesFrom } from "./repeats.js";
import { isProved, onePerPlace, unprovedObservations } from "./same-place.js";

const CROWDED =
  "Another finding is about the same text. Quote only the words that are wrong, or say both in one finding.";

export interface Checked {
  outcome: Outcome;
  /** The claims behind the outcome's observations. */
  kept: Verified[];
  rejected: RejectedClaim[];
  /** Those of `rejected` whose evidence failed. */
  unverified: RejectedClaim[];
  /** Findings of the built-in check, with the fixes that the agent proposed for them. */
  fixes: Observation[];
}

/** The one verifier, behind both the API and `submit`. */
export async function reviewAnswer(
  assignment: Assignment,
  answer: Answer,
  strictness: Strictness = {},
): Promise<Checked> {
  const { view } = assignment;
  const checked = await Promise.all(
    answer.findings.map((claim) => checkClaim(assignment, claim, strictness)),
  );
  const rejected = checked.filter((claim) => "reason" in claim);
  const verified = checked.filter((claim) => "observation" in claim);
  if (verified.length === 0 && rejected.length > 0) {
    const outcome = unknown(
      "agent-failed",
      `The agent made ${count(rejected.length, "claim")}, and none could be verified.`,
      "Read the rejected claims, then have the rule judged again.",
    );
    return { outcome, kept: [], rejected, unverified: rejected, fixes: [] };
  }

  const proved = assignment.proved?.observations ?? [];
  const repeats = verified.filter((claim) => proved.some((each) => isProved(view, claim, each)));
  const { kept, crowdedOut } = onePerPlace(verified.filter((claim) => !repeats.includes(claim)));
  const offers = repeats.map((claim) => ({ ...claim, ...fixesFrom(view, claim, proved) }));
  const notes = [...kept, ...offers].flatMap(({ observation, setAside }) =>
    setAside ? [`The edits for ${placeOf(observation)} are not used: ${setAside}.`] : [],
  );
  if (repeats.length > 0) {
    notes.push(`The built-in check had already proved ${repeats.length} of the agent's claims.`);
  }
  const gaps = answer.notChecked.map((gap) => toGap(assignment.view, gap));
  const observations = unprovedObservations(view, kept, assignment.proved);
  const outcome = ran(observations, { gaps, notes: unique(notes).map(assignment.view.mask) });
  const crowded = crowdedOut.map(({ observation: { path, line, message } }) => ({
    path,
    line,
    message,
    reason: CROWDED,
  }));
  return {
    outcome,
    kept,
    rejected: [...rejected, ...crowded],
    unverified: rejected,
    fixes: offers.flatMap(({ fixes }) => fixes),
  };
}

export async function checkClaim(
  { view, rule }: Pick<Assignment, "view" | "rule">,
  claim: RawClaim,
  strictness: Strictness,
): Promise<Verified | RejectedClaim> {
  try {
    return await verifyClaim(view, rule, toClaim(claim), strictness);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof InputError)) throw error;
    const { path, line, message } = claim;
    return {
      ...(typeof path === "string" && { path: shown(view, path) }),
      ...(Number.isSafeInteger(line) && Number(line) > 0 && { line: Number(line) }),
      message: typeof message === "string" ? shown(view, message) : "(no message)",
      reason: shown(view, error.message),
    };
  }
}

function toGap(view: View, { path, message }: Answer["notChecked"][number]): Gap {
  // A gap on a path that cannot be placed must hold every issue open, not none.
  const place = path && view.repo.inside(path);
  if (place && view.repo.kindOf(place)) return { path: place, message: shown(view, message) };
  return { message: shown(view, path ? `${path}: ${message}` : message) };
}

function shown(view: View, text: string): string {
  return clip(foldSpace(view.mask(text)), 500);
}
