import * as z from "zod";
import type { FindingRecord } from "./finding-record.js";
import { pack, unpack } from "./packed.js";

const member = z.object({
  /** Its fingerprint, or in a long list the start of it. */
  id: z.string(),
  source: z.enum(["builtin", "command", "agent"]),
  path: z.string().optional(),
  kind: z.string().optional(),
  advisories: z.array(z.string()).optional(),
  isSecret: z.boolean().optional(),
  /** The agent's last run missed it. */
  missed: z.boolean().optional(),
  /** It was on the checklist when a person dismissed the issue. */
  dismissed: z.boolean().optional(),
  line: z.number().optional(),
  message: z.string().optional(),
  quote: z.string().optional(),
  /** A hash of what its item says. */
  content: z.string().optional(),
});

/** What a grouped issue keeps of one of its findings. A stored format: add optional keys only. */
export type Member = z.infer<typeof member>;

const members = z.array(member);
const PACKED_LIMIT = 28_000;

export function memberKey(fingerprint: string): string {
  return fingerprint.slice(0, 8);
}

export function membersOf(record: FindingRecord): Member[] {
  try {
    return record.members === undefined ? [] : members.parse(unpack(record.members));
  } catch {
    // The list is written anew when its rule next runs.
    return [];
  }
}

/** To fit, it gives up the wording, then the paths, then the end of the list. */
export function packMembers(all: Member[]): string {
  const brief = all.map(({ id, line, message, quote, content, ...rest }) => ({
    ...rest,
    id: memberKey(id),
  }));
  const bare = brief.map(({ path, kind, ...rest }) => rest);
  for (const form of [all, brief]) {
    const packed = pack(members.parse(form));
    if (packed.length <= PACKED_LIMIT) return packed;
  }
  for (let kept = bare.length; ; kept = Math.floor(kept * 0.8)) {
    const packed = pack(members.parse(bare.slice(0, kept)));
    if (packed.length <= PACKED_LIMIT) return packed;
  }
}
