import * as z from "zod";
import { groupBy } from "../../domain/collections.js";
import type { SourceFile } from "../../graph/graph.js";
import type { Repo } from "../../repo/repo.js";
import type { Audit } from "./audit.js";
import { EditedFile, exactly } from "./edited-file.js";
import { BASELINE_FILE } from "./files.js";
import type { Violation } from "./violation.js";

const tallied = { subject: z.string(), count: z.int().min(1) };
const sites = z.array(exactly({ path: z.string(), ...tallied })).default([]);

const baselineSchema = exactly({
  version: z.literal(1),
  violations: z
    .array(exactly({ rule: z.string(), path: z.string().optional(), ...tallied }))
    .default([]),
  unresolvedImports: sites,
  dynamicCalls: sites,
  unparsedFiles: sites,
});

export type Baseline = z.output<typeof baselineSchema>;

export interface Entry {
  rule?: string;
  path?: string;
  subject: string;
  count: number;
}

/** A place where the analysis cannot see. Fewer violations mean nothing if there are more of these. */
interface BlindSpot {
  path: string;
  line?: number;
  subject: string;
}

export const BLIND_SPOTS = {
  unresolvedImports: {
    kind: "more-unresolved-imports",
    label: "Unresolved imports",
    remedy: "Import a file that exists or a package that is declared, by a fixed name.",
    in: ({ path, unresolved }: SourceFile): BlindSpot[] =>
      unresolved.map(({ line, specifier }) => ({ path, line, subject: specifier })),
  },
  dynamicCalls: {
    kind: "more-dynamic-calls",
    label: "Dynamic calls",
    remedy: "Call each function by its name, so that what is called can be read from the code.",
    in: ({ path, constructs }: SourceFile): BlindSpot[] =>
      constructs
        .filter(({ kind }) => kind === "dynamic-call")
        .map(({ line, text }) => ({ path, line, subject: text })),
  },
  unparsedFiles: {
    kind: "more-unparsed-files",
    label: "Files that do not parse",
    remedy: "Fix the file, so that its imports can be checked.",
    in: ({ path, failure }: SourceFile): BlindSpot[] =>
      failure ? [{ path, line: failure.line, subject: path }] : [],
  },
} as const;

export const COUNTS = Object.keys(BLIND_SPOTS) as (keyof typeof BLIND_SPOTS)[];

export function readBaseline(repo: Repo): Baseline | undefined {
  const text = repo.text(BASELINE_FILE);
  return text === undefined ? undefined : parseBaseline(text);
}

export function parseBaseline(text: string, name = BASELINE_FILE): Baseline {
  const remedy = "Fix it there, or delete the file and run `harness-gc architecture baseline`.";
  return new EditedFile(name, text).read(baselineSchema, () => remedy);
}

/** Today's violations and blind spots, sorted and with no line numbers, so that edits elsewhere leave it as it is. */
export function baselineOf({ violations, files }: Audit): Baseline {
  const spots = (name: (typeof COUNTS)[number]): Baseline["dynamicCalls"] =>
    merged(
      files.flatMap(BLIND_SPOTS[name].in).map(({ path, subject }) => ({ path, subject, count: 1 })),
    );
  return {
    version: 1,
    violations: merged(violations.map(entryOf)),
    unresolvedImports: spots("unresolvedImports"),
    dynamicCalls: spots("dynamicCalls"),
    unparsedFiles: spots("unparsedFiles"),
  };
}

export function entryOf({
  rule,
  path,
  subject,
  cycle,
  weight = 1,
}: Violation): Baseline["violations"][number] {
  return { rule, path: cycle ? undefined : path, subject, count: weight };
}

export function keyOf({ rule, path, subject }: Omit<Entry, "count">): string {
  return JSON.stringify([rule, path, subject]);
}

export function total(entries: readonly Entry[]): number {
  return entries.reduce((sum, { count }) => sum + count, 0);
}

/** How many of each there are, by `keyOf`. */
export function countsOf(entries: readonly Entry[]): Map<string, number> {
  return new Map([...groupBy(entries, keyOf)].map(([key, same]) => [key, total(same)]));
}

function merged<T extends Entry>(entries: T[]): T[] {
  return [...groupBy(entries, keyOf)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, same]) => same.slice(0, 1).map((entry) => ({ ...entry, count: total(same) })));
}

/** Each way in which `after` admits more than `before`, as a sentence. */
export function growth(before: Baseline, after: Baseline): string[] {
  const known = countsOf(before.violations);
  const violations = merged(after.violations).flatMap((entry) => {
    const was = known.get(keyOf(entry)) ?? 0;
    const place = entry.path === undefined ? "" : ` in ${entry.path}`;
    return entry.count > was
      ? [`Violations of ${entry.rule}${place} (${entry.subject}): ${was} → ${entry.count}`]
      : [];
  });
  const counts = COUNTS.filter((name) => total(after[name]) > total(before[name])).map(
    (name) => `${BLIND_SPOTS[name].label}: ${total(before[name])} → ${total(after[name])}`,
  );
  return [...violations, ...counts];
}
