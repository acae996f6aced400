import { chunks, groupBy } from "../../domain/collections.js";
import { type Finding, fingerprint, isOpen, placeOf, SECRET_KIND } from "../../domain/finding.js";
import { isDocument } from "../../domain/fix-step.js";
import { didRun } from "../../domain/result.js";
import type { BoundRule } from "../../domain/rule.js";
import { listSome } from "../../domain/text.js";
import { checkOf } from "../../runners/bind.js";
import type { Boundary } from "../../trust/boundary.js";
import { protectorOf } from "../../trust/protected.js";
import type { Evaluation } from "../to-result.js";
import { REWRITTEN } from "./rewriting.js";

/** These checks are about the history, the machine or a service. An edit could only fake their fix. */
const NOT_ABOUT_FILES = [
  "ci-green",
  "git-clean",
  "git-secrets",
  "secret-scanner-operational",
  "snapshot-staleness",
];

/** The findings to fix. A person who asks also wants those gone that a baseline only tolerates. */
export function openIn({ result }: Pick<Evaluation, "result">, isRequested = false): Finding[] {
  // Without a model, an agent rule still has the findings of its earlier reviews.
  const isKnown =
    didRun(result) || result.reason === "needs-agent" || result.reason === "no-command";
  return isKnown
    ? result.findings.filter((finding) => isOpen(finding) || (isRequested && finding.baselined))
    : [];
}

export function isAboutFiles({ runner }: BoundRule): boolean {
  return !NOT_ABOUT_FILES.includes(checkOf(runner) ?? "");
}

/** Whether the rule has its own way to fix a finding: a Fix command, a Tool that rewrites, or the check's steps. */
export function hasOwnFix({ rule, fixes, rewrites }: Evaluation, finding: Finding): boolean {
  const isRewritten =
    rewrites !== undefined && finding.fingerprint === fingerprint(rule.id, finding.path, REWRITTEN);
  return rule.fix !== undefined || fixes.has(finding.fingerprint) || isRewritten;
}

/** Why a finding is not handed to an agent, if it is not. */
export function whyNotForAgent(
  bound: BoundRule,
  finding: Finding,
  boundary: Boundary,
): string | undefined {
  if (finding.kind === SECRET_KIND)
    return "A person must revoke a secret, and no agent is shown one.";
  if (!isAboutFiles(bound)) return "No edit to a file fixes it.";
  if (finding.source === "agent" && finding.quote === undefined)
    return "A model found it and quoted nothing, so no fix for it could be proved.";
  const isProtected = finding.path && protectorOf(finding.path, boundary.paths);
  // A finding about a folder, such as `docs`, is not out of bounds because one file in it is.
  if (isProtected && !isProtected.startsWith(`${finding.path}/`))
    return `${finding.path} is protected, so only a person may change it.`;
  return undefined;
}

/**
 * The first batch. The findings of one file stay together where they fit. Documents go first and by
 * themselves, so that an edit to code, which needs a yes, does not hold theirs back.
 */
export function nextBatch(findings: readonly Finding[], size: number): Finding[] {
  const inDocuments = findings.filter(({ path }) => path && isDocument(path));
  const files = groupBy(inDocuments.length > 0 ? inDocuments : findings, ({ path }) => path);
  const groups = [...files.values()].flatMap((group) => chunks(group, size));
  const batch: Finding[] = [];
  for (const group of groups) if (batch.length + group.length <= size) batch.push(...group);
  return batch;
}

export function without(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  const known = new Set(others.map((finding) => finding.fingerprint));
  return findings.filter((finding) => !known.has(finding.fingerprint));
}

export function among(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  return without(findings, without(findings, others));
}

export function describe(finding: Finding): string {
  return `${placeOf(finding)} ${finding.message}`.trim();
}

export function named(findings: readonly Finding[]): string {
  return listSome(findings.map(describe), 3);
}
