import type { Answer } from "../../agent/answer.js";
import type { Assignment } from "../../agent/assignment.js";
import { coverageGaps } from "../../agent/coverage/gaps.js";
import { withoutEdits, withReview } from "../../agent/coverage/record.js";
import { storeReviews } from "../../agent/coverage/store.js";
import { survey } from "../../agent/coverage/survey.js";
import { type Checked, reviewAnswer } from "../../agent/verify/answer.js";
import type { Strictness } from "../../agent/verify/claim.js";
import { isAtSamePlace, unprovedObservations } from "../../agent/verify/same-place.js";
import { unique } from "../../domain/collections.js";
import { messageOf } from "../../domain/errors.js";
import { isWithin } from "../../domain/globs.js";
import type { Outcome } from "../../domain/outcome.js";
import type { Review } from "../../domain/review.js";
import type { Ruling } from "./judge.js";

type Conclusion = Omit<Ruling, "judgement">;

const UNSAID = {
  message: "The answer does not say which files were read, so none counts as read.",
};

/** Verifies an answer, remembers it in `stateFolder` where that is given, and adds what earlier reviews found and left unread. */
export async function conclude(
  assignment: Assignment,
  answer: Answer,
  strictness: Strictness,
  stateFolder?: string,
): Promise<Conclusion> {
  const { view, rule, proved } = assignment;
  const checked = await reviewAnswer(assignment, answer, strictness);
  const { outcome, kept, rejected, fixes } = checked;
  if (outcome.status !== "ran") return { ...(await withoutVerdict(assignment, outcome)), rejected };

  const read = await filesRead(assignment, answer, checked);
  const carried = assignment.carried.filter(
    (earlier) =>
      !read.has(earlier.kept.path) && !kept.some((claim) => isAtSamePlace(claim, earlier)),
  );
  const notes = [...(outcome.notes ?? [])];
  let { reviews } = assignment;
  if (stateFolder !== undefined) {
    reviews = await withReview(assignment, { read, found: kept, carried });
    await storeReviews(stateFolder, rule, assignment.reviews, reviews).catch((error: unknown) => {
      notes.push(`This review could not be remembered: ${messageOf(error)}`);
    });
  }
  const observations = unprovedObservations(view, [...kept, ...carried], proved);
  const gaps = [...(outcome.gaps ?? []), ...(answer.read ? [] : [UNSAID])];
  return {
    ...(await withCoverage(assignment, reviews, { ...outcome, observations, gaps, notes })),
    rejected,
    fixes,
  };
}

/** The ruling where no model gave a verdict. What earlier reviews found still stands. */
export async function withoutVerdict(
  assignment: Assignment,
  outcome: Outcome,
): Promise<Conclusion> {
  const { view, proved, carried, reviews } = assignment;
  const observations = unprovedObservations(view, carried, proved);
  return {
    ...(await withCoverage(assignment, reviews, { ...outcome, observations })),
    rejected: [],
  };
}

async function withCoverage(
  assignment: Assignment,
  reviews: Review[],
  outcome: Outcome,
): Promise<Pick<Ruling, "outcome" | "coverage" | "reviews">> {
  const files = survey(await assignment.subjects(), assignment.rule, reviews);
  const given = outcome.gaps ?? [];
  const unread = coverageGaps(files).filter(({ path }) => !given.some((gap) => gap.path === path));
  return {
    outcome: outcome.status === "ran" ? { ...outcome, gaps: [...given, ...unread] } : outcome,
    coverage: { read: files.filter(({ state }) => state === "read").length, total: files.length },
    reviews: withoutEdits(reviews),
  };
}

/** What an answer read, less the files that it says it could not check and those where a claim failed. */
async function filesRead(
  { view, carried }: Assignment,
  { read }: Answer,
  { outcome, unverified }: Checked,
): Promise<Set<string>> {
  if (!read) return new Set();
  const files = await view.files();
  const plain = (path: string): string => {
    const inside = view.repo.inside(path.replaceAll("\\", "/")) ?? path;
    return view.repo.realPath(inside) ?? inside;
  };
  const leftOut = [...(outcome.gaps ?? []), ...unverified].flatMap(({ path }) =>
    path ? [plain(path)] : [],
  );
  // A finding on a folder or an absent path has no file to read, and is in every briefing.
  const withoutFile = carried.map(({ kept }) => kept.path).filter((path) => !files.has(path));
  const paths = unique([...read.map(plain).filter((path) => files.has(path)), ...withoutFile]);
  return new Set(paths.filter((path) => !leftOut.some((place) => isWithin(path, place))));
}
