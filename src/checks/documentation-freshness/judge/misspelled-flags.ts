import { distance } from "fastest-levenshtein";
import { memoize } from "../../../domain/collections.js";
import type { Candidate } from "../candidate.js";
import type { Evidence } from "../claim-kind.js";
import type { Claim } from "../claim.js";
import { commandLineOf, isFlag, mayDeclareCommands } from "../command-lines.js";
import { isProse } from "../documents.js";
import type { Facts } from "../read/arguments.js";
import { absentEverywhere, outsideManual, spellingsOf } from "./living-names.js";
import { isNegated } from "./wording.js";

/** With its dashes. Shorter flags are one letter from too many others. */
const SHORTEST = 10;
/** Their parsers take the start of a flag for the flag. */
const ABBREVIATES = /\.(py|rb|c|cc|cpp)$/;

/** Of flags that the code never had, those that are a slip for just one that `files` declare. */
export async function misspelledFlags(
  claims: readonly Claim<Facts>[],
  files: readonly string[],
  evidence: Evidence,
): Promise<Candidate[]> {
  const { tree, past, cache } = evidence;
  const open = claims.filter(
    ({ name, text, program, document }) =>
      isFlag(text) &&
      name.length >= SHORTEST &&
      isProse(document.format) &&
      (program !== undefined || name.slice(2).includes("-")),
  );
  if (open.length === 0) return [];
  const declared = new Map(
    files.flatMap((path) =>
      (cache.get("command line", path, commandLineOf) ?? [])
        .filter(isFlag)
        .map((flag) => [flag, path] as const),
    ),
  );
  const meantBy = memoize((name: string) => [...declared].filter(([flag]) => isSlip(name, flag)));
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

/** A letter too many or too few, or two letters or the words in another order. */
function isSlip(written: string, flag: string): boolean {
  const sorted = (name: string, by: string): string => name.split(by).sort().join();
  if (written.length !== flag.length)
    return distance(written, flag) === 1 && !/[\d_]/.test(written + flag);
  return (
    sorted(written, "-") === sorted(flag, "-") ||
    (distance(written, flag) === 2 && sorted(written, "") === sorted(flag, ""))
  );
}
