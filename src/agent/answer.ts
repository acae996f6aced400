import * as z from "zod";
import { InputError } from "../domain/errors.js";
import { isObject, parseJson, validated } from "../domain/json.js";
import { unfenced, unquotedList, withoutBlanks } from "./loose-json.js";

const MAX_CLAIMS = 500;
const MAX_READ = 50_000;
const MAX_ANSWER_CHARS = 5_000_000;

const required = {
  error: ({ input }: { input: unknown }) => (input === undefined ? "must be given" : undefined),
};
const path = z.string(required).min(1).max(4096);
const lineHint = z.union([z.int(), z.string().transform(Number).pipe(z.int())]);
const words = z.string(required).trim().min(1, "must not be empty");

const absenceSchema = z.object({
  path: path.describe("The path that is absent, or the file or folder that lacks `text`."),
  text: z.string().optional().describe("A name or short phrase that is absent from `path`."),
});

const becauseSchema = z.object({
  path: path.optional().describe("The file that shows it. Leave it out to quote the rule itself."),
  line: z.coerce.number().int().optional().catch(undefined),
  quote: z.string().optional().describe("The text that shows it, copied exactly from that file."),
  missing: z
    .preprocess((given) => (typeof given === "string" ? { path: given } : given), absenceSchema)
    .optional(),
});

const claimSchema = z.object({
  path: path.describe("The file at fault, from the repository root."),
  line: z.number().int().optional().describe("The line on which the quote starts."),
  quote: z.string().optional().describe("The text at fault, copied exactly from that file."),
  missing: absenceSchema
    .optional()
    .describe("In place of `quote`, when the fault is that something is absent."),
  because: becauseSchema
    .optional()
    .describe(
      "The other side: what shows that the quote is wrong. Required with a quote or edits.",
    ),
  message: words.describe("What is wrong, and the fact that shows it, in one or two sentences."),
  remedy: words.describe("What a maintainer should do about it."),
  edits: z
    .array(z.object({ path, old: z.string(required).min(1), new: z.string(required) }))
    .optional()
    .describe("Only for a rule with Auto-fix: replacements that fix it."),
});

const gapSchema = z.object({ path: path.optional(), message: words });

/** A finding as the agent gives it, before it is verified. */
export type Claim = z.infer<typeof claimSchema>;

/** Claims stay unparsed here, so that one of the wrong shape is rejected alone. */
const answerSchema = z.object({
  findings: z.array(z.record(z.string(), z.unknown()), required).max(MAX_CLAIMS),
  notChecked: z
    .array(z.preprocess((gap) => (typeof gap === "string" ? { message: gap } : gap), gapSchema))
    .max(MAX_CLAIMS),
  read: z.array(path).max(MAX_READ).optional(),
  rule: z.string().optional(),
  commit: z.string().optional(),
});

export type Answer = z.infer<typeof answerSchema>;
export type RawClaim = Answer["findings"][number];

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
  const given = withoutBlanks(data);
  if (!isObject(given)) throw new InputError(`${source}: It is not a JSON object.`, SHAPE);
  // To pass over gaps for their spelling would call clean what was not checked.
  const gaps = Object.keys(given).filter((key) => /^(?:not|un)[-_ ]?checked$/i.test(key));
  const notChecked = gaps.flatMap((key) => unquotedList(given[key]));
  const answer = {
    ...given,
    findings: unquotedList(given.findings),
    read: unquotedList(given.read),
    notChecked,
  };
  return validated(answerSchema, answer, source, SHAPE);
}

/** Reads a saved answer, which an assistant may have left inside a Markdown fence. */
export function parseAnswer(text: string, file: string): Answer {
  if (text.trim() === "") throw new InputError(`${file}: The answer is empty.`, SHAPE);
  if (text.length > MAX_ANSWER_CHARS) {
    throw new InputError(`${file}: The answer is over the limit of 5 MB.`, "Quote single lines.");
  }
  return toAnswer(parseJson(unfenced(text), file), file);
}

export function toClaim(data: RawClaim): Claim {
  const place = data.path ?? (isObject(data.missing) ? data.missing.path : undefined);
  // The line is only a hint, so one that is no number costs nothing.
  const { data: line } = lineHint.safeParse(data.line);
  return validated(claimSchema, { ...data, path: place, line }, "The finding is malformed", SHAPE);
}
