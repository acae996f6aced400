import { InputError } from "../domain/errors.js";
import { type Report, summarised } from "../domain/report.js";
import { isBroken } from "../domain/result.js";
import { targetRepository } from "../tracker/connection.js";
import type { TrackerContext } from "../issues/tracker.js";
import { readRemote } from "../repo/head.js";

export interface PublishOptions {
  dryRun?: boolean;
  maxIssues?: number;
  maxOpen?: number;
}

const DEFAULT_LIMITS = { maxIssues: 10, maxOpen: 20 } as const;

/** Files a report's findings, and gives the report with what came of it. A fault of the tracker's is among its `failures`. */
export async function publish(
  report: Report,
  context: TrackerContext,
  options: PublishOptions = {},
): Promise<Report> {
  const {
    dryRun = false,
    maxIssues = DEFAULT_LIMITS.maxIssues,
    maxOpen = DEFAULT_LIMITS.maxOpen,
  } = options;
  if (report.since) {
    throw new InputError(
      "This report was made with --since, so filing it would close the issues of the older findings.",
      "Make a report without --since.",
    );
  }
  const { syncIssues } = await import("../issues/sync.js");
  // A saved report may have been through here before.
  const { publication, missingConstraints, issueFailures, ...rest } = report;
  const failures = report.failures.filter((failure) => !issueFailures?.includes(failure));
  const synced = await syncIssues({ ...rest, failures }, context, { dryRun, maxIssues, maxOpen });
  const { actions, dashboard, server, constraints } = synced;
  const results = report.results.map((result) => ({
    ...result,
    ...(isBroken(result, synced.hasRun.has(result.rule)) && { broken: true }),
    findings: result.findings.map(({ issue, ...finding }) => {
      const number = synced.issues.get(finding.fingerprint);
      return number === undefined ? finding : { ...finding, issue: number };
    }),
  }));
  return summarised({
    ...rest,
    results,
    notes: [...new Set([...report.notes, ...synced.notes])],
    failures: [...failures, ...synced.failures],
    ...(synced.failures.length > 0 && { issueFailures: synced.failures }),
    publication: {
      dryRun,
      actions,
      ...(dashboard !== undefined && { dashboard }),
      ...(server === "Gitea" && { server }),
    },
    ...(constraints.length > 0 && { missingConstraints: constraints }),
  });
}

/** Refuses a saved report that was not made in the repository whose issues it would change. */
export async function assertOwnReport(
  { repository, commit }: Report,
  file: string,
  { repo, env }: TrackerContext,
): Promise<void> {
  const target = targetRepository({ env, remote: await readRemote(repo) });
  if (target === undefined || repository?.toLowerCase() === target.toLowerCase()) return;
  if (repository !== null) {
    throw new InputError(
      `${file}: This report is of ${repository}, and the issues would go to ${target}.`,
      "Publish it from that repository, or name it in GITHUB_REPOSITORY.",
    );
  }
  const lookUp = ["rev-parse", "--verify", "--quiet", `${commit}^{commit}`];
  if (repo.isGit && commit && (await repo.git(lookUp, { ok: [0, 1] }))) return;
  throw new InputError(
    `${file}: This report names no repository, so it may not be of ${target}.`,
    "Publish it from the checkout that it was made in, or make it again with GITHUB_REPOSITORY set.",
  );
}
