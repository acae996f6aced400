import { memoize } from "../../../domain/collections.js";
import { isOneSlip } from "../../../domain/suggest.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { isFlag, mayDeclareCommands } from "../command-lines.js";
import { isProse } from "../documents.js";
import type { Facts } from "../read/arguments.js";
import { absentEverywhere, outsideManual, spellingsOf } from "./living-names.js";
import { isNegated } from "./wording.js";

/** With its dashes. Shorter flags are one letter from too many others. */
const SHORTEST = 10;
/** Their parsers take the start of a flag for the flag. */
const ABBREVIATES = /\.(py|rb|c|cc|cpp)$/;

/** Of flags that the code never had, those that are a slip for just one that it has. `declared` gives the file of each declaration. */
export async function misspelledFlags(
  claims: readonly Claim<Facts>[],
  declared: ReadonlyMap<string, string>,
  { tree, past }: Evidence,
): Promise<Candidate[]> {
  const open = claims.filter(
    ({ name, text, program, document }) =>
      isFlag(text) &&
      name.length >= SHORTEST &&
      isProse(document.format) &&
      (program !== undefined || name.slice(2).includes("-")),
  );
  if (open.length === 0) return [];
  const flags = [...declared].filter(([one]) => isFlag(one));
  const meantBy = memoize((name: string) => flags.filter(([flag]) => isSlip(name, flag)));
  const slips = open.flatMap((claim) => {
    const [[now, path] = [], another] = meantBy(claim.name);
    if (!now || !path || another || (now.startsWith(claim.name) && ABBREVIATES.test(path)))
      return [];
    return { claim, now, path };
  });
  if (slips.length === 0) return [];
  // A script may give it to another program, and a parser may make it of a field.
  const formsOf = (name: string): string[] => [name, ...spellingsOf(name.slice(2))];
  const isUse = outsideManual(tree);
  const absent = await absentEverywhere(
    slips.flatMap(({ claim }) => formsOf(claim.name)),
    tree,
    past,
    "flag-slips",
    (word, code, offset, path) =>
      isFlag(word) ? isUse(word, code, offset, path) : mayDeclareCommands(path),
  );
  return slips
    .filter(({ claim }) => formsOf(claim.name).every((form) => absent.has(form)))
    .map(({ claim, now, path }) => ({
      claim,
      kind: "stale-command",
      subject: `flag ${claim.text}`,
      message: `The code has no flag \`${claim.text}\`, but ${path} declares \`${now}\`.`,
      remedy: `Change it to \`${now}\`.`,
      evidence: `No code or configuration holds ${claim.text}, which is one slip away from ${now}.`,
      replacement: now,
      successors: [now],
      doubt: isNegated(claim) ? "the sentence rules it out" : undefined,
    }));
}

/** One slip, or the words in another order. */
function isSlip(written: string, flag: string): boolean {
  if (written.length !== flag.length && /[\d_]/.test(written + flag)) return false;
  const words = (name: string): string => name.split("-").sort().join();
  return isOneSlip(written, flag) || words(written) === words(flag);
}
