import {
  type KeptFinding,
  mergeReviews,
  packReads,
  pathKey,
  readsOf,
  type Review,
  stampOf,
} from "../../domain/review.js";
import { readHead } from "../../repo/head.js";
import type { Assignment, Carried } from "../assignment.js";
import type { Verified } from "../verify/claim.js";
import type { View } from "../view.js";
import { questionOf } from "./survey.js";

export interface NewReview {
  read: ReadonlySet<string>;
  found: Verified[];
  /** The earlier findings that it leaves standing. */
  carried: Carried[];
}

/** The assignment's reviews with one more, less what no longer matters. */
export async function withReview(
  assignment: Assignment,
  { read, found, carried }: NewReview,
): Promise<Review[]> {
  const { view, rule, now, reviews } = assignment;
  const stamps = new Map((await assignment.subjects()).map(({ path, stamp }) => [path, stamp]));
  // Outside the scope, only the reading of a file with a finding needs a record.
  const hadFinding = new Set(reviews.flatMap(({ findings }) => findings.map(({ path }) => path)));
  const recorded = [...read].filter((path) => stamps.has(path) || hadFinding.has(path));
  const { commit } = await readHead(view.repo);
  const last = Math.max(0, ...reviews.map(({ at }) => Date.parse(at)));
  const review: Review = {
    at: new Date(Math.max(now.getTime(), last + 1)).toISOString(),
    ...(commit && { commit }),
    asked: questionOf(rule),
    read: packReads(recorded.map((path) => [pathKey(path), stamps.get(path) ?? stampOf("", "")])),
    findings: found.map((claim) => toKept(view, claim)),
  };

  const present = new Set([...(await view.files())].map(pathKey));
  const standing = new Set(carried.map(({ kept }) => kept));
  const stood = new Set(assignment.carried.map(({ kept }) => kept));
  // A quote can come back, as on another branch, and its file would then count as read.
  const isKept = (finding: KeptFinding): boolean =>
    standing.has(finding) || (!stood.has(finding) && stamps.has(finding.path));
  const earlier = reviews.map((each) => ({
    ...each,
    read: packReads([...readsOf(each)].filter(([key]) => present.has(key))),
    findings: each.findings.filter(isKept),
  }));
  return mergeReviews(earlier, [review]);
}

function toKept(view: View, { observation, missing, because, edits }: Verified): KeptFinding {
  const { path, line, quote, message, remedy } = observation;
  // No secret is stored, and masking one in an edit would change the edit.
  const isSafe = because && edits && view.maskedJson(edits) === JSON.stringify(edits);
  const finding = {
    path,
    line,
    quote,
    missing,
    because,
    message,
    remedy,
    ...(isSafe && { edits }),
  };
  return JSON.parse(view.maskedJson(finding)) as KeptFinding;
}

/** Reviews as they may leave this machine. */
export function withoutEdits(reviews: Review[]): Review[] {
  return reviews.map((review) => ({
    ...review,
    findings: review.findings.map(({ edits, ...finding }) => finding),
  }));
}
