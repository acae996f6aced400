import type { Observation } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import type { Rule } from "../../domain/rule.js";
import { clip, foldSpace } from "../../domain/text.js";
import type { Claim } from "../answer.js";
import { Refusal, type View } from "../view.js";
import { type Absence, describeAbsence, proveAbsent } from "./absence.js";
import { type Edit, proposalOf } from "./edits.js";
import { closestLine, findQuote } from "./quote.js";

const MIN_QUOTE = 3;
const MAX_QUOTE = 1000;
const MAX_WORDS = 2000;

/** A claim that the repository bears out. */
export interface Verified {
  observation: Omit<Observation, "fix"> & { path: string; fix?: Edit[] };
  /** The last line of its quote. */
  lastLine?: number;
  missing?: Absence;
  /** Why its edits are not used. */
  setAside?: string;
}

type Anchor = Pick<Observation, "subject" | "line" | "quote"> & Pick<Verified, "lastLine">;

/** Checks one claim against the repository. Throws a `Refusal` that says why it does not stand. */
export async function verifyClaim(view: View, rule: Rule, claim: Claim): Promise<Verified> {
  const path = await view.resolve(claim.path);
  const missing = claim.missing && (await proveAbsent(view, claim.missing, path));
  const inScope = ruleScope(rule);
  if (!inScope(path) && !(missing && inScope(missing.path))) {
    throw new Refusal(`${path || "."} is outside the rule's Paths, or in its Exclude.`);
  }
  const { lastLine, ...anchor } = await anchorOf(view, path, { ...claim, missing });
  const words = (text: string): string => clip(foldSpace(view.mask(text)), MAX_WORDS);
  const { line, quote } = anchor;
  const { fix, setAside } = await proposalOf(view, rule, { ...claim, path, line, quote, missing });
  const observation = {
    path: path || ".",
    ...anchor,
    message: words(claim.message),
    remedy: words(claim.remedy),
    ...(missing && { evidence: view.mask(describeAbsence(missing)) }),
    ...(fix && { fix }),
  };
  return { observation, lastLine, missing, setAside };
}

async function anchorOf(view: View, path: string, claim: Claim): Promise<Anchor> {
  const { quote, missing, line } = claim;
  if (quote?.trim()) return quoteAnchor(view, path, quote, line);
  if (!missing) throw new Refusal("It has neither a quote nor `missing`.");

  const subject = `missing ${missing.path} ${missing.text?.toLowerCase() ?? ""}`.trimEnd();
  if (path === missing.path || (await view.isFolder(path))) return { subject };
  const text = await view.text(path);
  const mention = findQuote(text, missing.text ?? missing.path, line);
  return { subject, ...(mention && { line: mention.line }) };
}

async function quoteAnchor(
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
    const hint = closest ? ` Line ${closest} comes closest.` : "";
    throw new Refusal(`The quote is not in ${path}.${hint}`);
  }
  const { line, lastLine } = passage;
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
  return { subject: foldSpace(lines[0] ?? ""), line, lastLine, quote: shown.slice(0, MAX_QUOTE) };
}
