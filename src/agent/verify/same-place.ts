import type { Observation } from "../../domain/finding.js";
import type { Verified } from "./claim.js";
import { hasPhrase } from "./quote.js";

// A longer quote may hold other, unrelated drift, so it stands for its first line alone.
const SHORT_QUOTE_LINES = 3;

function linesOf({ observation: { line }, lastLine }: Verified): number[] {
  if (line === undefined || lastLine === undefined) return [];
  const length = lastLine - line + 1;
  return length > SHORT_QUOTE_LINES ? [line] : Array.from({ length }, (_, step) => line + step);
}

/** Whether a built-in check already proved what the claim says. */
export function isProved(claim: Verified, proved: Observation): boolean {
  const { observation, missing } = claim;
  const samePath = proved.path === observation.path;
  if (samePath && proved.line !== undefined && linesOf(claim).includes(proved.line)) return true;
  if (!missing) return false;
  const isAboutMissingPath = proved.path === missing.path;
  if (isAboutMissingPath && missing.text === undefined) return true;
  const said = [proved.subject, proved.quote, proved.message].join("\n");
  return (samePath || isAboutMissingPath) && hasPhrase(said, missing.text ?? missing.path);
}

function isSame(a: Verified, b: Verified): boolean {
  if (a.observation.path !== b.observation.path) return false;
  if (a.observation.subject === b.observation.subject) return true;
  const absence = ({ missing }: Verified): string => JSON.stringify(missing);
  if (a.missing && absence(a) === absence(b)) return true;
  return linesOf(a).some((line) => linesOf(b).includes(line));
}

/** One claim for each place, in file order. Which one stays does not depend on the order of different places. */
export function onePerPlace(claims: readonly Verified[]): Verified[] {
  const span = (claim: Verified): number => linesOf(claim).length || Infinity;
  const kept: Verified[] = [];
  for (const claim of claims.toSorted((a, b) => span(a) - span(b) || inFileOrder(a, b))) {
    const index = kept.findIndex((other) => isSame(claim, other));
    const first = kept[index];
    const { fix } = claim.observation;
    if (!first) kept.push(claim);
    else if (fix) kept[index] = { ...first, observation: { fix, ...first.observation } };
  }
  return kept.sort(inFileOrder);
}

function inFileOrder({ observation: a }: Verified, { observation: b }: Verified): number {
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0);
}
