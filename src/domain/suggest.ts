import { distance } from "fastest-levenshtein";

/** The choice that `word` is most likely a slip for. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.toLowerCase();
  const reach = Math.max(2, Math.floor(typed.length / 4));
  const [best] = choices
    .map((choice) => ({ choice, gap: distance(typed, choice.toLowerCase()) }))
    .sort((a, b) => a.gap - b.gap);
  return best && best.gap <= reach && best.gap < typed.length ? best.choice : undefined;
}

/** A hint for a word that is none of the choices. */
export function suggest(word: string, choices: readonly string[]): string {
  const near = nearest(word, choices);
  const all = `Use one of: ${choices.join(", ")}.`;
  return near ? `Did you mean ${near}? ${all}` : all;
}

/** A letter too many or too few, or two in the other order. A different letter makes another word too often. */
export function isOneSlip(word: string, other: string): boolean {
  if (word.length !== other.length) return distance(word, other) === 1;
  return distance(word, other) === 2 && [...word].sort().join() === [...other].sort().join();
}
