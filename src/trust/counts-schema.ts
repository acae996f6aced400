import * as z from "zod";
import { validated } from "../domain/json.js";

const whole = z.int().nonnegative();
const entry = z.object({ since: z.iso.date(), first: whole, files: z.record(z.string(), whole) });
const countsFile = z.object({ rules: z.record(z.string(), entry) });

export function validCounts(data: unknown, file: string): Record<string, z.infer<typeof entry>> {
  return validated(countsFile, data, file, "Correct it, or restore it from git.").rules;
}
