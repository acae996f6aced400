import * as z from "zod";
import { validated } from "../domain/json.js";

const NOT_A_COUNT = "must be a whole number, 0 or more";
const whole = z.int(NOT_A_COUNT).nonnegative(NOT_A_COUNT);
const entry = z.object(
  {
    since: z.iso.date("must be a date such as 2027-03-31"),
    first: whole,
    files: z.record(
      z.string(),
      whole,
      'must give a count for each file, such as { "src/a.ts": 2 }',
    ),
  },
  'must have "since", "first" and "files"',
);
const countsFile = z.object({
  rules: z.record(z.string(), entry, "must have an entry for each rule, by its id"),
});

export function validCounts(data: unknown, file: string): Record<string, z.infer<typeof entry>> {
  return validated(countsFile, data, file, "Correct it, or restore it from git.").rules;
}
