import * as z from "zod";
import { CONSTRUCTS, TYPE_KINDS } from "../../graph/facts.js";
import { exactly, type Place } from "./edited-file.js";

const text = z.string().trim().min(1);

const path = text
  .refine((glob) => glob.length <= 1000, "is over 1,000 characters long")
  .refine((glob) => !glob.startsWith("!"), "cannot start with ! (use exclude or allowedSources)")
  .refine((glob) => !/\\[\w*]/.test(glob), "must be written with forward slashes");

/** A list, for which a single entry may stand. */
function oneOrMore<T>(entry: z.ZodType<T>, least = 1): z.ZodType<T[]> {
  return z.preprocess(
    (value) => (typeof value === "string" ? [value] : value),
    z.array(entry).min(least),
  );
}

/** Component ids and paths. */
const selector = oneOrMore(path);

const component = exactly({
  id: text.refine((id) => id !== "*", "cannot be *"),
  paths: oneOrMore(path),
  exclude: oneOrMore(path, 0).default([]),
  requires: oneOrMore(text, 0).default([]),
  public: oneOrMore(path, 0).optional(),
  rationale: text.optional(),
});

const common = {
  id: text.optional(),
  rationale: text,
  allowedSources: oneOrMore(path, 0).default([]),
};
const scoped = { ...common, source: selector.optional() };
const allowTypeOnly = z.boolean().default(false);

const RULES = [
  exactly({ kind: z.literal("complete-assignment"), ...scoped }),
  exactly({
    kind: z.literal("forbidden-dependency"),
    ...common,
    source: selector,
    target: selector,
    allowTypeOnly,
  }),
  exactly({ kind: z.literal("sibling-isolation"), ...common, members: selector, allowTypeOnly }),
  exactly({
    kind: z.literal("layer-order"),
    ...common,
    layers: z.array(selector).min(2),
    allowTypeOnly,
  }),
  exactly({ kind: z.literal("acyclic-files"), ...scoped, allowTypeOnly }),
  exactly({
    kind: z.literal("external-dependency-scope"),
    ...scoped,
    dependency: oneOrMore(text),
    allowTypeOnly,
  }),
  exactly({
    kind: z.literal("root-layout"),
    ...common,
    root: path,
    allowedChildren: oneOrMore(path),
  }),
  exactly({
    kind: z.literal("type-placement"),
    ...scoped,
    typeKinds: oneOrMore(z.enum(TYPE_KINDS)).default([...TYPE_KINDS]),
    names: oneOrMore(text).default(["*"]),
  }),
  exactly({
    kind: z.literal("forbidden-construct"),
    ...scoped,
    constructs: oneOrMore(z.enum(CONSTRUCTS)),
  }),
  exactly({ kind: z.literal("max-file-lines"), ...scoped, maxLines: z.int().min(1) }),
] as const;

// The kind is read first, so that a misspelt one is named as such.
const rule = z
  .looseObject({ kind: z.enum(RULES.map(({ shape }) => shape.kind.value)) })
  .transform((value): unknown => value)
  .pipe(z.discriminatedUnion("kind", RULES));

export const contractSchema = exactly({
  version: z.literal(1),
  exclude: oneOrMore(path, 0).default([]),
  components: z.array(component).default([]),
  rules: z.array(rule).default([]),
});

export type Component = z.output<typeof component>;
export type ContractRule = z.output<typeof rule>;
export type RuleOf<Kind extends ContractRule["kind"]> = Extract<ContractRule, { kind: Kind }>;
export type ContractData = z.output<typeof contractSchema>;

const EXAMPLES: Record<string, string> = {
  allowedChildren: '["index.ts", "core"]',
  allowTypeOnly: "true",
  constructs: '["eval", "any"]',
  dependency: '"pg"',
  id: '"core"',
  kind: '"forbidden-dependency"',
  layers: '["ui", ["orders", "billing"], "domain"], from the top down',
  maxLines: "400",
  members: '["orders", "billing"]',
  names: '["*Dto"]',
  rationale: '"Why this must hold."',
  requires: '["core"]',
  root: '"src"',
  typeKinds: '["interface"]',
  version: "1",
  components: '[{ "id": "ui", "paths": ["src/ui/**"], "requires": [] }]',
  rules: '[{ "kind": "max-file-lines", "maxLines": 400, "rationale": "…" }]',
};

export function contractExample(place: Place): string {
  const key = place.findLast((step) => typeof step === "string");
  if (key === undefined) return 'Write it like { "version": 1, "components": […], "rules": [] }.';
  return `Write it like "${key}": ${EXAMPLES[key] ?? '["src/core/**"]'}.`;
}
