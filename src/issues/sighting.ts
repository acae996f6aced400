import type { Finding } from "../domain/finding.js";
import type { Report } from "../domain/report.js";
import type { Result, RuleSummary } from "../domain/result.js";
import type { Member } from "./members.js";

export type Grouping = "per-file" | "per-rule";

/** All that one issue is written from. */
export interface Sighting {
  report: Report;
  result: Result;
  /** For a grouped issue, one that stands for the group. */
  finding: Finding;
  title: string;
  group?: {
    by: Grouping;
    /** The open findings of this run that belong in it. */
    findings: Finding[];
    /** Those, and the earlier ones that it keeps. */
    members: Member[];
  };
}

export function ruleOf({
  report,
  result,
}: Pick<Sighting, "report" | "result">): RuleSummary | undefined {
  return report.rules.find(({ id }) => id === result.rule);
}

/** The findings that an issue would be about. */
export function findingsOf({ finding, group }: Sighting): Finding[] {
  return group?.findings ?? [finding];
}
