import type { Rule } from "../../domain/rule.js";
import { clip, foldSpace } from "../../domain/text.js";
import type { Claim } from "../answer.js";
import { Refusal, type View } from "../view.js";
import { describeAbsence, proveAbsent } from "./absence.js";
import { type Anchor, quoteAnchor } from "./anchor.js";
import { findQuote, occurrences } from "./quote.js";

type Because = NonNullable<Claim["because"]>;

/** Verifies the other side of a claim that is at `anchor` in `place`, and gives it in its plain spelling and in words. */
export async function proveBecause(
  view: View,
  rule: Rule,
  because: Because,
  place: string,
  anchor: Anchor,
): Promise<{ because: Because; evidence: string }> {
  try {
    const missing = because.missing && (await proveAbsent(view, because.missing, place));
    const quoted = because.quote?.trim()
      ? await otherQuote(view, rule, because, place, anchor)
      : undefined;
    if (!missing && !quoted) throw new Refusal("It needs `path` and `quote`, or `missing`.");
    const evidence = [quoted?.evidence, missing && describeAbsence(missing)]
      .filter(Boolean)
      .join("\n");
    return { because: { ...quoted?.because, ...(missing && { missing }) }, evidence };
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(`Its \`because\` does not hold. ${error.message}`)
      : error;
  }
}

async function otherQuote(
  view: View,
  rule: Rule,
  { path: given, quote = "", line }: Because,
  place: string,
  own: Anchor,
): Promise<{ because: Because; evidence: string }> {
  if (given === undefined) {
    if (!findQuote(rule.text, quote))
      throw new Refusal("It has no `path`, and the rule does not say that.");
    return { because: { quote }, evidence: `The rule says: ${clip(foldSpace(quote), 300)}` };
  }
  const path = await view.resolve(given);
  const other = await quoteAnchor(
    view,
    path,
    quote,
    line ?? (await firstWholeLine(view, path, quote)),
  );
  if (path === place && overlap(own, other))
    throw new Refusal("It quotes the text at fault. Quote what shows that text to be wrong.");
  // `tries = 5` is also the start of `tries = 50`.
  if (other.splitsWord)
    throw new Refusal(
      `The quote starts or ends inside a word or number, on line ${other.line} of ${path}.`,
    );
  const evidence = `${path}:${other.line} has: ${clip(foldSpace(other.quote ?? ""), 300)}`;
  return { because: { path, quote: other.quote }, evidence };
}

async function firstWholeLine(
  view: View,
  path: string,
  quote: string,
): Promise<number | undefined> {
  for (const passage of occurrences(await view.text(path), foldSpace(quote)))
    if (!passage.splitsWord) return passage.line;
  return undefined;
}

/** Whether two quotes of one file share any text. */
export function overlap(
  { range: a }: Pick<Anchor, "range">,
  { range: b }: Pick<Anchor, "range">,
): boolean {
  return a !== undefined && b !== undefined && a[0] < b[1] && b[0] < a[1];
}
