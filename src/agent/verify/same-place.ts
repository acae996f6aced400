import type { Observation } from "../../domain/finding.js";
import type { Outcome } from "../../domain/outcome.js";
import { foldSpace } from "../../domain/text.js";
import type { View } from "../view.js";
import { overlap } from "./because.js";
import type { Verified } from "./claim.js";
import { hasPhrase } from "./quote.js";

// A longer quote may hold other, unrelated drift, so it stands for its first line alone.
const SHORT_QUOTE_LINES = 3;

function linesOf({ observation: { line }, lastLine }: Verified): number[] {
  if (line === undefined || lastLine === undefined) return [];
  const length = lastLine - line + 1;
  return length > SHORT_QUOTE_LINES ? [line] : Array.from({ length }, (_, step) => line + step);
}

/** Every line of a built-in's finding, which gives only the first on which its quote stands. */
export function provedLines(view: View, { path, line, quote }: Observation): number[] {
  if (path === undefined || line === undefined) return [];
  const lines = quote ? (view.textIfReadable(path)?.split("\n") ?? []) : [];
  const isRepeat = (text: string, index: number): boolean =>
    index >= line && text.includes(quote ?? "") && hasPhrase(text, quote ?? "");
  return [line, ...lines.flatMap((text, index) => (isRepeat(text, index) ? [index + 1] : []))];
}

/** Whether a built-in check already proved what the claim says. */
export function isProved(view: View, claim: Verified, proved: Observation): boolean {
  const { observation, missing } = claim;
  const samePath = proved.path === observation.path;
  const isThere =
    samePath && provedLines(view, proved).some((line) => linesOf(claim).includes(line));
  if (isThere && !isAboutOtherText(claim, proved)) return true;
  if (!missing) return false;
  const isAboutMissingPath = proved.path === missing.path;
  if (isAboutMissingPath && missing.text === undefined) return true;
  const said = [proved.subject, proved.quote, proved.message].join("\n");
  return (samePath || isAboutMissingPath) && hasPhrase(said, missing.text ?? missing.path);
}

/** A line with a proved finding can be wrong in a second way. */
function isAboutOtherText(
  { observation, because, missing }: Verified,
  { quote: proved }: Observation,
): boolean {
  const { quote = "", message, evidence = "", fix = [] } = observation;
  if (!proved || proved.includes(quote)) return false;
  const isEdited = fix.some((edit) => edit.old.includes(proved) && !edit.new.includes(proved));
  if (isEdited || `${message}\n${evidence}`.includes(proved)) return false;
  return !quote.includes(proved) || (because ?? missing) !== undefined;
}

export function isAtSamePlace(a: Verified, b: Verified): boolean {
  if (a.observation.path !== b.observation.path) return false;
  if (a.missing && isEqual(a.missing, b.missing) && !(a.range && b.range)) return true;
  return linesOf(a).some((line) => linesOf(b).includes(line));
}

function isEqual(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Whether `b` adds nothing to `a`. */
function isRepeatOf({ observation: a }: Verified, { observation: b }: Verified): boolean {
  return a.message === b.message && (!a.fix || !b.fix || isEqual(a.fix, b.fix));
}

function areApart(a: Verified, b: Verified): boolean {
  if (!isAtSamePlace(a, b)) return true;
  const hasSameGrounds = a.because !== undefined && isEqual(a.because, b.because);
  return (
    a.range !== undefined &&
    b.range !== undefined &&
    !overlap(a, b) &&
    !hasSameGrounds &&
    !isRepeatOf(a, b)
  );
}

/** One claim for each piece of text, in file order, and the others that could not be told apart from those. */
export function onePerPlace(claims: readonly Verified[]): {
  kept: Verified[];
  crowdedOut: Verified[];
} {
  const span = (claim: Verified): number => linesOf(claim).length || Infinity;
  const [kept, crowdedOut]: [Verified[], Verified[]] = [[], []];
  for (const claim of claims.toSorted((a, b) => span(a) - span(b) || inFileOrder(a, b))) {
    const index = kept.findIndex((other) => !areApart(claim, other));
    const first = kept[index];
    const { fix } = claim.observation;
    if (!first) kept.push(claim);
    else if (!isRepeatOf(first, claim)) crowdedOut.push(claim);
    else if (fix)
      kept[index] = { ...first, edits: claim.edits, observation: { ...first.observation, fix } };
  }
  return { kept: kept.sort(inFileOrder), crowdedOut };
}

/** The observations of the claims that a built-in has not proved, each with a subject of its own. */
export function unprovedObservations(
  view: View,
  claims: readonly Verified[],
  proved: Outcome | undefined,
): Observation[] {
  const unproved = claims.filter(
    (claim) => !proved?.observations.some((each) => isProved(view, claim, each)),
  );
  const taken = new Set<string>();
  return unproved.sort(inFileOrder).map(({ observation }) => {
    const { path, subject: first, quote = "" } = observation;
    // A subject is the text of a line, so a second claim on that line, or on an identical one, needs another.
    let subject = first;
    for (let n = 2; taken.has(`${path}\0${subject}`); n++)
      subject = `${first}\n${foldSpace(quote)}\n${n}`;
    taken.add(`${path}\0${subject}`);
    return { ...observation, subject };
  });
}

function inFileOrder(first: Verified, second: Verified): number {
  const [a, b] = [first.observation, second.observation];
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  return (a.line ?? 0) - (b.line ?? 0) || (first.range?.[0] ?? 0) - (second.range?.[0] ?? 0);
}
