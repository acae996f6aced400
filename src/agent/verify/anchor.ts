import type { Observation } from "../../domain/finding.js";
import { clip, foldSpace } from "../../domain/text.js";
import type { Claim } from "../answer.js";
import { Refusal, type View } from "../view.js";
import { closestLine, findQuote, type Passage } from "./quote.js";

const MIN_QUOTE = 3;
const MAX_QUOTE = 1000;

/** Where in its file a claim stands. */
export type Anchor = Pick<Observation, "subject" | "line" | "quote"> &
  Partial<Pick<Passage, "lastLine" | "range" | "splitsWord">>;

export async function anchorOf(view: View, path: string, claim: Claim): Promise<Anchor> {
  const { quote, missing, line } = claim;
  if (quote?.trim()) return quoteAnchor(view, path, quote, line);
  if (!missing) throw new Refusal("It has neither a quote nor `missing`.");

  const subject = `missing ${missing.path} ${missing.text?.toLowerCase() ?? ""}`.trimEnd();
  if (path === missing.path || (await view.isFolder(path))) return { subject };
  const text = await view.text(path);
  const mention = findQuote(text, missing.text ?? missing.path, line);
  return { subject, ...(mention && { line: mention.line }) };
}

export async function quoteAnchor(
  view: View,
  path: string,
  quote: string,
  near?: number,
): Promise<Anchor> {
  const text = await view.text(path);
  // A model behind the API has seen only the masked text.
  const passage = findQuote(text, quote, near) ?? findQuote(view.mask(text), quote, near);
  if (!passage) {
    const closest = closestLine(view.mask(text), quote);
    const words = clip(foldSpace(view.mask(text).split("\n")[(closest ?? 0) - 1] ?? ""), 200);
    const hint = closest ? ` Line ${closest} comes closest: ${words}` : "";
    throw new Refusal(`The quote is not in ${path}.${hint}`);
  }
  const { line, lastLine, range, splitsWord } = passage;
  if (line !== near && /^[ -~]*$/.test(passage.text) && passage.text.length < MIN_QUOTE) {
    throw new Refusal("The quote is too short to show a place. Give more of its line.");
  }
  const lines = text.split("\n", lastLine).slice(line - 1);
  // A quote of part of a secret would not look like one, so its whole lines are masked.
  const masked = view
    .mask(text)
    .split("\n", lastLine)
    .slice(line - 1)
    .join("\n");
  const shown = masked.includes(passage.text) ? passage.text : masked.trim();
  return {
    subject: foldSpace(lines[0] ?? ""),
    line,
    lastLine,
    range,
    splitsWord,
    quote: shown.slice(0, MAX_QUOTE),
  };
}
