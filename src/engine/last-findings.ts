import { join } from "node:path";
import type { Finding } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import { didRun } from "../domain/result.js";
import { whileLocked } from "../state/lock.js";
import { readStored, writeStored } from "../state/stored.js";

export interface LastFinding extends Pick<
  Finding,
  "fingerprint" | "toolFingerprint" | "path" | "message" | "advisories"
> {
  rule: string;
}

function lastFindingsFile(stateFolder: string): string {
  return join(stateFolder, "findings.json");
}

/** Each rule's findings when it last ran here, so that `allow` can tell what a fingerprint stands for. */
export function lastFindings(stateFolder: string): LastFinding[] {
  try {
    const { findings } = readStored(lastFindingsFile(stateFolder), 1) ?? {};
    return Array.isArray(findings) ? (findings as LastFinding[]) : [];
  } catch {
    // The next run writes it anew.
    return [];
  }
}

export function recordFindings(stateFolder: string, { results }: Report): Promise<void> {
  const current = results.filter((result) => didRun(result) || result.findings.length > 0);
  const findings = current.flatMap(({ rule, findings: found }) =>
    found.map(({ fingerprint, toolFingerprint, path, message, advisories }) => ({
      rule,
      fingerprint,
      toolFingerprint,
      path,
      message,
      advisories,
    })),
  );
  return whileLocked(lastFindingsFile(stateFolder), () => {
    const earlier = lastFindings(stateFolder);
    const others = earlier.filter((seen) => !current.some(({ rule }) => rule === seen.rule));
    const all = [...others, ...findings];
    if (JSON.stringify(all) === JSON.stringify(earlier)) return;
    writeStored(lastFindingsFile(stateFolder), { version: 1, findings: all }, 0o600);
  });
}
