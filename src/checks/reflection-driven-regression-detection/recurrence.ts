import type { Reflection } from "../../harness/reflections.js";
import { keywords } from "../shared/wording.js";

export interface Surprise {
  entry: Reflection;
  words: Map<string, string>;
}

export interface Recurrences {
  /** Entries with clearly the same surprise, oldest first. An entry that is like no other is a group of one. */
  groups: [Surprise, ...Surprise[]][];
  /** Pairs that are only somewhat alike, closest first. */
  echoes: { earlier: Surprise; later: Surprise; likeness: number }[];
}

const UNSURPRISED =
  /^\W*(?:nothing (?:\w+ )?(?:unexpected|surprising|notable|major|new|much)|no (?:\w+ )?surprises?|(?:none|nothing|n\/a)\s*[-–—.,;:(]|(?:all|everything) went)/i;
const LEAST_SHARED_WORDS = 3;
const CLEARLY_ALIKE = 0.55;
const SOMEWHAT_ALIKE = 0.18;

/** Groups entries by the words of their surprises. Each is compared with a group's first, so that likeness cannot chain. */
export function findRecurrences(entries: Reflection[]): Recurrences {
  const found: Recurrences = { groups: [], echoes: [] };
  const groupsByWord = new Map<string, Recurrences["groups"]>();
  for (const entry of entries) {
    const later = { entry, words: keywords(entry.surprise) };
    if (later.words.size === 0 || UNSURPRISED.test(entry.surprise)) continue;

    const { group, shared, likeness } = closestGroup(later, groupsByWord);
    const isRepeat = likeness === 1 && entry.surprise.length >= 10;
    if (group && (isRepeat || (likeness >= CLEARLY_ALIKE && shared >= LEAST_SHARED_WORDS))) {
      group.push(later);
      continue;
    }
    if (group && likeness >= SOMEWHAT_ALIKE && shared > 1)
      found.echoes.push({ earlier: group[0], later, likeness });
    const own: [Surprise] = [later];
    found.groups.push(own);
    for (const word of later.words.keys()) {
      const holders = groupsByWord.get(word) ?? [];
      groupsByWord.set(word, holders);
      holders.push(own);
    }
  }
  found.echoes.sort((a, b) => b.likeness - a.likeness);
  return found;
}

/** Likeness is the Dice coefficient: the share of both texts' words that they have in common. */
function closestGroup(
  { words }: Surprise,
  groupsByWord: Map<string, Recurrences["groups"]>,
): { group?: Recurrences["groups"][number]; shared: number; likeness: number } {
  const counts = new Map<Recurrences["groups"][number], number>();
  for (const word of words.keys()) {
    for (const group of groupsByWord.get(word) ?? [])
      counts.set(group, (counts.get(group) ?? 0) + 1);
  }
  let closest: ReturnType<typeof closestGroup> = { shared: 0, likeness: 0 };
  for (const [group, shared] of counts) {
    const likeness = (2 * shared) / (words.size + group[0].words.size);
    if (likeness > closest.likeness) closest = { group, shared, likeness };
  }
  return closest;
}
