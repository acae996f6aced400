import { InputError } from "../../domain/errors.js";
import type { Rule } from "../../domain/rule.js";

const SCORE =
  /^(?:(?:at least|under|below|min(?:imum)?|>=|≥|<)\s*)?(\d*[.,]?\d+)\s*(?:(%)|(?:\/|out of)\s*([1-9]\d*))?\.?$/i;

/** The rule's Threshold on a scale from 0 to `full`. It may be written on that scale, as `60%` or as `3/5`. */
export function scoreThreshold({ name, threshold }: Rule, full: number): number | undefined {
  if (threshold === undefined) return undefined;
  const [, number, isPercent, outOf] = SCORE.exec(threshold.trim().slice(0, 60)) ?? [];
  const value = Number(number?.replace(",", "."));
  // Out of 100, 0.8 can only be meant as a share.
  const ownScale = full === 100 && value < 1 ? 1 : full;
  const scaled = Number(
    ((value * full) / (isPercent ? 100 : Number(outOf ?? ownScale))).toFixed(4),
  );
  if (scaled <= full) return scaled;
  throw new InputError(
    `Rule "${name}" has a Threshold, "${threshold}", that is no score from 0 to ${full}.`,
    `Write it like ${full * 0.8} or 80%.`,
  );
}
