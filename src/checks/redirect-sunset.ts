import { daysBetween, parseDay } from "../domain/dates.js";
import type { Observation } from "../domain/finding.js";
import { ruleScope } from "../domain/globs.js";
import { type Gap, ran } from "../domain/outcome.js";
import type { Rule } from "../domain/rule.js";
import { count } from "../domain/text.js";
import { markdownLines } from "../harness/visible-lines.js";
import { withoutCodeSpans } from "../harness/spans.js";
import type { Check } from "./check.js";
import { noSubjects, readOrNote } from "./shared/coverage.js";
import { gracePeriod, namedFolders } from "./shared/rule-text.js";

// An HTML or MDX comment, or in front matter a YAML comment or key.
const MARKER = /(?:<!--|\{\/\*|^#?)[ \t]{0,8}redirect-sunset:[ \t]{0,8}["']?(\d[\d./-]{0,9}\d)/gi;

export const check: Check = async ({ repo, rule, now }) => {
  const paths =
    [rule.paths, namedFolders(repo, rule), scriptArgument(rule)].find(({ length }) => length > 0) ??
    [];
  const pages = (await repo.files())
    .filter((path) => /\.(?:mdx?|markdown)$/i.test(path))
    .filter(ruleScope({ ...rule, paths }))
    .filter((path) => repo.kindOf(path) === "file");
  const place = paths.length > 0 ? ` in ${paths.join(", ")}` : "";
  if (pages.length === 0) return noSubjects(rule, `Markdown files${place}`);

  const gaps: Gap[] = [];
  const markers = pages.flatMap((path) => markersIn(path, readOrNote(repo, path, gaps) ?? ""));
  if (markers.length + gaps.length + paths.length === 0) {
    return noSubjects(rule, "redirect-sunset markers");
  }

  const grace = gracePeriod(rule, now);
  const expired = new Map<string, Observation>();
  for (const { path, line, day } of markers) {
    const date = parseDay(day);
    if (!date) {
      gaps.push({ path, message: `${path}:${line}: the sunset "${day}" is no YYYY-MM-DD date.` });
    } else if (daysBetween(date, now) > 0 && grace.isOver(date) && !expired.has(path + day)) {
      expired.set(path + day, {
        subject: `sunset ${day}`,
        path,
        line,
        message: `This redirect was due for removal on ${day}.`,
        evidence: `Its redirect-sunset marker passed ${count(daysBetween(date, now), "day")} ago.`,
        remedy: "Remove the redirect and its marker, or give the marker a later date.",
      });
    }
  }
  const note = `Looked for markers in ${count(pages.length, "page")}${place}.`;
  return ran([...expired.values()], { gaps, notes: [note, ...grace.notes] });
};

/** The folder that the rule gives to the script which this check stands in for. */
function scriptArgument({ tool, toolCode }: Rule): string[] {
  return /\.sh ([\w./-]*\w[\w./-]*)$/.exec(toolCode?.text ?? tool)?.slice(1) ?? [];
}

function markersIn(path: string, text: string): { path: string; line: number; day: string }[] {
  if (!/redirect-sunset/i.test(text)) return [];
  return markdownLines(text)
    .filter(({ fenced }) => !fenced)
    .flatMap(({ source, number }) =>
      [...withoutCodeSpans(source).matchAll(MARKER)].map(([, day = ""]) => ({
        path,
        line: number,
        day,
      })),
    );
}
