import { memoize } from "../../domain/collections.js";
import { pathKey, readsOf, type Review, type Stamp, stampOf } from "../../domain/review.js";
import type { Rule } from "../../domain/rule.js";
import { digest } from "../../state/home.js";
import { REVIEW_SIZE } from "../settings.js";
import type { View } from "../view.js";
import { type CodeReference, referenceFinder } from "./references.js";
import { filesInScope } from "./scope.js";

const TOO_LONG = `It is over ${REVIEW_SIZE.characters} characters, which is too long for one review.`;
const SAMPLE = /^[ \t]*(?:```+\w|\.\. code|\[source)|::$/gm;

/** A file in a rule's scope, as it is today. */
export interface Subject {
  path: string;
  /** In characters. */
  size: number;
  /** How many code samples it has. */
  samples: number;
  code: CodeReference[];
  stamp: Stamp;
  /** Why no review can read it. */
  obstacle?: string;
}

export interface SurveyedFile extends Subject {
  state: "read" | "unread" | "changed" | "code-changed";
  /** The commit at which it was last read. */
  readAt?: string;
}

export async function subjectsOf(
  view: View,
  rule: Rule,
  check: string | undefined,
): Promise<Subject[]> {
  const referredTo = await referenceFinder(view);
  const contentOf = memoize((path: string) => digest(view.textIfReadable(path) ?? ""));
  return [...(await filesInScope(view, rule, check))].map(([path, text]) => {
    if (typeof text !== "string" || text.length > REVIEW_SIZE.characters) {
      const obstacle = typeof text === "string" ? TOO_LONG : text.message;
      return { path, size: 0, samples: 0, code: [], stamp: stampOf(contentOf(path), ""), obstacle };
    }
    const code = referredTo(path, text);
    const contents = code.map((each) => each.path + contentOf(each.path)).sort();
    return {
      path,
      size: text.length,
      samples: text.match(SAMPLE)?.length ?? 0,
      code,
      stamp: stampOf(text, contents.join()),
    };
  });
}

/** A file that was read for another question is unread for this one. */
export function questionOf({ whatItChecks, threshold }: Rule): string {
  return digest(JSON.stringify([whatItChecks, threshold])).slice(0, 8);
}

/** Each of `subjects`, with what `reviews` know of it. */
export function survey(subjects: Subject[], rule: Rule, reviews: Review[]): SurveyedFile[] {
  const asked = questionOf(rule);
  const known = new Map<string, Stamp & { commit?: string }>();
  for (const review of reviews.filter((each) => each.asked === asked)) {
    for (const [key, stamp] of readsOf(review)) known.set(key, { ...stamp, commit: review.commit });
  }
  return subjects.map((subject) => {
    const then = known.get(pathKey(subject.path));
    if (!then) return { ...subject, state: "unread" };
    const ifSameText = then.code === subject.stamp.code ? "read" : "code-changed";
    return {
      ...subject,
      state: then.own === subject.stamp.own ? ifSameText : "changed",
      readAt: then.commit,
    };
  });
}
