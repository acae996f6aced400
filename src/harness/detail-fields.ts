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

/** The code spans that `text` lists as alternatives. Undefined if other words join them, as in `a` but not `b`. */
function alternatives(text: string): string[] | undefined {
  const span = leadingSpan(text);
  if (!span) return undefined;
  const rest = text.slice(text.indexOf(span) + span.length).replace(/^\s*`+/, "");
  const [joint] = /^[\s,;|]*(?:or\s+)?(?=`)/.exec(rest) ?? [];
  if (joint === undefined) return /^(?!\s*[(–—-]).*`/.test(rest) ? undefined : [span];
  const others = alternatives(rest.slice(joint.length));
  return others && [span, ...others];
}

function expression({ value, items, code }: Field): Reading<string> {
  const listed = [value, ...items].filter((text) => text.startsWith("`"));
  if ((listed.join("") || (code ?? "")).length > MAX_COMMAND_LENGTH)
    return { fault: "too long", hint: `The limit is ${MAX_COMMAND_LENGTH} characters.` };
  const spans = listed.map(alternatives);
  if (spans.includes(undefined))
    return {
      fault: "in a form that cannot be read",
      hint: "Put each regular expression in backticks, with only commas between.",
    };
  const text = spans.flat().join("\n") || code?.trim().replace(/\s*\n\s*/g, "\n");
  if (text) return { value: text };
  const meant = value && !value.includes("`") ? `\`${value}\`` : undefined;
  return { fault: "outside backticks", hint: "Put the regular expression in backticks.", meant };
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
