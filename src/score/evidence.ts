import type { Evidence, Scored } from "../domain/score.js";
import { clip } from "../domain/text.js";

const MOST_EVIDENCE = 20;

/** As much evidence as a report keeps, and a count of the rest. */
export function listed(all: readonly Evidence[]): Pick<Scored, "evidence" | "moreEvidence"> {
  const evidence = all
    .slice(0, MOST_EVIDENCE)
    .map((fact) => ({ ...fact, message: clip(fact.message, 400) }));
  const moreEvidence = all.length - evidence.length;
  return { evidence, ...(moreEvidence > 0 && { moreEvidence }) };
}

/** Rounds halves up, whatever error the sums before it have gathered. */
export function rounded(value: number, decimals = 0): number {
  const scale = 10 ** decimals;
  return Math.round(value * scale + 1e-9) / scale;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** A share as a whole percentage, which is 100% only when nothing is missing. */
export function percent(part: number, whole: number): string {
  return `${Math.floor((100 * part) / whole)}%`;
}
