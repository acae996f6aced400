import { stripVTControlCharacters } from "node:util";
import type { Located } from "./located.js";
import type { Places } from "./places.js";

// Code inside Markdown or Vue is shown as `path:language`.
const PLACE = String.raw`(.+?)(?::[a-z]+)? \[(\d+):\d+ - (\d+):\d+\]`;
const CLONE = new RegExp(String.raw`^Clone found .*\n - ${PLACE}.*\n {3}${PLACE}`, "gm");

/** Reads the default output of jscpd 4 and 5. Version 5 gives paths from the folder that it scanned. */
export function jscpdFindings(output: string, places: Places): Located[] | undefined {
  if (!output.includes("Clone found")) return undefined;
  const pathOf = (written: string): string => places.inArguments(written) ?? written;
  const clones = [...stripVTControlCharacters(output).matchAll(CLONE)].map(
    ([, path = "", start, end, other = "", otherStart]): Located => ({
      path: pathOf(path),
      line: Number(start),
      message: `These ${Number(end) - Number(start) + 1} lines are repeated at ${pathOf(other)}:${otherStart}`,
      advice: "Keep one copy, and use it in both places.",
    }),
  );
  return clones.length > 0 ? clones : undefined;
}
