import { isDocument } from "../../domain/fix-step.js";
import type { FixRecord } from "../../domain/result.js";
import { isSensitive } from "../../domain/secret-places.js";
import { secretMasker } from "../../domain/secrets.js";
import { patchOf } from "../../fixes/diff.js";
import { FixStopped } from "../../fixes/file-change.js";
import { verified } from "./gate.js";
import { authorLine, proofLines, proposalOf } from "./proposal.js";
import type { Session } from "./session.js";
import type { Kept } from "./tally.js";
import { without } from "./targets.js";
import { fixTitle } from "./title.js";
import type { Proof } from "./trial.js";

/** Commits a proved fix, or lets it wait in a patch, a dry run or for a yes. Later fixes build on it unless it was only shown. */
export async function handOver(
  proof: Proof,
  model: string | undefined,
  session: Session,
): Promise<{ kept: Kept; isBuiltOn: boolean }> {
  const { options, verifier } = session;
  const { changes, after, before } = proof;
  const { rule } = after;
  if (await wouldShowSecret(proof, session))
    throw new FixStopped(
      "declined",
      "This fix is left out of a public workflow's patch. Make it in a clone.",
    );
  // One edit can fix findings that were not in its batch.
  const gone = without(before.result.findings, after.result.findings);
  const lines = proofLines([rule.name], gone, changes, verifier.commandsFor(rule));
  const title = fixTitle(rule.name, gone, changes);
  const reason = "These are the first files of a fix that was proved whole.";
  const fix = { title, gone, reason, changes, proof: [...lines, authorLine(model)] };
  const wait = whyWaiting(proof, model, session);
  const record: FixRecord = wait
    ? await verified(changes, wait)
    : await session.gate.apply(proposalOf(fix, session.runContext.workspace.env), options);
  const isCommitted = record.state === "applied";
  const isBuiltOn = isCommitted || Boolean(options.patch ?? options.patchDir ?? options.dryRun);
  if (isBuiltOn) {
    session.keep(changes, isCommitted);
    verifier.advance([rule]);
  }
  return { kept: { record, gone, proof: lines, model }, isBuiltOn };
}

/** A scanner may name no file, and then only its fix says where the secret is. */
async function wouldShowSecret(
  { changes, before }: Proof,
  { withheld, runContext }: Session,
): Promise<boolean> {
  if (!withheld) return false;
  if (isSensitive(before.result) || changes.some(({ path }) => withheld.has(path))) return true;
  const diff = (await patchOf(changes)).toString();
  return secretMasker(runContext.workspace.env)(diff) !== diff;
}

function whyWaiting(
  { changes, after }: Proof,
  model: string | undefined,
  { options }: Session,
): string | undefined {
  const { apply, patch, patchDir, yes, confirm, dryRun, requested } = options;
  if (!apply) return `It ${dryRun ? "would be" : "is"} in ${patch ?? patchDir}.`;
  if (!model || yes || confirm || dryRun) return undefined;
  const how = "run it on a terminal, pass --yes, or use --patch FILE.";
  if (!requested && after.rule.fixByAgent)
    return `An unattended agent's fix goes through a pull request: ${how}`;
  return changes.every(({ path }) => isDocument(path))
    ? undefined
    : `A model's edit to source code needs a person's yes: ${how}`;
}
