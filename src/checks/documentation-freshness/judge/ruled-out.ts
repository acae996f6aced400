import type { Claim } from "../claim.js";

const NEGATION = /\b(not|never|no|\w+n't|avoid|instead of|rather than)\b[^.;:!]{0,80}$/i;

/** Whether the sentence tells the reader not to use it, which stays true when it is gone. */
export function isRuledOut({ setting }: Claim): boolean {
  const { prose, offset } = setting();
  return NEGATION.test(prose.slice(Math.max(offset - 100, 0), offset));
}
