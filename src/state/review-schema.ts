import * as z from "zod";
import type { Review } from "../domain/review.js";

const text = z.string();
const missing = z.object({ path: text, text: text.optional() }).optional();

const finding = z.object({
  path: text,
  line: z.int().optional(),
  quote: text.optional(),
  missing,
  because: z.object({ path: text.optional(), quote: text.optional(), missing }).optional(),
  message: text,
  remedy: text.optional(),
});

/** Reviews as a saved report and the dashboard hold them. It leaves out a finding's edits. */
export const reviewsSchema: z.ZodType<Review[]> = z.array(
  z.object({
    at: z.iso.datetime(),
    commit: text.regex(/^[0-9a-f]{7,64}$/).optional(),
    asked: text,
    read: text,
    findings: z.array(finding),
  }),
);
