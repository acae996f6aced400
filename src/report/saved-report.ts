import * as z from "zod";
import { InputError } from "../domain/errors.js";
import { SEVERITIES } from "../domain/finding.js";
import { isObject, parseJson, validated } from "../domain/json.js";
import { SKIP_REASONS, UNKNOWN_REASONS } from "../domain/outcome.js";
import { type Report, summarised } from "../domain/report.js";
import { didRun, restate, STATUSES } from "../domain/result.js";
import { ENFORCEMENTS, FREQUENCIES, ISSUE_GROUPINGS } from "../domain/rule.js";
import { reviewsSchema } from "../state/review-schema.js";

const text = z.string();
const texts = z.array(text).default([]);
const whole = z.int().nonnegative();
const flag = z.boolean().optional();
const source = z.enum(["builtin", "command", "agent"]);
const id = text.regex(/^[\p{L}\p{N}\p{M}._-]+$/u, "is not an id");

const hash = text.regex(/^[0-9a-f]{7,64}$/, "is not a commit's hash");

const finding = z.object({
  fingerprint: id,
  path: text.optional(),
  line: whole.optional(),
  message: text,
  remedy: text,
  evidence: text.default(""),
  quote: text.optional(),
  kind: text.optional(),
  cause: text.optional(),
  advisories: z.array(text).optional(),
  severity: z.enum(SEVERITIES),
  source,
  allowed: flag,
  allowance: z.object({ reason: text, until: text.optional() }).optional(),
  carriedOver: flag,
  toolFingerprint: id.optional(),
  baselined: flag,
  hasFix: flag,
  fixable: flag,
  fixed: flag,
  issue: whole.optional(),
  excerpt: z.object({ firstLine: whole, lines: z.array(text) }).optional(),
});

const doubtful = z.object({
  path: text.optional(),
  line: whole.optional(),
  message: text,
  why: text,
  count: whole.optional(),
  fingerprints: z.array(id).optional(),
});

const runner = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("builtin"), check: text }),
  z.object({ kind: z.literal("agent"), check: text.optional() }),
  z.object({ kind: z.literal("command"), command: text }),
  z.object({ kind: z.literal(["attestation", "none"]) }),
]);

const usage = z.object({
  inputTokens: whole,
  outputTokens: whole,
  cacheReadTokens: whole,
  cacheWriteTokens: whole,
});
const fixStates = ["applied", "verified", "declined", "rolled-back", "refused", "failed"] as const;

const result = z
  .object({
    rule: id,
    name: text,
    status: z.enum(STATUSES),
    reason: z.enum([...UNKNOWN_REASONS, ...SKIP_REASONS]).optional(),
    detail: text.optional(),
    remedy: text.optional(),
    notChecked: z
      .array(z.object({ source, path: text.optional(), kind: text.optional(), message: text }))
      .default([]),
    notes: texts,
    durationMs: z.number().default(0),
    findings: z.array(finding),
    doubtful: z.array(doubtful).optional(),
    resolved: whole.optional(),
    runner: runner.default({ kind: "none" }),
    judgement: z
      .object({
        via: z.enum(["api", "submit"]),
        model: text.optional(),
        cached: flag,
        usage: usage.optional(),
      })
      .optional(),
    rejected: z
      .array(
        z.object({
          path: text.optional(),
          line: z.number().optional(),
          message: text,
          reason: text,
        }),
      )
      .optional(),
    fix: z
      .object({
        state: z.enum(fixStates),
        detail: text,
        paths: texts,
        commit: text.optional(),
        commits: texts.optional(),
        diff: text.optional(),
        patch: text.optional(),
        proof: texts.optional(),
        tested: z.boolean().optional(),
        model: text.optional(),
        usage: usage.optional(),
        left: z.array(z.object({ fingerprints: texts, paths: texts, why: text })).optional(),
      })
      .optional(),
    coverage: z.object({ read: whole, total: whole }).optional(),
    reviews: reviewsSchema.optional(),
    baseline: z
      .object({
        total: whole,
        unrecordable: whole.optional(),
        missingHistory: text.optional(),
        recorded: whole,
        first: whole,
        since: text,
      })
      .optional(),
    broken: flag,
  })
  .refine(
    (each) => didRun(each) || each.reason !== undefined,
    "an unknown or skipped result needs a reason",
  );

const rule = z.object({
  id,
  name: text,
  line: whole,
  whatItChecks: text,
  frequency: z.enum(FREQUENCIES),
  enforcement: z.enum(ENFORCEMENTS),
  labels: texts,
  owners: z.array(text).optional(),
  issues: z.enum(ISSUE_GROUPINGS).optional(),
  enabled: z.boolean(),
});

const action = z.object({
  action: z.enum(["created", "updated", "reopened", "closed", "waiting", "dismissed"]),
  rule: text,
  fingerprint: text,
  title: text,
  issue: whole.optional(),
  detail: text.optional(),
  snoozed: z.boolean().optional(),
});

const savedReport = z.object({
  schemaVersion: z.literal(1),
  repository: text.nullable(),
  folder: text.optional(),
  branch: text.nullable(),
  commit: hash.nullable(),
  dirty: z.boolean(),
  startedAt: z.iso.datetime({ offset: true }),
  harness: text.nullable().default(null),
  due: z.boolean().default(false),
  agent: z.boolean().default(false),
  since: z.object({ ref: text, commit: hash }).optional(),
  rules: z.array(rule).default([]),
  results: z.array(result),
  notes: texts,
  failures: texts,
  issueFailures: z.array(text).optional(),
  publication: z
    .object({
      dryRun: z.boolean(),
      actions: z.array(action),
      dashboard: whole.optional(),
      server: z.literal("Gitea").optional(),
    })
    .optional(),
  missingConstraints: z.array(z.object({ rule: text, message: text, draft: text })).optional(),
});

/** Reads what `run --format json` wrote. Its summary is worked out anew, not believed. */
export function parseSavedReport(json: string, file: string): Report {
  const data = parseJson(json, file);
  if (isObject(data) && typeof data.schemaVersion === "number" && data.schemaVersion > 1) {
    throw new InputError(
      `${file}: This report has schemaVersion ${data.schemaVersion}, and this harness-gc reads 1.`,
      "Upgrade harness-gc.",
    );
  }
  const report = validated(
    savedReport,
    data,
    file,
    "Make a report with `harness-gc run --format json --output FILE`.",
  );
  // The first release marked these only by their wording.
  const issueFailures =
    report.issueFailures ??
    report.failures.filter((it) => it.startsWith("Issues could not be filed. "));
  return summarised({
    ...report,
    ...(issueFailures.length > 0 && { issueFailures }),
    results: report.results.map(restate),
  });
}
