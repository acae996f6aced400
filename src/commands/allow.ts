import { join } from "node:path";
import { unique } from "../domain/collections.js";
import { isoDay } from "../domain/dates.js";
import { InputError } from "../domain/errors.js";
import { isOpen, placeOf } from "../domain/finding.js";
import { findByPrefix, resolvePrefix } from "../domain/fingerprint-prefix.js";
import { secretMasker } from "../domain/secrets.js";
import { clip } from "../domain/text.js";
import { personOf } from "../repo/head.js";
import { whileLocked } from "../state/lock.js";
import type { Allowance } from "../trust/allowance-schema.js";
import { addAllowances, whyNotInBulk } from "../trust/allowances.js";
import { run } from "../engine/run.js";
import { type LastFinding, lastFindings } from "../engine/last-findings.js";
import type { Workspace } from "../engine/workspace.js";

export interface Decision {
  reason: string;
  until?: string;
  trustCommands?: boolean;
  dryRun?: boolean;
}

/** Accepts findings by fingerprint or unique prefix: those of earlier runs here, or else of a run made now. */
export async function allowFindings(
  workspace: Workspace,
  fingerprints: readonly string[],
  decision: Decision,
): Promise<Allowance[]> {
  let known = lastFindings(workspace.stateFolder);
  if (fingerprints.some((prefix) => !findByPrefix(prefix, known))) {
    await run(workspace, { trustCommands: decision.trustCommands });
    known = lastFindings(workspace.stateFolder);
  }
  const findings = unique(fingerprints.map((prefix) => resolvePrefix(prefix, known)));
  for (const finding of findings) {
    if (finding.path === undefined && decision.until === undefined) {
      throw new InputError(
        `${finding.fingerprint} is a failure with no location, so allowing it would hide every later failure of its rule.`,
        "Give it an end with --until DATE.",
      );
    }
  }
  return record(workspace, findings, decision);
}

/** Accepts all that a run finds today, but for what must be decided one by one. */
export async function allowAll(
  workspace: Workspace,
  decision: Decision,
): Promise<{ allowed: Allowance[]; passedOver: string[] }> {
  const { results } = await run(workspace, { trustCommands: decision.trustCommands });
  const open = results.flatMap((result) =>
    result.findings.filter(isOpen).map((finding) => ({ ...finding, rule: result.rule })),
  );
  const passedOver = [
    ...open.flatMap((finding) => {
      const why = whyNotInBulk(finding, decision.until);
      return why
        ? [`${finding.fingerprint} ${placeOf(finding) || finding.rule} was not allowed: ${why}.`]
        : [];
    }),
    ...results
      .filter(({ status }) => status === "unknown")
      .map(({ name, reason }) => `${name} did not run (${reason}), so nothing of it was allowed.`),
  ];
  const allowed = await record(
    workspace,
    open.filter((finding) => !whyNotInBulk(finding, decision.until)),
    decision,
  );
  return { allowed, passedOver };
}

async function record(
  workspace: Workspace,
  findings: readonly LastFinding[],
  { reason, until, dryRun }: Decision,
): Promise<Allowance[]> {
  const { repo, now, stateFolder, env } = workspace;
  const by = await personOf(repo);
  const entries = findings.map(
    ({ fingerprint, toolFingerprint, rule, path, message, advisories }) => ({
      fingerprint,
      toolFingerprint,
      rule,
      path,
      message: clip(message, 200),
      advisories,
      reason: secretMasker(env)(reason),
      until,
      by,
      on: isoDay(now),
    }),
  );
  if (!dryRun && entries.length > 0)
    await whileLocked(join(stateFolder, "allowances"), () => addAllowances(repo, entries));
  return entries;
}
