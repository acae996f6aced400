import type { Problem } from "../domain/rule.js";
import { foldSpace } from "../domain/text.js";
import { type Block, reflectionBlocks } from "./reflection-blocks.js";
import { markdownLines } from "./visible-lines.js";
import { visibleText } from "./visible.js";
import { calendarDay, DAY } from "./written-day.js";

export interface Reflection {
  path: string;
  line: number;
  /** `YYYY-MM-DD`. */
  date: string;
  /** Its heading less the date, or else its Task. May be empty. */
  title: string;
  /** Each on one line, by its name in lower case. */
  fields: Record<string, string>;
  /** The Surprise field, under any of its names. Empty when there was none. */
  surprise: string;
  surpriseLine: number;
  promoted: boolean;
  /** Its Markdown source. */
  text: string;
}

export interface ParsedReflections {
  entries: Reflection[];
  /** What kept an entry from being read. */
  problems: (Problem & { path: string })[];
}

const UNDATED = "This entry has no YYYY-MM-DD date, so it was not read.";
const NOTHING = /^(?:none|nothing|n\/a|no surprises?|[-–—])?\.?$/i;
const NOT_YET =
  /^[*_`]*(?:$|[-–—]$|\[ \]|(?:no|not|none|false|n\/a|pending|tbd|todo)\b|yes ?\/ ?no)/i;

/** The entries of one log or fragment, in the order written. */
export function parseReflections(text: string, path: string): ParsedReflections {
  const visible = visibleText(text);
  const problems = visible.problems.map((problem) => ({ ...problem, path }));
  const parsed: ParsedReflections = { entries: [], problems };
  for (const block of reflectionBlocks(markdownLines(text, visible))) {
    const hasSurprise = [...block.fields.keys()].some(isSurprise);
    const written = writtenDate(block) ?? (hasSurprise ? DAY.exec(path)?.[0] : undefined);
    if (written && /^Y/i.test(written)) continue;
    const date = written && calendarDay(written);
    if (date && hasBody(block)) parsed.entries.push(toReflection(block, path, date));
    else if (hasSurprise)
      problems.push({ path, line: block.lines[0]?.number ?? 1, message: UNDATED });
  }
  return parsed;
}

function writtenDate({ fields, heading }: Block): string | undefined {
  return (DAY.exec(fields.get("date") ?? "") ?? DAY.exec(heading?.text ?? ""))?.[0];
}

function hasBody({ lines }: Block): boolean {
  return lines.slice(1).some(({ visible }) => visible.trim() !== "");
}

function isSurprise(name: string): boolean {
  return /surpris|unexpected/.test(name);
}

function toReflection({ lines, heading, fields }: Block, path: string, date: string): Reflection {
  const values = [...fields].map(([name, value]): [string, string] => [name, foldSpace(value)]);
  const field = (test: (name: string) => boolean): string =>
    values.find(([name]) => test(name))?.[1] ?? "";
  const surprise = field(isSurprise);
  const line = lines[0]?.number ?? 1;
  const last = lines.findLastIndex(({ visible, fenced }) => fenced || visible.trim() !== "");
  const label = lines.find(({ visible }) => /^[\s#*_+-]*(?:what \w+ )?surpris/i.test(visible));
  const headline = heading && heading.depth > 1 ? titleOf(heading.text) : "";
  return {
    path,
    line,
    date,
    title: headline || field((name) => /^(?:task|title|what changed|context)$/.test(name)),
    fields: Object.fromEntries(values),
    surprise: NOTHING.test(surprise) ? "" : surprise,
    surpriseLine: label?.number ?? line,
    promoted: !NOT_YET.test(field((name) => name.startsWith("promoted"))),
    text: lines
      .slice(0, last + 1)
      .map(({ source }) => source)
      .join("\n"),
  };
}

function titleOf(heading: string): string {
  const title = foldSpace(heading.replace(DAY, "").replace(/\(\)|\[\]/, ""));
  return /^(?:entries|log|reflections?)$/i.test(title) ? "" : title.replace(/^[ :|–—-]+/, "");
}
