import { distance } from "fastest-levenshtein";
import { groupBy, memoize, unique } from "../../../domain/collections.js";
import { lineAround } from "../../../repo/history/literals.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { definitionReader, isSample } from "../definitions.js";
import { isProse } from "../documents.js";
import { absentEverywhere, absentFromProduct, outsideManual, spellingsOf } from "./living-names.js";
import { isNegated } from "./wording.js";

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const SHORTEST_WORD = 5;

/** Of names that the code never had, those that are a slip for one that it declares. `known` are the documented names that it has. */
export async function misspelledNames(
  claims: readonly Claim[],
  known: readonly string[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const open = claims.filter(({ document }) => isProse(document.format));
  const repairsOf = memoize(repairsFrom(known));
  const undeclared = await absentFromProduct(
    open.flatMap(({ name }) => repairsOf(name)),
    evidence.tree,
    evidence.past,
    "repairs",
    (word, code, offset, path) =>
      !isSample(path) &&
      definitionReader(path)(lineAround(code, offset).text).some(({ name }) => name === word),
  );
  const meant = (name: string): string[] => repairsOf(name).filter((one) => !undeclared.has(one));
  return misspelled(open, meant, { kind: "stale-identifier", noun: "symbol" }, evidence);
}

/** Of flags that the code never had, those that are a slip for one of `declared`. */
export function misspelledFlags(
  claims: readonly Claim[],
  declared: ReadonlySet<string>,
  evidence: Evidence,
): Promise<Candidate[]> {
  const repairsOf = repairsFrom(declared);
  const meant = (name: string): string[] => repairsOf(name).filter((one) => declared.has(one));
  return misspelled(claims, meant, { kind: "stale-command", noun: "flag" }, evidence);
}

function wordsOf(name: string): string[] {
  return name.match(WORD) ?? [];
}

/** For a name, those that it may be a slip for: with one word spelled as in `known`, or a flag with two words in the other order. */
function repairsFrom(known: Iterable<string>): (name: string) => string[] {
  const vocabulary = new Set([...known].flatMap(wordsOf).map((word) => word.toLowerCase()));
  // A word that starts or ends otherwise is another word, or its plural.
  const endsOf = (word: string): string => `${word[0]}${word.at(-1)}`;
  const byEnds = groupBy(vocabulary, endsOf);
  const meantBy = memoize((word: string): string[] =>
    word.length < SHORTEST_WORD || vocabulary.has(word)
      ? []
      : (byEnds.get(endsOf(word)) ?? []).filter((other) => isSlip(word, other)),
  );
  return (name) => {
    const words = wordsOf(name);
    if (words.length < 2) return [];
    const withWords = (changed: string[]): string => {
      let at = 0;
      return name.replace(WORD, (old) => inCaseOf(old, changed[at++] ?? ""));
    };
    const respelled = words.flatMap((word, at) =>
      meantBy(word.toLowerCase()).map((other) => words.with(at, other)),
    );
    const swapped = (name.startsWith("--") ? words.slice(1) : []).map((word, at) =>
      words.toSpliced(at, 2, word, words[at] ?? ""),
    );
    return [...respelled, ...swapped].map(withWords).filter((other) => other !== name);
  };
}

/** A letter too many or too few, or two in the other order. A different letter makes another word too often. */
function isSlip(word: string, other: string): boolean {
  if (other.length < SHORTEST_WORD) return false;
  if (word.length !== other.length) return distance(word, other) === 1;
  return distance(word, other) === 2 && [...word].sort().join() === [...other].sort().join();
}

function inCaseOf(model: string, word: string): string {
  if (model === model.toUpperCase()) return word.toUpperCase();
  return word.toLowerCase().replace(/^./, (first) => (model < "a" ? first.toUpperCase() : first));
}

/**
 * The claims that are in no code, in any style, and are a slip for exactly one name that is declared.
 * `meant` gives those names.
 */
async function misspelled(
  claims: readonly Claim[],
  meant: (name: string) => string[],
  { kind, noun }: { kind: string; noun: string },
  { tree, past }: Evidence,
): Promise<Candidate[]> {
  const slips = claims.flatMap((claim) => {
    const [now, another] = unique(meant(claim.name));
    return now === undefined || another !== undefined ? [] : { claim, now };
  });
  const formsOf = ({ name }: Claim): string[] => [name, ...spellingsOf(name.replace(/^--/, ""))];
  const forms = slips.flatMap(({ claim }) => formsOf(claim));
  const absent = await absentEverywhere(forms, tree, past, `${noun}-slips`, outsideManual(tree));
  return slips
    .filter(({ claim }) => formsOf(claim).every((form) => absent.has(form)))
    .map(({ claim, now }) => {
      const replacement = claim.text.replace(claim.name, now);
      return {
        claim,
        kind,
        subject: `${noun} ${claim.name}`,
        message: `The code has no \`${claim.name}\`, but it declares \`${now}\`.`,
        remedy: `Change it to \`${replacement}\`.`,
        evidence: `No code or configuration holds ${claim.name}, and only ${now} is spelled nearly so.`,
        replacement,
        successors: [now],
        doubt: isNegated(claim) ? "the sentence rules it out" : undefined,
      };
    });
}
