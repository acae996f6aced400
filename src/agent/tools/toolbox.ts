import { InputError } from "../../domain/errors.js";
import { clip } from "../../domain/text.js";
import { GitError } from "../../repo/git.js";
import type { ReadingLog } from "../reading-log.js";
import { Refusal, type View } from "../view.js";
import { listFiles, readFile } from "./files.js";
import { gitBlame, gitDiff, gitLog } from "./history.js";
import { search } from "./search.js";
import type { Tool } from "./tool.js";

const CALL_MS = 20_000;

export const TOOLS: readonly Tool[] = [listFiles, search, readFile, gitLog, gitDiff, gitBlame];

export interface ToolReply {
  text: string;
  isError: boolean;
}

/** Runs one call of the model's. What the model got wrong comes back as a reply, for it to try again. */
export async function callTool(
  view: View,
  { name, input }: { name: string; input: unknown },
  stop: AbortSignal,
  log?: ReadingLog,
): Promise<ToolReply> {
  const timeout = AbortSignal.timeout(CALL_MS);
  try {
    const tool = TOOLS.find((candidate) => candidate.name === name);
    if (!tool) throw new Refusal(`There is no tool ${name}. You can only read this repository.`);
    const signal = AbortSignal.any([stop, timeout]);
    return { text: await tool.run(input, { view, signal, log }), isError: false };
  } catch (error) {
    if (timeout.aborted) return { text: "That took too long. Ask for less.", isError: true };
    if (error instanceof Refusal || error instanceof InputError || error instanceof GitError) {
      return { text: clip(view.mask(error.message), 1000), isError: true };
    }
    throw error;
  }
}
