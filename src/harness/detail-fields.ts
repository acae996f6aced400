import { SEVERITIES, type Severity } from "../domain/finding.js";
import { ISSUE_GROUPINGS, type IssueGrouping } from "../domain/rule.js";
import type { Field } from "./fields.js";
import { MAX_COMMAND_LENGTH } from "./limits.js";
import { fixCommand, globs, into, type RuleField } from "./rule-fields.js";
import { readsAsSentence } from "./sentence.js";
import { leadingSpan } from "./spans.js";
import { entries, oneOf, type Reading } from "./values.js";

const severity = oneOf<Severity>(SEVERITIES, {
  high: "error",
  medium: "warning",
  moderate: "warning",
  warn: "warning",
  low: "info",
});

const grouping = oneOf<IssueGrouping>(ISSUE_GROUPINGS, {
  "per finding": "per-finding",
  "per file": "per-file",
  "per rule": "per-rule",
});

function verifyCommand(field: Field): Reading<string | undefined> {
  const reading = fixCommand(field);
  const isBare = !field.code && !(field.value || field.items.join(" ")).startsWith("`");
  return isBare && "value" in reading && reading.value && readsAsSentence(reading.value)
    ? { hint: "Put the command in backticks." }
    : reading;
}

function logins(field: Field): Reading<string[]> {
  const value = entries(field)
    .flatMap((entry) => entry.split(/\s+(?:and\s+)?(?=@)/))
    .map((entry) => entry.replace(/^@/, ""));
  return value.every((login) => /^\w[\w.-]*(?:\/[\w.-]+)?$/.test(login))
    ? { value }
    : { hint: "List user names, such as @octocat, with commas between." };
}

function expression({ value, code }: Field): Reading<string> {
  const text = leadingSpan(value) || code?.trim();
  if (!text) return { hint: "Put the regular expression in backticks." };
  if (text.length <= MAX_COMMAND_LENGTH) return { value: text };
  return { hint: `The limit is ${MAX_COMMAND_LENGTH} characters.` };
}

function each(field: Field): Reading<string> {
  return /^files?\b/i.test(field.value) ? { value: "file" } : expression(field);
}

/**
 * People also use these labels for notes. So none of them makes a heading a rule, each is still
 * shown to the agent, and one that cannot be read is passed over with a warning.
 */
export const DETAIL_FIELDS: readonly RuleField[] = [
  { label: "Verify", read: into("verify", verifyCommand) },
  { label: "Severity", read: into("severity", severity) },
  {
    label: "Remedy",
    read: ({ value, items, code }) => ({
      value: { remedy: [value, items.join("; "), code].filter(Boolean).join(" ") },
    }),
  },
  { label: "Owner", aliases: ["owners"], read: into("owners", logins) },
  { label: "Issues", read: into("issues", grouping) },
  { label: "Pattern", read: into("pattern", expression) },
  { label: "Each", read: into("each", each) },
  { label: "Appears in", read: into("appearsIn", globs) },
];
