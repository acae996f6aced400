import { isoDay } from "../../domain/dates.js";
import { placeOf } from "../../domain/finding.js";
import type { Rule } from "../../domain/rule.js";
import { foldSpace } from "../../domain/text.js";
import { readHead } from "../../repo/head.js";
import { MISSING_HISTORY } from "../../repo/history.js";
import type { Assignment } from "../assignment.js";
import { DOCUMENTATION } from "../coverage/scope.js";
import { outline } from "../tools/files.js";
import { provedLines } from "../verify/same-place.js";
import { answerFormat, ASSISTANT_INSTRUCTIONS } from "./instructions.js";
import { reflectionSection } from "./reflections.js";
import { type Section, sectionText } from "./section.js";
import { worklistSections } from "./worklist.js";

const OUTLINE_LINES = 60;
const ANY_CONTRADICTION =
  "Its built-in check looks for names that are gone. Your part is any statement or sample in a document that the repository contradicts.";
const END = "End of the briefing.";

/** All that the agent is told about one rule, with secrets masked. Both ways to a model get this text. */
export async function briefing(assignment: Assignment): Promise<string> {
  const { view, rule, check, now, open } = assignment;
  const history = await view.repo.history();
  const sections: Section[] = [
    { title: "The rule", entries: [ruleText(rule)], limit: 50_000 },
    ...(await worklistSections(assignment)),
    ...(await provedSections(assignment)),
    {
      title: "Open findings",
      lead: "From earlier reviews. If you read the file of one, confirm it in the same words, or leave it out to withdraw it. The others stay as they are.",
      entries: open.map(({ path, line, quote, missing, because, message, remedy }) =>
        view.maskedJson({ path, line, quote, missing, because, message, remedy }),
      ),
    },
    {
      title: "Layout",
      ...(rule.paths.length + rule.exclude.length > 0 && {
        lead: "Read any file, but report only on those inside the rule's Paths and outside its Exclude.",
      }),
      entries: outline([...(await view.files())], OUTLINE_LINES),
      limit: 4000,
    },
    // The long parts come last, since an assistant may be shown only the start.
    ...harnessSections(assignment),
    await reflectionSection(assignment),
  ];
  const facts = [
    `Today is ${isoDay(now)}.`,
    rule.autoFix ? "This rule takes edits." : "This rule takes no edits.",
    ...(check === DOCUMENTATION ? [ANY_CONTRADICTION] : []),
    ...(history === "full"
      ? []
      : [`Dates from git cannot be used: ${MISSING_HISTORY[history].cause}.`]),
  ];
  const parts = sections.map((section) => sectionText(section, view.mask)).filter(Boolean);
  return [facts.join(" "), ...parts].join("\n\n");
}

/** The briefing for an assistant that has its own tools, with the instructions and the answer's format. */
export async function assistantBriefing(
  assignment: Assignment,
): Promise<{ commit: string | null; text: string }> {
  const { commit } = await readHead(assignment.view.repo);
  const format = answerFormat(assignment.rule.id, commit);
  const parts = [
    "# Instructions",
    `This text ends with the line "${END}" If you cannot see that, it was cut: save it with \`--output FILE\`, outside the repository, and read the file.`,
    ASSISTANT_INSTRUCTIONS,
    format,
    "# Briefing",
    await briefing(assignment),
    END,
  ];
  return { commit, text: `${parts.join("\n\n")}\n` };
}

/** The rule as written. A table's row has lost its headings, so its fields are named again. */
function ruleText({
  text,
  name,
  whatItChecks,
  tool,
  threshold,
  paths,
  exclude,
  otherFields,
}: Rule): string {
  if (text.trimStart().startsWith("#")) return text.trim();
  const fields = {
    Name: name,
    "What it checks": whatItChecks,
    Tool: tool,
    Threshold: threshold,
    Paths: paths.join(", "),
    Exclude: exclude.join(", "),
    ...otherFields,
  };
  const named = Object.entries(fields).flatMap(([label, value]) =>
    value ? [`${label}: ${value}`] : [],
  );
  return [text.trim(), ...named].join("\n");
}

function harnessSections({ view, harness }: Assignment): Section[] {
  if (!harness) return [];
  const constraints = harness.constraints.map(({ name, line, rule, enforcement, tool, scope }) =>
    view.maskedJson({ name, line, rule, enforcement, tool, scope }),
  );
  return [
    { title: `Context, from ${harness.path}`, entries: [harness.context.trim()].filter(Boolean) },
    { title: `Constraints, from ${harness.path}`, entries: constraints, limit: 40_000 },
  ];
}

async function provedSections({
  view,
  rule: { autoFix },
  proved,
  worklist,
}: Assignment): Promise<Section[]> {
  if (!proved) return [];
  // Where not all fit, those on the worklist matter most.
  const due = new Set((await worklist()).map(({ path }) => path));
  const dueFirst = <T extends { path?: string }>(items: T[]): T[] =>
    items.toSorted((a, b) => Number(due.has(b.path ?? "")) - Number(due.has(a.path ?? "")));
  const everyLine = (lines: number[]): string =>
    lines.length > 1 ? ` On lines ${lines.join(", ")}.` : "";
  const placed = (item: { path?: string; line?: number; message: string }): string =>
    [placeOf(item), foldSpace(item.message)].filter(Boolean).join(": ");
  const stopped = proved.status === "ran" ? [] : [proved.detail];
  return [
    {
      title: "Proved by the built-in check",
      ...(autoFix && {
        lead: "To fix one that is marked [no fix] in a document, give it as a finding with edits.",
      }),
      entries: dueFirst(proved.observations).map(
        (each) =>
          placed(each) +
          everyLine(provedLines(view, each)) +
          (autoFix && !each.fix ? " [no fix]" : ""),
      ),
    },
    {
      title: "Doubted by the built-in check",
      lead: "Unproved. Look into each, and report those that are real.",
      entries: [
        ...dueFirst(proved.doubtful ?? []).map(
          (doubt) => `${placed(doubt)} Not proved: ${foldSpace(doubt.why)}`,
        ),
        ...(proved.leads ?? []),
      ],
    },
    {
      title: "Not covered by the built-in check",
      entries: [...stopped, ...(proved.gaps ?? []).map(placed)],
    },
  ];
}
