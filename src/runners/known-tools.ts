import { stripVTControlCharacters } from "node:util";
import type { Gap } from "../domain/outcome.js";
import { clip } from "../domain/text.js";
import type { Places } from "./output/places.js";
import type { Ending } from "./shape.js";
import type { ShellRun } from "./shell.js";

const TOOL =
  /^(?:(?:npx|bunx|pnpm(?: exec)?|yarn|uvx|(?:uv|poetry) run) )?(?:\S*\/)?(knip|fallow|vulture|jscpd|vale)(?: |$)/;
const UNREAD_BY_VULTURE =
  /^(?:(.+\.py):\d+: (?!\w*Warning)|Error: Could not read file (.+) - ?$).*/gm;

/** The tool that a command's words run, if its output or exit codes are known here. */
export function knownTool(words: readonly string[]): string | undefined {
  return TOOL.exec(words.join(" "))?.[1];
}

export interface ToolTrouble {
  /** The tool did none of its work. */
  error?: string;
  gaps: Gap[];
  /** The run, less what `gaps` accounts for. */
  run: ShellRun;
}

/** What a known tool says of its own work, which is no finding about the repository. */
export function troubleOf({ stages }: Ending, run: ShellRun, places: Places): ToolTrouble {
  const tool = knownTool(stages.at(-1)?.words ?? []) ?? "";
  if (run.exitCode === 2 && /^(?:knip|fallow|vulture)$/.test(tool))
    return { error: `${tool} stopped with an error of its own.`, gaps: [], run };
  if (tool !== "vulture") return { gaps: [], run };
  const gaps = [...run.stderr.matchAll(UNREAD_BY_VULTURE)].map(([line, parsed, decoded = ""]) => ({
    path: places.of(parsed ?? decoded),
    message: `vulture could not read it: ${clip(line, 300)}`,
  }));
  const hasCrashed = /^Traceback /m.test(run.stderr);
  if (hasCrashed || (gaps.length === 0 && run.exitCode === 1 && run.stdout === ""))
    return { error: "vulture stopped with an error of its own.", gaps, run };
  const exitCode = gaps.length > 0 && run.stdout === "" ? 0 : run.exitCode;
  return { gaps, run: { ...run, stderr: "", exitCode } };
}

/** With `silent` in its settings, jscpd only counts its clones, and exits 0. */
export function unlistedClones({ stdout }: ShellRun): string | undefined {
  const count = /Found ([1-9]\d*) exact clones/.exec(stripVTControlCharacters(stdout))?.[1];
  return count && !stdout.includes("Clone found")
    ? `jscpd counts clones (${count}) but lists none.`
    : undefined;
}
