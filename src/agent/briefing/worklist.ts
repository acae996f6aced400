import { groupBy } from "../../domain/collections.js";
import { MASK } from "../../domain/secrets.js";
import { clip, count, listSome, printable } from "../../domain/text.js";
import { linesChangedSince, pathsChangedSince } from "../../repo/history/since.js";
import type { Assignment, WorkItem } from "../assignment.js";
import { nameKey } from "../coverage/names.js";
import type { CodeReference } from "../coverage/references.js";
import { survey } from "../coverage/survey.js";
import type { View } from "../view.js";
import type { Section } from "./section.js";

const SHOWN_FILES = 8;
const COMPARED_FILES = 30;
const SHOWN_LINES = 12;
const ENTRY_CHARACTERS = 2400;

/** The files to read, each with the code that it refers to and what has changed there. */
export async function worklistSections(assignment: Assignment): Promise<Section[]> {
  const { view, rule, reviews } = assignment;
  const items = await assignment.worklist();
  const files = survey(await assignment.subjects(), rule, reviews);
  const read = files.filter(({ state }) => state === "read").length;
  const progress = `Of the ${count(files.length, "file")} in the rule's scope, ${read} have been read and have not changed since.`;
  if (items.length === 0) return nothingDue(assignment, progress);
  const entries: string[] = [];
  for (const item of items) entries.push(await entryOf(view, item));
  return [
    {
      title: "Worklist",
      lead: `${progress} Read these ${items.length} in full, in this order. Later reviews take the rest. Under \
each is the code that it refers to, with the names that link them, and changed lines of that code that bear on \
it.`,
      entries,
      limit: items.length * (ENTRY_CHARACTERS + 1),
    },
  ];
}

async function nothingDue({ view, reviews }: Assignment, progress: string): Promise<Section[]> {
  const commit = reviews.at(-1)?.commit;
  const changed = (commit && (await pathsChangedSince(view.repo, commit))) || [];
  const visible = await view.files();
  return [
    {
      title: "Worklist",
      lead: `${progress} Judge only the open findings, what depends on the date, and what the changes below may affect.`,
      entries: ["No file is due to be read."],
    },
    {
      title: "Changed since the last review",
      entries: changed.filter((path) => visible.has(path)).map(printable),
      limit: 10_000,
    },
  ];
}

async function entryOf(
  view: View,
  { path, size, reasons, code, since, state }: WorkItem,
): Promise<string> {
  const compared = code.slice(0, COMPARED_FILES);
  const paths = compared.map((each) => each.path);
  const changes = since
    ? await linesChangedSince(view.repo, since, paths)
    : new Map<string, string[]>();
  const rows = compared.map((reference) => {
    const lines = changes.get(reference.path) ?? [];
    return { reference, isChanged: lines.length > 0, lines: bearingOn(reference, lines) };
  });
  // After a review, what changed is all that is new. Before one, the closest code matters most.
  const ordered =
    state === "unread" ? rows : rows.toSorted((a, b) => Number(b.isChanged) - Number(a.isChanged));
  let room = SHOWN_LINES;
  const details = ordered.slice(0, SHOWN_FILES).flatMap(({ reference, isChanged, lines }) => {
    const names = reference.names.length > 0 ? `: ${listSome(reference.names, 4)}` : "";
    const shown = lines.slice(0, Math.min(room, SHOWN_LINES / 2));
    room -= shown.length;
    return [
      `  ${printable(reference.path)}${isChanged ? ` [changed since ${since?.slice(0, 9)}]` : ""}${names}`,
      ...shown.map((line) => `    ${line[0]} ${clip(safeLine(view, line.slice(1)), 140)}`),
    ];
  });
  const more =
    code.length > SHOWN_FILES ? [`  and ${count(code.length - SHOWN_FILES, "more file")}`] : [];
  const heading = `${printable(path)} (${Math.ceil(size / 1000)} KB): ${reasons.join("; ")}`;
  return clip([heading, ...details, ...more].join("\n"), ENTRY_CHARACTERS);
}

/** All of a small change. Of a large one, the lines with a name that the document has. */
function bearingOn({ names }: CodeReference, lines: string[]): string[] {
  const signs = groupBy(lines, (line) => line.slice(1).trim());
  // A line that was lost and gained has only moved.
  const written = [...signs].flatMap(([text, [first = "", ...rest]]) =>
    /\w/.test(text) && rest.every((line) => line[0] === first[0]) ? [first] : [],
  );
  if (written.length <= SHOWN_LINES / 2) return written;
  const keys = new Set(names.map(nameKey));
  return written.filter((line) => line.match(/[\w-]+/g)?.some((word) => keys.has(nameKey(word))));
}

// A line of a private key comes without the header by which the masker knows one.
function safeLine(view: View, line: string): string {
  return view
    .mask(line)
    .replace(/[A-Za-z0-9+/]{60,}={0,2}/g, MASK)
    .trim();
}
