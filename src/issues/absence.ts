import { isOpen, type Source } from "../domain/finding.js";
import { isWithin } from "../domain/globs.js";
import { didRun, type NotChecked, type Result } from "../domain/result.js";
import { pointsAtSecret, withheldFingerprint } from "../domain/secret-places.js";
import { type Evidence, mayOverrule } from "./evidence.js";
import { memberKey } from "./members.js";

/** A finding as an issue remembers it, with the run that last changed that issue. */
export interface PastFinding extends Omit<NotChecked, "message"> {
  id: string;
  at: string;
  commit?: string;
  quote?: string;
  missed?: boolean;
  isSecret?: boolean;
  withheld?: boolean;
}

/** What it means that a result lacks a finding: it is gone, the agent missed it once, or nothing is known. */
export async function judgeAbsence(
  past: PastFinding,
  result: Result,
  evidence: Evidence,
): Promise<{ gone: boolean; detail: string } | undefined> {
  const { report, isQuoteGone } = evidence;
  const isSameRun = past.at === report.startedAt && past.commit === report.commit;
  if (!wasChecked(result, past) || (isSameRun && past.missed)) return undefined;
  if (!(await mayOverrule(past, evidence))) return undefined;
  const gone = (detail: string): { gone: boolean; detail: string } => ({ gone: true, detail });

  if (past.isSecret || past.withheld) {
    const standIn = withheldFingerprint(result.rule);
    const secrets = result.findings.filter((finding) => isOpen(finding) && pointsAtSecret(finding));
    const isWithheld = secrets.some(({ fingerprint }) => fingerprint === standIn);
    if (isWithheld && past.withheld) return gone("One issue now stands for this rule's findings.");
    // A report that withholds its secrets does not say which are gone, and one that lists them still has them.
    if (isWithheld || (past.id === standIn && secrets.length > 0)) return undefined;
  }
  const isThis = (fingerprint: string): boolean => memberKey(fingerprint) === memberKey(past.id);
  const doubt = result.doubtful?.find(({ fingerprints }) => fingerprints?.some(isThis));
  if (doubt) return gone(`The finding is now only doubtful: ${doubt.why}`);
  if (past.source !== "agent") return gone("The finding is gone.");
  if (past.path && past.quote && (await isQuoteGone(past.path, past.quote))) {
    return gone("The text that it quoted is gone.");
  }
  // A verdict from the cache is no second opinion.
  if (past.missed)
    return result.judgement?.cached ? undefined : gone("Two agent runs in a row did not find it.");
  return { gone: false, detail: "The agent did not find it. A second miss in a row closes it." };
}

/** Whether the part of the check that is `source` ran to the end on a path, or with none, everywhere. */
export function wasChecked(
  result: Result,
  { source, path, kind }: Omit<NotChecked, "message">,
): boolean {
  if (!didRun(result) || !hasRun(result, source)) return false;
  return !result.notChecked.some(
    (gap) =>
      gap.source === source &&
      (!gap.kind || !kind || gap.kind === kind) &&
      (!gap.path || !path || overlap(path, gap.path)),
  );
}

// A model's verdict alone says nothing of what a command or a built-in found, nor the other way round.
function hasRun({ runner, judgement }: Result, source: Source): boolean {
  if (source === "agent") return judgement !== undefined;
  if (runner.kind === "agent") return runner.check !== undefined;
  // A saved report may leave its runner out.
  return runner.kind !== "none" || judgement === undefined;
}

function overlap(path: string, gap: string): boolean {
  const folder = gap.replace(/^\.\/|\/+$/g, "");
  return folder === "." || folder === "" || isWithin(path, folder) || isWithin(folder, path);
}
