import { daysBetween } from "../domain/dates.js";
import type { MissingConstraint, Report } from "../domain/report.js";
import { clip, foldSpace, shellWord } from "../domain/text.js";
import type { RuleState } from "./dashboard-data.js";
import type { Tracked } from "./ledger.js";

export const DRIFT_RUNS = 3;
const RETURNS = 2;
/** Advice lapses once the drift has stayed away this long. */
const QUIET_DAYS = 90;

/** For each rule that keeps cleaning up the same drift, a constraint that would keep it out. */
export function missingConstraints(
  states: RuleState[],
  issues: Tracked[],
  report: Report,
): MissingConstraint[] {
  const isRecent = (days: string[]): boolean =>
    daysBetween(new Date(days.at(-1) ?? 0), new Date(report.startedAt)) <= QUIET_DAYS;
  return states.flatMap((state) => {
    const drifts = state.drift
      .filter(({ days }) => days.length >= DRIFT_RUNS && isRecent(days))
      .map(
        ({ kind, days }) =>
          `found new ${kind ? `${kind} ` : ""}drift in three separate runs (${days.join(", ")})`,
      );
    const returns = issues
      .filter(({ record }) => record.rule === state.id && !record.advisories?.length)
      .filter(({ record }) => record.returns.length >= RETURNS && isRecent(record.returns))
      .map(
        ({ issue, record }) =>
          `saw the finding of issue ${issue.number} return ${record.returns.length} times`,
      );
    const signs = [...drifts, ...returns].slice(0, 3);
    if (signs.length === 0) return [];
    const message = `${state.name} ${signs.join(", and ")}. A constraint is probably missing.`;
    return [{ rule: state.id, message, draft: draftFor(state, report) }];
  });
}

function draftFor({ id, name }: RuleState, report: Report): string {
  const rule = report.rules.find((each) => each.id === id);
  const needsAgent = rule?.enforcement === "agent";
  const about = rule?.whatItChecks ? `: ${clip(foldSpace(rule.whatItChecks), 300)}` : "";
  return [
    `### No new drift in ${foldSpace(name)}`,
    "",
    `- **Rule**: A change must add no finding of the rule "${foldSpace(name)}"${about}`,
    `- **Enforcement**: ${needsAgent ? "agent" : "deterministic"}`,
    `- **Tool**: \`harness-gc run ${shellWord(id)}${needsAgent ? " --agent" : ""} --fail-on findings\``,
    "- **Scope**: pr",
  ].join("\n");
}
