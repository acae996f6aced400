import * as z from "zod";
import { SEVERITIES } from "../domain/finding.js";
import { CRITERION_IDS, READINESS_IDS, type ScoreReport } from "../domain/score.js";

const text = z.string();
const number = z.number();
const colour = z.enum(["red", "amber", "green"]).nullable();
const checkId = z.enum(READINESS_IDS);

const evidence = z.object({
  message: text,
  path: text.optional(),
  line: number.optional(),
  severity: z.enum(SEVERITIES).optional(),
  allowance: text.optional(),
});

const scored = z.object({
  name: text,
  score: number.nullable(),
  summary: text,
  withheld: z.object({ kind: z.enum(["not-applicable", "not-measured"]), reason: text }).optional(),
  evidence: z.array(evidence),
  moreEvidence: number.optional(),
  nextStep: text.nullable(),
});

const check = scored.extend({
  id: checkId,
  category: text,
  tier: z.enum(["critical", "important", "nice-to-have"]),
  status: z.enum(["pass", "partial", "fail"]).nullable(),
});

const metric = scored.extend({
  id: text,
  critical: z.boolean().optional(),
  notChecked: z.array(text).optional(),
});

const criterion = scored.extend({
  id: z.enum(CRITERION_IDS),
  colour,
  critical: z.boolean(),
  metrics: z.array(metric),
});

/** The shape of a score that was saved. */
export const savedScore: z.ZodType<ScoreReport> = z.object({
  schemaVersion: z.literal(1),
  repository: text.nullable(),
  branch: text.nullable(),
  commit: text.nullable(),
  dirty: z.boolean(),
  startedAt: z.iso.datetime(),
  readiness: z.object({
    score: number.nullable(),
    band: z.enum(["Poor", "Needs Improvement", "Good", "Excellent"]).nullable(),
    software: z.boolean(),
    checks: z.array(check),
    notApplicable: z.array(checkId),
    categories: z.array(z.object({ id: text, score: number })),
    recommendations: z.array(z.object({ check: checkId, nextStep: text })),
  }),
  scorecard: z.object({
    score: number.nullable(),
    colour,
    capped: z.boolean(),
    coverage: z.object({
      criteria: number,
      ofCriteria: number,
      metrics: number,
      ofMetrics: number,
    }),
    scanners: z.array(z.object({ name: text, version: text.nullable() })),
    criteria: z.array(criterion),
    nextStep: text.nullable(),
  }),
});
