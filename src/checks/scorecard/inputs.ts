import { fingerprint } from "../../domain/finding.js";
import { ruleScope } from "../../domain/globs.js";
import type { ScorecardInputs, StandingOf } from "../../score/scorecard/survey.js";
import { allowanceFinder, readAllowances } from "../../trust/allowances.js";
import type { CheckContext } from "../check.js";

/** Hands the scorecard the scans of other checks, and the team's allowances. */
export async function scorecardInputs(context: CheckContext): Promise<ScorecardInputs> {
  const { repo, rule, harness, now, offline, env, stateFolder, signal } = context;
  const find = allowanceFinder(await readAllowances(repo), now);
  const rulesOf = (check: string): string[] => [
    check,
    ...(harness?.rules ?? [])
      .filter(({ tool }) => tool.includes(`builtin:${check}`))
      .map(({ id }) => id),
  ];
  // What a team has allowed under the check that reports it need not be allowed twice.
  const standingOf: StandingOf = ({ path, subject, advisories }, check) => {
    const [entry] = ["scorecard", ...(check ? rulesOf(check) : [])].flatMap(
      (id) => find(id, { fingerprint: fingerprint(id, path, subject), path, advisories }) ?? [],
    );
    // An entry for the whole rule accepts a low score. It does not raise it.
    const covers =
      entry?.rule?.toLowerCase() !== "scorecard" || (entry.path ?? entry.fingerprint) !== undefined;
    return {
      fingerprint: fingerprint("scorecard", path, subject),
      allowance: covers ? entry?.reason : undefined,
    };
  };
  return {
    ...{ repo, now, offline, env, stateFolder, signal, standingOf },
    inScope: ruleScope(rule),
    secrets: async () => (await import("./secrets.js")).inspectSecrets(context, standingOf),
    vulnerabilities: async () =>
      (await import("./vulnerabilities.js")).inspectDependencies(context, standingOf),
  };
}
