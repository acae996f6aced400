import { groupBy, memoize, unique } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { isOneSlip } from "../../../domain/suggest.js";
import { lineAround } from "../../../repo/history/literals.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { definitionReader, isSample } from "../definitions.js";
import { isProse } from "../documents.js";
import { absentEverywhere, absentFromProduct, outsideManual, spellingsOf } from "./living-names.js";
import { isNegated } from "./wording.js";

const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;
const SHORTEST_WORD = 5;

/** Of names that the code never had, those that are a slip for just one that it declares. `known` are the documented names that it has. */
export async function misspelledNames(
  claims: readonly Claim[],
  known: readonly string[],
  { tree, past }: Evidence,
): Promise<Candidate[]> {
  const open = claims.filter(({ document }) => isProse(document.format));
  if (open.length === 0) return [];
  const repairsOf = repairsFrom([...known, ...new Set([...tree.product()].map(nameOf))]);
  const undeclared = await absentFromProduct(
    open.flatMap(({ name }) => repairsOf(name)),
    tree,
    past,
    "repairs",
    (word, code, offset, path) =>
      !isSample(path) &&
      definitionReader(path)(lineAround(code, offset).text).some(({ name }) => name === word),
  );
  const slips = open.flatMap((claim) => {
    const [now, another] = repairsOf(claim.name).filter((one) => !undeclared.has(one));
    return now === undefined || another !== undefined ? [] : { claim, now };
  });
  const spellings = slips.flatMap(({ claim }) => spellingsOf(claim.name));
  const absent = await absentEverywhere(spellings, tree, past, "slips", outsideManual(tree));
  return slips
    .filter(({ claim }) => spellingsOf(claim.name).every((one) => absent.has(one)))
    .map(({ claim, now }) => {
      const replacement = claim.text.replace(claim.name, now);
      return {
        claim,
        kind: "stale-identifier",
        subject: `symbol ${claim.name}`,
        message: `The code has no \`${claim.name}\`, but it declares \`${now}\`.`,
        remedy: `Change it to \`${replacement}\`.`,
        evidence: `No code or configuration holds ${claim.name}, which is one slip away from ${now}.`,
        replacement,
        successors: [now],
        doubt: isNegated(claim) ? "the sentence rules it out" : undefined,
      };
    });
}

/** For a name of several words, the same with one word spelled as in `names`. */
function repairsFrom(names: readonly string[]): (name: string) => string[] {
  const vocabulary = new Set(
    unique(names.join(" ").match(WORD) ?? []).map((word) => word.toLowerCase()),
  );
  // A word that starts or ends otherwise is another word, or its plural.
  const endsOf = (word: string): string => `${word[0]}${word.at(-1)}`;
  const byEnds = groupBy(vocabulary, endsOf);
  const meantBy = memoize((word: string): string[] =>
    vocabulary.has(word) ? [] : (byEnds.get(endsOf(word)) ?? []).filter((one) => isSlip(word, one)),
  );
  return memoize((name: string) => {
    const words = [...name.matchAll(WORD)];
    return (words.length > 1 ? words : []).flatMap(({ 0: word, index }) =>
      meantBy(word.toLowerCase()).map(
        (meant) =>
          name.slice(0, index + 1) +
          (/[a-z]/.test(word) ? meant : meant.toUpperCase()).slice(1) +
          name.slice(index + word.length),
      ),
    );
  });
}

function isSlip(word: string, other: string): boolean {
  return Math.min(word.length, other.length) >= SHORTEST_WORD && isOneSlip(word, other);
}
