import { diffArrays } from "diff";
import { digest } from "../state/home.js";

/*
 * The part of an issue's body that harness-gc writes:
 *
 *   <!-- harness-gc:KIND vVERSION ID LINES DATA -->
 *   text
 *   <!-- harness-gc:end … -->
 *
 * LINES holds a short hash of each line of the text, which tells our lines from those that people add.
 */
const BODY_LIMIT = 65_536;
export const FORMAT_VERSION = 1;

export interface Marker {
  kind: "finding" | "dashboard";
  id: string;
  /** One line, free of `--` and `>`. */
  data: string;
}

export interface FoundMarker extends Marker {
  version: number;
  lines: string;
  start: number;
  end: number;
}

const START = /^<!-- harness-gc:(finding|dashboard) v(\d+) (.*)-->[ \t]*$/m;
const END = "<!-- harness-gc:end (what you write below this line is kept) -->";
const HASH_LENGTH = 4;

export function findMarker(body: string): FoundMarker | undefined {
  const match = START.exec(body);
  if (!match) return undefined;
  const [id = "", lines = "", ...data] = (match[3] ?? "").trim().split(" ");
  return {
    kind: match[1] === "finding" ? "finding" : "dashboard",
    version: Number(match[2]),
    id,
    lines,
    data: data.join(" "),
    start: match.index,
    end: match.index + match[0].length,
  };
}

/** The body with other data in its marker, and nothing else changed. */
export function withMarker(body: string, marker: Marker): string {
  const found = findMarker(body);
  if (!found) return body;
  return body.slice(0, found.start) + markerLine(marker, found.lines) + body.slice(found.end);
}

/** The body with our part written anew and all else kept. `write` is told how many characters it may use. */
export function withText(body: string, marker: Marker, write: (room: number) => string): string {
  const { before, after } = peoplesText(body);
  const compose = (text: string): string => {
    const lines = `\n${defused(text)}\n`.split("\n");
    const ours = [markerLine(marker, lines.map(lineHash).join("")), ...lines, END].join("\n");
    return `${before}${ours}${after && `\n\n${after}`}`;
  };
  let room = BODY_LIMIT - compose("").length;
  for (;;) {
    const composed = compose(write(room));
    if (composed.length <= BODY_LIMIT) return composed;
    if (room <= 0) return compose("");
    room -= Math.max(composed.length - BODY_LIMIT, 500);
  }
}

/** What stands between our two markers. */
export function ourText(body: string): string {
  const found = findMarker(body);
  return found ? partsAfter(found, body).inside : "";
}

function partsAfter({ end }: FoundMarker, body: string): { inside: string; below: string } {
  const rest = body.slice(end).replace(/^\r?\n/, "");
  const cut = rest.includes(END) ? rest.indexOf(END) : rest.length;
  return { inside: rest.slice(0, cut), below: rest.slice(cut + END.length) };
}

function peoplesText(body: string): { before: string; after: string } {
  const found = findMarker(body);
  if (!found) return { before: "", after: body };
  const { inside, below } = partsAfter(found, body);
  const lines = inside.split(/\r?\n/);
  const ours: string[] = found.lines.match(new RegExp(`.{${HASH_LENGTH}}`, "g")) ?? [];
  // A box that a person has ticked or cleared is still our line.
  const hashes = lines.map((line) =>
    ours.includes(lineHash(line)) ? lineHash(line) : lineHash(toggled(line)),
  );
  let at = 0;
  const added = diffArrays(ours, hashes).flatMap((part) => {
    if (part.removed) return [];
    at += part.count;
    return part.added ? [lines.slice(at - part.count, at).join("\n")] : [];
  });
  const after = [...added, below]
    .map((text) => text.replace(/^[\r\n]+/, "").trimEnd())
    .filter(Boolean);
  return { before: body.slice(0, found.start), after: after.join("\n\n") };
}

function markerLine({ kind, id, data }: Marker, lines: string): string {
  return `<!-- harness-gc:${kind} v${FORMAT_VERSION} ${id} ${lines} ${data} -->`;
}

function toggled(line: string): string {
  return line.replace(/^- \[[ xX]\]/, (box) => (box === "- [ ]" ? "- [x]" : "- [ ]"));
}

function lineHash(line: string): string {
  return digest(line.trimEnd()).slice(0, HASH_LENGTH);
}

// A code block shows a marker as text, but it would still be read as one.
function defused(text: string): string {
  return text.replace(/<!--(?=\s{0,20}harness-gc)/gi, "<!\u200b--");
}
