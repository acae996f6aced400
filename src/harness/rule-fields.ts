import { ENFORCEMENTS, FREQUENCIES, type Rule } from "../domain/rule.js";
import type { Field } from "./fields.js";
import { MAX_COMMAND_LENGTH, MAX_GLOBS } from "./limits.js";
import { leadingSpan } from "./spans.js";
import { duration, entries, oneOf, type Reading, unquoted, yesOrNo } from "./values.js";

export interface RuleField {
  label: string;
  /** Other labels that mean the same, as `labelKey` gives them. */
  aliases?: string[];
  read: (field: Field) => Reading<Partial<Rule>>;
}

export function into<K extends keyof Rule>(
  key: K,
  read: (field: Field) => Reading<Rule[K]>,
): RuleField["read"] {
  return (field) => {
    const reading = read(field);
    return "value" in reading ? { value: { [key]: reading.value } } : reading;
  };
}

function tool({ value, code, items }: Field): Reading<Partial<Rule>> {
  const text = value || items.join(" ");
  if (Math.max(text.length, code?.length ?? 0) > MAX_COMMAND_LENGTH) {
    return { hint: `The limit is ${MAX_COMMAND_LENGTH} characters. Move it into a script.` };
  }
  const span = leadingSpan(text.replace(/^(?:\*{1,3}|_{1,3}|\[)(?=`)/, ""));
  if (span) return { value: { tool: text, toolCode: { form: "span", text: span } } };
  if (text.startsWith("```")) return { hint: "Start the fenced block on a line of its own." };
  if (text.startsWith("`") && span === undefined) return { hint: "Close the backticks." };
  if (!code?.trim()) return { value: { tool: text } };
  return { value: { tool: code, toolCode: { form: "block", text: code } } };
}

export function fixCommand(field: Field): Reading<string | undefined> {
  const reading = tool(field);
  if ("hint" in reading) return reading;
  const command = reading.value.toolCode?.text ?? reading.value.tool ?? "";
  return { value: /^(none|n\/a|[-–—]|)$/i.test(command) ? undefined : command };
}

function fix(field: Field): Reading<Partial<Rule>> {
  const reading = fixCommand(field);
  if ("hint" in reading) return reading;
  const byAgent = /^(?:harness-gc )?agent\.?(?: \(.*\))?$/i.test(reading.value ?? "");
  return { value: byAgent ? { fixByAgent: true } : { fix: reading.value } };
}

function variables(field: Field): Reading<string[]> {
  const value = entries(field).flatMap((entry) =>
    entry.includes("=")
      ? [entry.replace(/^(\w+=)(["'])(.*)\2$/, "$1$3")]
      : entry.split(/\s+/).map((name) => name.replace(/^\$/, "")),
  );
  if (value.every((entry) => /^[A-Za-z_]\w*(=|$)/.test(entry))) return { value };
  return { hint: "List variable names, or NAME=value, with commas between." };
}

export function globs(field: Field): Reading<string[]> {
  const value = entries(field).map((glob) => glob.replace(/\\([*_])/g, "$1"));
  if (value.length > MAX_GLOBS) return { hint: `List at most ${MAX_GLOBS} folders or globs.` };
  if (value.every((glob) => glob.length <= 1000 && !glob.startsWith("!"))) return { value };
  return { hint: "List folders or globs, and put those to leave out under Exclude, with no `!`." };
}

export const RULE_FIELDS: readonly RuleField[] = [
  {
    label: "What it checks",
    aliases: ["description", "checks", "check", "what", "action", "rule"],
    read: ({ value, items }) => ({
      value: { whatItChecks: [value, items.join("; ")].join(" ").trim() },
    }),
  },
  {
    label: "Frequency",
    aliases: ["cadence"],
    read: into(
      "frequency",
      oneOf(FREQUENCIES, { manually: "manual", "on demand": "manual", "on-demand": "manual" }),
    ),
  },
  { label: "Enforcement", read: into("enforcement", oneOf(ENFORCEMENTS)) },
  { label: "Tool", aliases: ["command", "tools"], read: tool },
  { label: "Auto-fix", read: into("autoFix", yesOrNo) },
  { label: "Threshold", read: ({ value }) => ({ value: { threshold: unquoted(value) } }) },
  { label: "Paths", aliases: ["path"], read: into("paths", globs) },
  { label: "Exclude", aliases: ["excludes"], read: into("exclude", globs) },
  { label: "Timeout", read: into("timeoutMs", duration) },
  {
    label: "Findings when",
    read: into(
      "findingsWhen",
      oneOf<"exit-code" | "output">(["exit-code", "output"], { "exit code": "exit-code" }),
    ),
  },
  { label: "Fix", read: fix },
  { label: "Env", read: into("env", variables) },
  { label: "Labels", aliases: ["label"], read: (field) => ({ value: { labels: entries(field) } }) },
  { label: "Enabled", read: into("enabled", yesOrNo) },
];
