import { isoDay } from "../domain/dates.js";
import { codeBlock } from "../domain/markdown-text.js";
import { periodStart } from "../domain/period.js";
import type { MissingConstraint } from "../domain/report.js";
import { count } from "../domain/text.js";
import type { RuleState } from "./dashboard-data.js";
import { leftOut, prose } from "./escape-markdown.js";
import type { Tracked } from "./ledger.js";
import { TITLE_PREFIX } from "./names.js";
import { checkbox } from "./ticks.js";

export interface DashboardView {
  rules: RuleState[];
  /** The rules as the marker keeps them. Only a waiting finding that is kept can be found again when it is ticked. */
  kept: RuleState[];
  ticked: ReadonlySet<string>;
  open: Tracked[];
  constraints: MissingConstraint[];
}

interface Section {
  heading: string;
  lead?: string;
  items: string[];
  /** Where there are more than `items`. */
  total?: number;
}

const INTRO =
  "harness-gc edits this issue on each run, and keeps the dates of its runs here. Only a run with `--due` moves a rule's next run.";

export function dashboardText(view: DashboardView, room: number): string {
  const sections = sectionsOf(view).filter(({ items, total }) => (total ?? items.length) > 0);
  let left = room - INTRO.length;
  const texts = new Map<Section, string>();
  // The shortest go first, so that what they leave of their share falls to the others.
  for (const section of sections.toSorted(
    (a, b) => a.items.join().length - b.items.join().length,
  )) {
    const text = fitted(section, left / (sections.length - texts.size));
    texts.set(section, text);
    left -= text.length;
  }
  return [INTRO, ...sections.map((section) => texts.get(section))].join("\n\n");
}

function sectionsOf(view: DashboardView): Section[] {
  const { rules, open, constraints } = view;
  const name = (rule: RuleState): string => prose(rule.name, 100);
  const remarks = (key: "trouble" | "unchecked"): string[] =>
    rules.flatMap((rule) => (rule[key] ? [`- ${name(rule)}: ${prose(rule[key], 400)}`] : []));
  const isOrphan = ({ record }: Tracked): boolean => !rules.some(({ id }) => id === record.rule);
  return [
    {
      heading: "Rules",
      lead: "| Rule | Status | Last run | Next run |\n| --- | --- | --- | --- |\n",
      items: rules.map(ruleRow),
    },
    { heading: "Rules that cannot run", items: remarks("trouble") },
    { heading: "Not checked", items: remarks("unchecked") },
    {
      heading: "Constraints that are probably missing",
      lead: "Each draft is for a person to add under Constraints in HARNESS.md.\n",
      items: constraints.map(
        ({ message, draft }) => `\n${prose(message, 800)}\n\n${codeBlock(draft, "markdown")}`,
      ),
    },
    {
      heading: "Open findings",
      items: open.map((tracked) => {
        const { number, title } = tracked.issue;
        const orphan = isOrphan(tracked) ? " (its rule is gone, so close it by hand)" : "";
        const { total } = tracked.record;
        const size = total ? `, ${count(total, "finding")}` : "";
        return `- ${prose(title.replace(TITLE_PREFIX, ""), 256)} (#${number}${size})${orphan}`;
      }),
    },
    {
      heading: "Waiting findings",
      lead: "These get their issues as room is made. Tick one to have the next run file it.\n\n",
      items: waitingLines(view),
      total: rules.flatMap(({ tallies }) => tallies).reduce((sum, { waiting }) => sum + waiting, 0),
    },
  ];
}

/** The ticked ones first, and then the rules in turn, so that a list which is cut shows some of each. */
function waitingLines({ kept, ticked }: DashboardView): string[] {
  const lines = kept.flatMap(({ name, tallies }) =>
    tallies.flatMap(({ listed, ids }) =>
      listed.map((line, place) => {
        const [text, id] = [`${prose(name, 100)}: ${prose(line, 320)}`, ids?.[place]];
        const rank = id && ticked.has(id) ? -1 : place;
        return { rank, text: id ? checkbox(text, id, ticked) : `- ${text}` };
      }),
    ),
  );
  return lines.sort((a, b) => a.rank - b.rank).map(({ text }) => text);
}

function ruleRow(rule: RuleState): string {
  const lastRun = rule.lastRunAt ? isoDay(new Date(rule.lastRunAt)) : "never";
  const status = rule.enabled ? (rule.status ?? "not run yet") : "disabled";
  // Inside a code span no escape would keep a bar from ending the cell.
  const cells = [rule.name, status].map((cell) => prose(cell.replaceAll("|", "¦"), 100));
  return `| ${[...cells, lastRun, nextRun(rule)].join(" | ")} |`;
}

function nextRun({ enabled, frequency, completedAt }: RuleState): string {
  if (!enabled) return "none";
  if (frequency === "manual") return "on request";
  const day = completedAt ? isoDay(periodStart(frequency, new Date(completedAt), 1)) : "due now";
  return `${day} (${frequency})`;
}

function fitted(
  { heading, lead = "", items, total = items.length }: Section,
  room: number,
): string {
  const head = `## ${heading}\n\n${lead}`;
  let used = head.length + 60;
  const shown = items.filter((item) => (used += item.length + 1) <= room);
  const rest = total > shown.length ? `\n\n${leftOut(total - shown.length, "item")}` : "";
  return `${head}${shown.join("\n")}${rest}`;
}
