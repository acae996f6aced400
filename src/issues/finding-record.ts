import * as z from "zod";
import type { Marker } from "./managed-body.js";

const schema = z.object({
  rule: z.string(),
  source: z.enum(["builtin", "command", "agent"]),
  path: z.string().optional(),
  kind: z.string().optional(),
  /** Kept for the agent's findings only. */
  quote: z.string().optional(),
  message: z.string().optional(),
  advisories: z.array(z.string()).optional(),
  /** The labels that were asked for, so that one that a person removed is not put back. */
  labels: z.array(z.string()),
  /** The rule's owners, kept for the same reason. */
  owners: z.array(z.string()).optional(),
  /** The server that its text was written for, where that is not GitHub. */
  server: z.string().optional(),
  /** For a grouped issue: its packed members, and how many are on its checklist. */
  group: z.enum(["per-file", "per-rule"]).optional(),
  members: z.string().optional(),
  total: z.number().optional(),
  /** Hashes of what the issue says, and of the title as we wrote it. */
  content: z.string(),
  title: z.string(),
  /** The run that last changed the issue. */
  at: z.string(),
  commit: z.string().optional(),
  /** That run was the agent's, and missed the finding. */
  missed: z.boolean().optional(),
  /** Its details were taken out, because they showed the public where a secret is. */
  withheld: z.boolean().optional(),
  /** Why we closed it. Absent when someone else did. */
  closed: z.enum(["gone", "allowed", "duplicate"]).optional(),
  closedBy: z.string().optional(),
  /** It is closed as allowed because of a snooze, or as gone because a grouped issue lists its finding. */
  snoozed: z.boolean().optional(),
  moved: z.boolean().optional(),
  /** The time of the last `/snooze` comment that was obeyed. */
  snoozedAt: z.string().optional(),
  /** How often we have closed or reopened it. */
  turns: z.number(),
  /** The days on which the finding came back. */
  returns: z.array(z.string()),
});

/** What an issue's marker keeps of its finding. A stored format: add optional keys only. */
export type FindingRecord = z.infer<typeof schema>;

/** Belongs to no rule, so nothing closes its issue until the finding is seen and it is written anew. */
const DAMAGED: FindingRecord = {
  rule: "",
  source: "builtin",
  labels: [],
  content: "",
  title: "",
  at: "",
  turns: 0,
  returns: [],
};

export function readRecord({ data }: Marker): FindingRecord {
  try {
    return schema.parse(JSON.parse(data));
  } catch {
    return DAMAGED;
  }
}

export function findingMarker(fingerprint: string, record: FindingRecord): Marker {
  const data = JSON.stringify(record).replace(
    /[<>@#&`(\u2028\u2029]|(?<=-|GH)-/gi,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return { kind: "finding", id: fingerprint, data };
}
