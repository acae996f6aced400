import * as z from "zod";
import { groupBy } from "../../domain/collections.js";
import { count, printable } from "../../domain/text.js";
import { matchingGlob } from "../patterns.js";
import { Refusal, type View } from "../view.js";
import { defineTool, lineInput, page, pathInput } from "./tool.js";

const MAX_LISTED = 400;
const MAX_LINES = 600;
// A paragraph of prose is often one line.
const LONGEST_LINE = 20_000;

export const selection = {
  path: pathInput.optional().describe("A folder or file. Default: the whole repository."),
  glob: z.string().max(200).optional().describe("Only paths that match, such as `*.md`."),
};

export async function selectFiles(
  view: View,
  { path = ".", glob }: { path?: string; glob?: string },
): Promise<string[]> {
  const files = await view.filesAt(await view.resolve(path));
  if (files.length === 0) throw new Refusal(`There are no files at ${path}.`);
  return glob ? matchingGlob(files, glob.includes("/") ? glob : `**/${glob}`) : files;
}

/** Every path where they fit in `most` lines; else the deepest folders that do, each with a count. */
export function outline(files: readonly string[], most: number): string[] {
  const atDepth = (depth: number): string[] =>
    [...groupBy(files, (file) => file.split("/", depth).join("/"))].map(([start, group]) =>
      printable(group.length === 1 ? (group[0] ?? "") : `${start}/ (${group.length} files)`),
    );
  let lines = atDepth(1);
  for (let depth = 2; lines.length < files.length; depth++) {
    const deeper = atDepth(depth);
    if (deeper.length > most && lines.length > 1) break;
    lines = deeper;
  }
  return lines;
}

export const listFiles = defineTool({
  name: "list_files",
  description: "Lists files at any depth. Where there are many, it gives folders with counts.",
  input: z.object(selection),
  async run(input, { view }) {
    const lines = outline(await selectFiles(view, input), MAX_LISTED);
    const rest = (shown: number): string => `${lines.length - shown} more: narrow path or glob.`;
    return view.mask(page(lines, MAX_LISTED, rest)) || "No file matches.";
  },
});

export const readFile = defineTool({
  name: "read_file",
  description: `Reads up to ${MAX_LINES} lines of a text file, each after its number and a tab.`,
  input: z.object({
    path: pathInput,
    start_line: lineInput.optional(),
    end_line: lineInput.optional(),
  }),
  async run({ path, start_line: start = 1, end_line: end }, { view, log }) {
    const file = await view.resolve(path);
    // Masked whole, since a range may begin in the middle of a key.
    const text = view.mask(await view.text(file));
    if (text === "") return "The file is empty.";
    const lines = text.replace(/\n$/, "").split("\n");
    const range = lines.slice(start - 1, Math.min(end ?? Infinity, start + MAX_LINES));
    const length = `The file has ${count(lines.length, "line")}`;
    if (range.length === 0) throw new Refusal(`That range is empty. ${length}.`);
    let shown = range.length;
    const reply = page(
      range.map((line, step) => `${start + step}\t${line}`),
      MAX_LINES,
      (fitted) => {
        shown = fitted;
        return `${length}; go on from line ${start + shown}.`;
      },
      LONGEST_LINE,
    );
    log?.note(file, start, shown, lines.length);
    return reply;
  },
});
