import { InputError } from "../../domain/errors.js";
import { type Gap, type Outcome, ran, unknown } from "../../domain/outcome.js";
import type { RejectedClaim } from "../../domain/result.js";
import { clip, count, foldSpace } from "../../domain/text.js";
import { type Answer, toClaim } from "../answer.js";
import type { Assignment } from "../assignment.js";
import { Refusal, type View } from "../view.js";
import { type Verified, verifyClaim } from "./claim.js";
import { isProved, onePerPlace } from "./same-place.js";

type RawClaim = Answer["findings"][number];

export interface Review {
  outcome: Outcome;
  /** The claims behind the outcome's observations. */
  kept: Verified[];
  rejected: RejectedClaim[];
}

/** The one verifier, behind both the API and `submit`. */
export async function reviewAnswer(assignment: Assignment, answer: Answer): Promise<Review> {
  const checked = await Promise.all(answer.findings.map((claim) => checkClaim(assignment, claim)));
  const rejected = checked.filter((claim) => "reason" in claim);
  const verified = checked.filter((claim) => "observation" in claim);
  if (verified.length === 0 && rejected.length > 0) {
    const outcome = unknown(
      "agent-failed",
      `The agent made ${count(rejected.length, "claim")}, and none could be verified.`,
      "Read the rejected claims, then have the rule judged again.",
    );
    return { outcome, kept: [], rejected };
  }

  const proved = assignment.proved?.observations ?? [];
  const kept = onePerPlace(verified.filter((claim) => !proved.some((p) => isProved(claim, p))));
  const gaps = answer.notChecked.map((gap) => toGap(assignment.view, gap));
  const observations = kept.map(({ observation }) => observation);
  return { outcome: ran(observations, { gaps }), kept, rejected };
}

export async function checkClaim(
  { view, rule }: Pick<Assignment, "view" | "rule">,
  claim: RawClaim,
): Promise<Verified | RejectedClaim> {
  try {
    return await verifyClaim(view, rule, toClaim(claim));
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

/** The first answer with its mends. What was verified stays, and so does a failed claim that was not tried again. */
export async function withMends(
  assignment: Assignment,
  first: Answer,
  second: Answer,
): Promise<Answer> {
  const checked = await Promise.all(first.findings.map((claim) => checkClaim(assignment, claim)));
  const failed = first.findings.filter((_, index) => "reason" in (checked[index] ?? {}));
  const sound = first.findings.filter((claim) => !failed.includes(claim));
  const retries = second.findings.filter(
    (claim) =>
      !sound.some(({ path, quote }) => path === claim.path && quote && quote === claim.quote),
  );
  const abandoned = failed.filter(
    ({ path, message }) =>
      !retries.some((claim) => claim.path === path || claim.message === message),
  );
  const gaps = new Map(
    [...first.notChecked, ...second.notChecked].map((gap) => [JSON.stringify(gap), gap]),
  );
  return { findings: [...sound, ...second.findings, ...abandoned], notChecked: [...gaps.values()] };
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
