import { isoDay } from "../domain/dates.js";
import type { Observation } from "../domain/finding.js";
import type { FixStep } from "../domain/fix-step.js";
import { type Doubt, type Gap, ran } from "../domain/outcome.js";
import { count } from "../domain/text.js";
import { parseReflections } from "../harness/reflection-entries.js";
import { isArchived, type Reflection } from "../harness/reflections.js";
import type { Check, CheckContext } from "./check.js";
import { noSubjects, readOrNote } from "./shared/coverage.js";
import { reflectionsFor } from "./shared/reflection-entries.js";
import { plainWords } from "./shared/wording.js";

const CLOSED = /^(?:aged[- ]out|no promotion|superseded by)\b/i;
const TARGET = /^`?([\w./-]+\.md)`?(?:[^"“]*["“](.+)["”]|:\s*(.+))/;

export const check: Check = async (context) => {
  const { rule } = context;
  const reflections = await reflectionsFor(context);
  if (!reflections) return noSubjects(rule, "reflection log");
  const { entries, gaps } = reflections;
  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  for (const entry of entries.filter((each) => each.promoted && !isArchived(each))) {
    const { path, line, date, title, surprise } = entry;
    const message = `The reflection of ${date} is marked as promoted and is not archived.`;
    const promotion = (entry.fields.promoted ?? "").replace(
      /^\d{4}-\d\d-\d\d\s*(?:→|-+>|[-–—:])?\s*/,
      "",
    );
    const why = whyUnproved(promotion, context, gaps);
    if (why) {
      doubtful.push({ path, line, message, why });
      continue;
    }
    const home = path.startsWith(".claude/") ? ".claude/" : "";
    const archive = `${home}reflections/archive/${date.slice(0, 4)}.md`;
    observations.push({
      subject: `${date} ${plainWords(`${title} ${surprise}`.trim() || entry.text)}`,
      path,
      line,
      severity: "info",
      message,
      evidence: `Promoted: ${promotion}`,
      remedy: `Move it to ${archive}.`,
      fix: moveTo(archive, entry, [...new Set([path, `${home}REFLECTION_LOG.md`])], context),
    });
  }
  return ran(observations, {
    gaps,
    doubtful,
    notes: [`Read ${count(entries.length, "reflection")}.`],
  });
};

/** A lesson is archived only if it was closed, or stands where its Promoted line says. */
function whyUnproved(
  promotion: string,
  { repo, harness }: CheckContext,
  gaps: Gap[],
): string | undefined {
  if (CLOSED.test(promotion)) return undefined;
  const [, file, quote, name] = TARGET.exec(promotion) ?? [];
  const words = plainWords(quote ?? name ?? "");
  if (!file || !words) return "Its Promoted line quotes nothing that can be looked up.";
  const path = file.endsWith("HARNESS.md") ? (harness?.path ?? file) : file;
  const isThere = ` ${plainWords(readOrNote(repo, path, gaps) ?? "")} `.includes(` ${words} `);
  return isThere ? undefined : `${path} does not hold the words of its Promoted line.`;
}

/** Takes the entry out of its own file and out of the log, which is generated from the fragments. */
function moveTo(
  archive: string,
  entry: Reflection,
  paths: string[],
  { repo, now }: CheckContext,
): FixStep[] | undefined {
  const steps: FixStep[] = [
    {
      kind: "append",
      path: archive,
      start: `# Reflection archive, ${entry.date.slice(0, 4)}\n`,
      text: `\n---\n\n${entry.text}\n- **Archived**: ${isoDay(now)}\n`,
    },
  ];
  for (const path of paths) {
    const text = repo.text(path) ?? "";
    if (text.trim() === entry.text.trim() && path.includes("reflections/active/")) {
      steps.push({ kind: "delete", path });
      continue;
    }
    const copies = parseReflections(text, path).entries.filter(
      (it) =>
        it.text === entry.text ||
        (it.date === entry.date && it.title !== "" && it.title === entry.title),
    );
    if (copies.length === 0) continue;
    // A copy that was edited apart holds words that the archive would lose.
    if (copies.length > 1 || copies[0]?.text !== entry.text) return undefined;
    const before = text.slice(0, text.indexOf(entry.text));
    const separator = /(?<=\n)\n*-{3,}\n+$|(?<=\n)\n+$/.exec(before)?.[0] ?? "";
    const end = text.includes(`${entry.text}\n`) ? "\n" : "";
    steps.push({ kind: "edit", path, old: separator + entry.text + end, new: "" });
  }
  return steps;
}
