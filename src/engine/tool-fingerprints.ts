import type { Finding } from "../domain/finding.js";
import { readAllowances } from "../trust/allowances.js";
import { lastFindings } from "./last-findings.js";
import type { Workspace } from "./workspace.js";

/**
 * Gives a finding the fingerprint that it had when its tool last gave it the same SARIF
 * fingerprint, so that it survives a new wording and the removal of a finding like it.
 */
export async function withEarlierFingerprints(
  findings: readonly Finding[],
  { repo, stateFolder }: Workspace,
): Promise<Finding[]> {
  const known = [...lastFindings(stateFolder), ...(await readAllowances(repo))];
  const earlier = new Map(known.map((each) => [each.toolFingerprint, each.fingerprint]));
  const taken = new Set<string>();
  const kept = findings.map(({ toolFingerprint }) => {
    const fingerprint = toolFingerprint && earlier.get(toolFingerprint);
    if (!fingerprint || taken.has(fingerprint)) return undefined;
    taken.add(fingerprint);
    return fingerprint;
  });
  return findings.map((finding, index) => {
    const { fingerprint, toolFingerprint = `${fingerprint}-2` } = finding;
    const fresh = taken.has(fingerprint) ? toolFingerprint : fingerprint;
    return { ...finding, fingerprint: kept[index] ?? fresh };
  });
}
