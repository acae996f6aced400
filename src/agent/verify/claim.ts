import type { Observation } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import type { Rule } from "../../domain/rule.js";
import { clip, foldSpace } from "../../domain/text.js";
import type { Claim } from "../answer.js";
import { Refusal, type View } from "../view.js";
import { type Absence, describeAbsence, proveAbsent } from "./absence.js";
import { type Anchor, anchorOf } from "./anchor.js";
import { proveBecause } from "./because.js";
import { checkCitations } from "./citations.js";
import { type Edit, proposalOf } from "./edits.js";

const MAX_WORDS = 2000;

/** A claim that the repository bears out. */
export interface Verified
  extends Pick<Anchor, "lastLine" | "range">, Pick<Claim, "because" | "edits"> {
  observation: Omit<Observation, "fix"> & { path: string; fix?: Edit[] };
  missing?: Absence;
  /** Why its edits are not used. */
  setAside?: string;
}

export interface Strictness {
  /** A quote, and any edit, needs the other side of its claim. */
  needsBecause?: boolean;
  /** Its message was checked when it was first found. */
  isEarlier?: boolean;
}

/** Checks one claim against the repository. Throws a `Refusal` that says why it does not stand. */
export async function verifyClaim(
  view: View,
  rule: Rule,
  claim: Claim,
  { needsBecause, isEarlier }: Strictness,
): Promise<Verified> {
  const path = await view.resolve(claim.path);
  const missing = claim.missing && (await proveAbsent(view, claim.missing, path));
  const inScope = ruleScope(rule);
  if (!inScope(path) && !(missing && inScope(missing.path))) {
    throw new Refusal(`${path || "."} is outside the rule's Paths, or in its Exclude.`);
  }
  const anchor = await anchorOf(view, path, { ...claim, missing });
  const { subject, line, quote, lastLine, range } = anchor;
  const other = claim.because && (await proveBecause(view, rule, claim.because, path, anchor));
  if (needsBecause && !other && (quote ? !missing : claim.edits?.length)) {
    throw new Refusal(
      "It has no `because`. Quote what shows that it is wrong, or say what is missing.",
    );
  }
  if (!isEarlier) await checkCitations(view, claim.message, path);

  const words = (text: string): string => clip(foldSpace(view.mask(text)), MAX_WORDS);
  const { fix, setAside } = await proposalOf(view, rule, { ...claim, path, line, quote, missing });
  const proof = [other && quote, missing && describeAbsence(missing), other?.evidence].filter(
    Boolean,
  );
  const observation = {
    path: path || ".",
    subject,
    ...(line !== undefined && { line }),
    ...(quote !== undefined && { quote }),
    message: words(claim.message),
    remedy: words(claim.remedy),
    ...(proof.length > 0 && { evidence: view.mask(proof.join("\n")) }),
    ...(fix && { fix }),
  };
  return {
    observation,
    lastLine,
    range,
    missing,
    because: other?.because,
    edits: fix && claim.edits,
    setAside,
  };
}
