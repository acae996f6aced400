import { namesAgent, newRule, type Problem, type Rule } from "../domain/rule.js";
import { nearest } from "../domain/suggest.js";
import { clip } from "../domain/text.js";
import { DETAIL_FIELDS } from "./detail-fields.js";
import { type Field, labelKey } from "./fields.js";
import { RULE_FIELDS, type RuleField } from "./rule-fields.js";

/** A rule as it was laid out, under a heading or in a table's row. */
export interface Declaration {
  name: string;
  line: number;
  text: string;
  fields: Field[];
  /** Its prose, which describes it where no field does. */
  description: string;
  problems: Problem[];
}

const ALL_FIELDS = [...RULE_FIELDS, ...DETAIL_FIELDS];
const BY_KEY = new Map(
  ALL_FIELDS.flatMap((known) =>
    [labelKey(known.label), ...(known.aliases ?? [])].map((key) => [key, known]),
  ),
);

export function isRuleField(key: string): boolean {
  return BY_KEY.has(key);
}

/** Whether this field is enough to make a heading or a row a rule. */
export function declaresRule(key: string): boolean {
  const known = BY_KEY.get(key);
  return known !== undefined && RULE_FIELDS.includes(known);
}

/** The rule, and the problems that do not keep it from running. */
export function toRule({ fields, description, ...declared }: Declaration): {
  rule: Rule;
  remarks: Problem[];
} {
  const rule = newRule({ ...declared, whatItChecks: description });
  const remarks: Problem[] = [];
  const subject = `Rule "${clip(rule.name, 80)}"`;
  const given = new Map<RuleField, Field>();
  const others: Field[] = [];

  const meanings = meaningsOf(fields);
  for (const field of fields) {
    const known = meanings.get(field);
    const isDetail = known !== undefined && DETAIL_FIELDS.includes(known);
    if (!known || isDetail) others.push(field);
    if (!known) continue;
    const problems = isDetail ? remarks : rule.problems;
    if (field.value === "" && field.items.length === 0 && !field.code) continue;
    const first = given.get(known);
    const reading = known.read(field);
    given.set(known, first ?? field);
    if (first) {
      problems.push({
        line: field.line,
        message: `${subject} has a second ${known.label}; the first is on line ${first.line}.`,
        hint: "Keep one. If this starts another rule, give it a heading.",
      });
    } else if ("hint" in reading) {
      const what = reading.fault
        ? `its ${known.label} ${reading.fault}`
        : `an unknown ${known.label}`;
      const message = `${subject} has ${what}, "${clip(field.value, 80)}".`;
      const write = reading.meant && `- **${known.label}**: ${reading.meant}`;
      problems.push({ line: field.line, message, hint: reading.hint, ...(write && { write }) });
    } else {
      Object.assign(rule, reading.value);
    }
  }

  const absent = ALL_FIELDS.filter((known) => !given.has(known)).map(({ label }) => label);
  for (const { label, line } of others.filter((field) => !meanings.has(field))) {
    const meant = label.length > 3 ? nearest(label, absent) : undefined;
    if (!meant || meant[0]?.toLowerCase() !== label[0]?.toLowerCase()) continue;
    const message = `${subject} has a field "${label}", which has no effect.`;
    remarks.push({ line, message, hint: `Did you mean ${meant}?` });
  }
  if (!RULE_FIELDS.some((known) => given.has(known))) {
    rule.problems.push({
      line: rule.line,
      message: `${subject} has none of the five fields.`,
      hint: "Add What it checks, Frequency, Enforcement, Tool and Auto-fix, each as `- **Field**: value`.",
    });
  } else if (absent.includes("Frequency")) {
    const message = `${subject} has no Frequency, so it runs weekly.`;
    remarks.push({ line: rule.line, message, hint: "Add `- **Frequency**: weekly`." });
  }
  if (rule.tool === "" && rule.enforcement === "deterministic") rule.leavesRunnerOpen = true;
  if (absent.includes("Enforcement") && (rule.tool === "" || namesAgent(rule.tool))) {
    rule.enforcement = "agent";
  }
  if (rule.enforcement === "unverified") rule.enabled = false;
  if (rule.id === "") {
    rule.id = `rule-${rule.line}`;
    rule.problems.push({
      line: rule.line,
      message: `${subject} has no name.`,
      hint: "Name it in words.",
    });
  }
  rule.otherFields = Object.fromEntries(
    others.map(({ label, value, items, code }) => [
      label,
      [value, ...items, code ?? ""].join("\n").trim(),
    ]),
  );
  return { rule, remarks };
}

// An alias such as Action counts only where no field before it, and none by the real label, says the same.
function meaningsOf(fields: readonly Field[]): Map<Field, RuleField> {
  const meanings = new Map<Field, RuleField>();
  const keys = new Set(fields.map(({ label }) => labelKey(label)));
  const aliased = new Set<RuleField>();
  for (const field of fields) {
    const known = BY_KEY.get(labelKey(field.label));
    if (!known) continue;
    const realKey = labelKey(known.label);
    if (labelKey(field.label) !== realKey) {
      if (keys.has(realKey) || aliased.has(known)) continue;
      aliased.add(known);
    }
    meanings.set(field, known);
  }
  return meanings;
}
