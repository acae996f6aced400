import { join } from "node:path";
import { InputError } from "../../domain/errors.js";
import { isObject } from "../../domain/json.js";
import { type KeptFinding, mergeReviews, type Review } from "../../domain/review.js";
import type { Rule } from "../../domain/rule.js";
import { digest } from "../../state/home.js";
import { whileLocked } from "../../state/lock.js";
import { readStored, writeStored } from "../../state/stored.js";

const VERSION = 1;

function fileOf(stateFolder: string, rule: Rule): string {
  return join(stateFolder, "agent", `${digest(rule.id).slice(0, 16)}.json`);
}

/** The reviews of a rule that this machine remembers. */
export function storedReviews(stateFolder: string, rule: Rule): Review[] {
  try {
    const { reviews, findings } = readStored(fileOf(stateFolder, rule), VERSION) ?? {};
    // Version 0.1.0 kept only findings.
    const first = {
      at: new Date(0).toISOString(),
      asked: "",
      read: "",
      findings: listOf(findings).filter(isFinding),
    };
    return mergeReviews([first], listOf(reviews).filter(isReview));
  } catch (error) {
    // With a damaged file everything counts as unread, so nothing is called clean.
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Keeps what another run has stored since `known` was read. */
export function storeReviews(
  stateFolder: string,
  rule: Rule,
  known: Review[],
  reviews: Review[],
): Promise<void> {
  const file = fileOf(stateFolder, rule);
  return whileLocked(file, () => {
    const others = storedReviews(stateFolder, rule).filter(
      ({ at }) => !known.some((each) => each.at === at),
    );
    writeStored(file, { version: VERSION, reviews: mergeReviews(others, reviews) }, 0o600);
  });
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function isFinding(entry: unknown): entry is KeptFinding {
  return isObject(entry) && typeof entry.path === "string" && typeof entry.message === "string";
}

function isReview(entry: unknown): entry is Review {
  if (!isObject(entry) || !Array.isArray(entry.findings)) return false;
  const isDated = typeof entry.at === "string" && !Number.isNaN(Date.parse(entry.at));
  return isDated && typeof entry.read === "string" && entry.findings.every(isFinding);
}
