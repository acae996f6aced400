import * as z from "zod";
import { validated } from "../domain/json.js";

const text = z.string().trim().min(1, "must not be empty");

// Strict, because a misspelt `until` or `path` would allow far more than was meant.
const allowance = z
  .strictObject({
    fingerprint: text.optional(),
    toolFingerprint: text.optional(),
    rule: text.optional(),
    path: z.string().min(1).max(4096).optional(),
    reason: z.string("a reason is required").trim().min(1, "a reason is required"),
    until: z.iso.date("must be a date such as 2027-03-31").optional(),
    advisories: z.array(text).optional(),
    message: z.string().optional(),
    by: z.string().optional(),
    on: z.string().optional(),
  })
  .refine(
    (entry) => entry.fingerprint ?? entry.rule ?? entry.path,
    "needs a fingerprint, a rule or a path",
  );

const allowancesFile = z.object({
  version: z.literal(1).optional(),
  allowances: z.array(allowance),
});

export function validAllowances(data: unknown, file: string): Allowance[] {
  const remedy =
    'An entry is { "fingerprint" or "rule" and "path", "reason", "until"? }, listed under "allowances".';
  return validated(allowancesFile, data, file, remedy).allowances;
}

/** A person's acceptance of one finding, by `fingerprint`, or of all that match `rule` and `path`. */
export interface Allowance {
  fingerprint?: string;
  toolFingerprint?: string;
  rule?: string;
  /** A folder or a glob. Beside a fingerprint it only tells the reader where the finding is. */
  path?: string;
  reason: string;
  /** The last day on which it holds. */
  until?: string;
  advisories?: string[];
  message?: string;
  by?: string;
  on?: string;
}
