import * as z from "zod";
import { FREQUENCIES } from "../domain/rule.js";
import { reviewsSchema } from "../state/review-schema.js";
import type { Tracked } from "./ledger.js";
import { pack, unpack } from "./packed.js";

const time = z.string().refine((text) => !Number.isNaN(Date.parse(text)));

/** What one of a rule's sources last found. */
const tally = z.object({
  source: z.enum(["builtin", "command", "agent"]),
  found: z.number(),
  /** The start of each fingerprint. Absent when there are too many to keep. */
  seen: z.array(z.string()).optional(),
  waiting: z.number(),
  /** A line on each of the first that wait. */
  listed: z.array(z.string()),
  /** Their fingerprints, in the same order. */
  ids: z.array(z.string()).optional(),
  /** The start of the fingerprints of those that wait and are new drift. */
  fresh: z.array(z.string()).optional(),
});

const ruleState = z.object({
  id: z.string(),
  name: z.string(),
  frequency: z.enum(FREQUENCIES),
  enabled: z.boolean(),
  /** The file that declares it. */
  harness: z.string().optional(),
  status: z.string().optional(),
  /** Why it could not run. */
  trouble: z.string().optional(),
  /** What it left out, when it ran. */
  unchecked: z.string().optional(),
  hasRun: z.boolean().optional(),
  lastRunAt: time.optional(),
  /** The newest run of the default branch that was published. */
  publishedAt: time.optional(),
  completedAt: time.optional(),
  completedWithAgentAt: time.optional(),
  tallies: z.array(tally),
  /** For each kind of drift, the days of the last runs that found more of it. */
  drift: z.array(z.object({ kind: z.string(), days: z.array(time) })),
  /** What the agent has read, and what it found there. */
  reviews: reviewsSchema.optional(),
});

const schema = z.object({ rules: z.array(ruleState), dismissed: z.array(z.string()) });

/** What the dashboard's marker keeps between runs. A stored format: add optional keys only. */
export type DashboardData = z.infer<typeof schema>;
export type RuleState = z.infer<typeof ruleState>;
export type Tally = z.infer<typeof tally>;

const DATA_LIMIT = 40_000;

export function readDashboardData(dashboard: Tracked | undefined): {
  data: DashboardData;
  warning?: string;
} {
  const empty = { rules: [], dismissed: [] };
  if (!dashboard) return { data: empty };
  try {
    return { data: unpackDashboardData(dashboard.marker.data) };
  } catch {
    const warning = `The dates in the dashboard, issue ${dashboard.issue.number}, are damaged and start afresh.`;
    return { data: empty, warning };
  }
}

export function unpackDashboardData(packed: string): DashboardData {
  return schema.parse(unpack(packed));
}

/** To fit, it gives up lists first, then the oldest reviews, and rules' dates last. */
export function packDashboardData(data: DashboardData): string {
  // Parsing puts the keys in one order, so that the same data gives the same text.
  const packInOrder = (kept: DashboardData): string => pack(schema.parse(kept));
  const hasReviews = data.rules.some(({ reviews }) => reviews?.length);
  for (const most of hasReviews ? [Infinity, 100, 25] : [Infinity, 500, 100, 25, 5, 0]) {
    const rules = data.rules.map((rule) => lighter(rule, most));
    const packed = packInOrder({
      ...data,
      rules,
      dismissed: data.dismissed.slice(most > 0 ? -1000 : -100),
    });
    if (packed.length <= DATA_LIMIT) return packed;
  }
  const rules = hasReviews
    ? withoutOldestReviews(data.rules)
    : data.rules.slice(0, Math.floor(data.rules.length * 0.9));
  return packDashboardData({ ...data, rules });
}

function withoutOldestReviews(rules: RuleState[]): RuleState[] {
  const size = ({ reviews = [] }: RuleState): number => JSON.stringify(reviews).length;
  const largest = rules.reduce((a, b) => (size(b) > size(a) ? b : a));
  const reviews = largest.reviews?.slice(Math.ceil(largest.reviews.length / 10));
  return rules.map((rule) => (rule === largest ? { ...rule, reviews } : rule));
}

function lighter(rule: RuleState, most: number): RuleState {
  const tallies = rule.tallies.map(({ seen, listed, ids, fresh, ...counts }) => ({
    ...counts,
    seen: seen && seen.length <= most * 10 ? seen : undefined,
    listed: listed.slice(0, most),
    ids: ids?.slice(0, most),
    fresh: fresh?.slice(0, most * 10),
  }));
  const bare = { name: rule.id, trouble: undefined, unchecked: undefined, drift: [] };
  return { ...rule, tallies, ...(most === 0 && bare) };
}
