import { colourOf } from "../domain/score.js";
import { count, foldSpace, printable } from "../domain/text.js";
import type { Point } from "./store.js";

export interface SystemSummary extends Pick<Point, "status" | "score" | "readiness" | "findings"> {
  name: string;
  id: string;
  /** How many of its rules could not run. */
  unknownRules?: number;
  /** For an unknown system: what happened, and what to do about it. */
  detail?: string;
  remedy?: string;
  /** Its result is from the stopped run that this one carried on. */
  resumed?: boolean;
}

/** What `fleet` prints. */
export interface FleetSummary {
  schemaVersion: 1;
  startedAt: string;
  systems: SystemSummary[];
}

/** One system's result in one line. */
export function describeSystem(system: SystemSummary): string {
  const { name, status, score, findings, unknownRules = 0, detail = "", resumed } = system;
  if (status === "unknown") return printable(`${name}: unknown. ${foldSpace(detail)}`);
  const facts = [
    score === null ? "score withheld" : `score ${score} (${colourOf(score)})`,
    findings === null ? "no rule ran" : count(findings, "finding"),
    unknownRules > 0 && `${count(unknownRules, "rule")} could not run`,
    resumed && "kept from the stopped run",
  ];
  return printable(`${name}: ${facts.filter(Boolean).join(", ")}`);
}

export function summaryText({ systems }: FleetSummary): string {
  const unknown = systems.filter(({ status }) => status === "unknown");
  const findings = systems.reduce((sum, system) => sum + (system.findings ?? 0), 0);
  const rules = systems.reduce((sum, system) => sum + (system.unknownRules ?? 0), 0);
  const unchecked = systems.filter(
    ({ status, findings }) => status === "scanned" && findings === null,
  ).length;
  const figures = [
    count(systems.length, "system"),
    `${systems.length - unknown.length} scanned`,
    `${unknown.length} unknown`,
    count(findings, "finding"),
    rules > 0 && `${count(rules, "rule")} could not run`,
    unchecked > 0 && `no rule ran in ${count(unchecked, "system")}`,
  ];
  return [
    ...unknown.map((system) => `${describeSystem(system)}\n  → ${system.remedy}`),
    `Summary: ${figures.filter(Boolean).join(", ")}`,
  ].join("\n");
}
