import { z } from "zod";
import { InputError } from "../domain/errors.js";
import { isRecord, parseJson, validated } from "../domain/json.js";

const MAX_CLAIMS = 500;
const MAX_ANSWER_CHARS = 5_000_000;

const path = z.string().min(1).max(4096);
const lineHint = z.union([z.int(), z.string().transform(Number).pipe(z.int())]);
const words = z.string().trim().min(1, "must not be empty");

const claimSchema = z.object({
  path: path.describe("The file at fault, from the repository root."),
  line: z.number().int().optional().describe("The line on which the quote starts."),
  quote: z.string().optional().describe("The text at fault, copied exactly from that file."),
  missing: z
    .object({
      path: path.describe("The path that is absent, or the file or folder that lacks `text`."),
      text: z.string().optional().describe("A name or short phrase that is absent from `path`."),
    })
    .optional()
    .describe("In place of `quote`, when the fault is that something is absent."),
  message: words.describe("What is wrong, and the fact that shows it, in one or two sentences."),
  remedy: words.describe("What a maintainer should do about it."),
  edits: z
    .array(z.object({ path, old: z.string().min(1), new: z.string() }))
    .optional()
    .describe("Only for a rule with Auto-fix: replacements that mend it."),
});

const gapSchema = z.object({ path: path.optional(), message: words });

/** A finding as the agent gives it, before it is verified. */
export type Claim = z.infer<typeof claimSchema>;

/** Claims stay unparsed here, so that one of the wrong shape is rejected alone. */
const answerSchema = z.object({
  findings: z.array(z.record(z.string(), z.unknown())).max(MAX_CLAIMS),
  notChecked: z
    .array(z.preprocess((gap) => (typeof gap === "string" ? { message: gap } : gap), gapSchema))
    .max(MAX_CLAIMS)
    .default([]),
  commit: z.string().optional(),
});

export type Answer = z.infer<typeof answerSchema>;

/** The answer as the model is asked to give it. */
export const verdictSchema = z.object({
  findings: z.array(claimSchema).describe("Empty when the rule holds."),
  notChecked: z
    .array(gapSchema)
    .optional()
    .describe("Parts of the rule that you could not check, and why."),
});

const SHAPE = 'Give { "findings": [{ "path", "line", "quote", "message", "remedy" }] }.';

export function toAnswer(data: unknown, source: string): Answer {
  return validated(answerSchema, withoutNulls(data), source, SHAPE);
}

/** Reads a saved answer, which an assistant may have left inside a Markdown fence. */
export function parseAnswer(text: string, file: string): Answer {
  if (text.trim() === "") throw new InputError(`${file}: The answer is empty.`, SHAPE);
  if (text.length > MAX_ANSWER_CHARS) {
    throw new InputError(`${file}: The answer is over the limit of 5 MB.`, "Quote single lines.");
  }
  const json = /^\s*```/.test(text) ? text.replace(/^[ \t]*```\w*[ \t]*$/gm, "") : text;
  return toAnswer(parseJson(json, file), file);
}

export function toClaim(data: Record<string, unknown>): Claim {
  const place = data.path ?? (isRecord(data.missing) ? data.missing.path : undefined);
  // The line is only a hint, so one that is no number costs nothing.
  const { data: line } = lineHint.safeParse(data.line);
  return validated(claimSchema, { ...data, path: place, line }, "The finding is malformed", SHAPE);
}

/** Models often write null for a key that they mean to leave out. */
export function withoutNulls(data: unknown, depth = 5): unknown {
  if (depth === 0) return data;
  if (Array.isArray(data)) return data.map((item) => withoutNulls(item, depth - 1));
  if (!isRecord(data)) return data;
  const entries = Object.entries(data).filter(([, value]) => value !== null);
  return Object.fromEntries(entries.map(([key, value]) => [key, withoutNulls(value, depth - 1)]));
}
