const FILLER = new Set(
  `about after again all also always and another any are because been before being both but can
  cannot could did didn does doesn don during each even every for from get got had has have how
  into isn its just may more most must never not now off once one only other our out over same
  should since some still such than that the their them then there these they this those though
  through too two until use used very was wasn were what when where which while who why will with
  without would yet you your surprise surprising surprisingly unexpected unexpectedly turned time`.split(
    /\s+/,
  ),
);

/** The words of a text in lower case, with no markup or punctuation, for comparing two copies of it. */
export function plainWords(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join(" ");
}

/** The words that carry a text's meaning, as written, by their stems. */
export function keywords(text: string): Map<string, string> {
  const words = plainWords(text)
    .split(" ")
    .filter(
      (word) =>
        (word.length > 2 || /^(?:ci|db|ui|pr)$/.test(word)) &&
        !FILLER.has(word) &&
        !/^\d+$/.test(word),
    );
  return new Map(words.map((word) => [stem(word), word]));
}

function stem(word: string): string {
  return word
    .replace(/ie[sd]$/, "y")
    .replace(/(?<=.{3})(?:ures?|ing|ed|es|(?<!s)s|ly|e)$/, "")
    .replace(/(.)\1$/, "$1");
}

/** The stems of `wanted` that `held` has too. */
export function sharedStems(wanted: Map<string, string>, held: Map<string, string>): string[] {
  return [...wanted.keys()].filter((word) => held.has(word));
}

/** How much of `wanted` is in `held`, from 0 to 1. */
export function shareHeld(wanted: Map<string, string>, held: Map<string, string>): number {
  return sharedStems(wanted, held).length / (wanted.size || 1);
}
