import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import type { Harness } from "../../domain/harness.js";
import { readableText } from "../../domain/text.js";
import { parseHarness } from "../../harness/parse.js";
import { eachFile, textsAt } from "../../repo/history/contents.js";
import type { HistoryContext } from "../../repo/history/context.js";
import type { Change } from "../../repo/history/log.js";
import { readLog } from "../../repo/history/read-log.js";
import { lacking, versionName } from "../../repo/history/versions.js";
import { plainWords } from "../shared/wording.js";
import {
  allWords,
  type Guideline,
  guidelinesOf,
  labelOf,
  type Passage,
  passagesOf,
} from "./guidance.js";

export interface PastGuideline extends Guideline {
  /** A commit at which HARNESS.md had it. */
  commit: string;
}

/**
 * What HARNESS.md used to say that these passages may still hold. Parsing every version would be slow,
 * so it reads those that each file was last synced with, and those that added a line now only here.
 */
export async function pastGuidelines(
  context: HistoryContext,
  harness: Harness,
  passages: Passage[],
): Promise<PastGuideline[]> {
  const log = await readLog(context);
  const changesTo = (path: string): Change[] =>
    log.changesTo(path).filter(({ commit }) => !commit.isMerge);
  const synced = unique(passages.map(({ path }) => path)).flatMap(
    (path) => changesTo(path)[0]?.commit.hash ?? [],
  );
  const versions = changesTo(harness.path).filter(({ status }) => status !== "deleted");
  const isLeftOver = leftOverTest(passages, passagesOf(harness.path, harness.text));
  const adding: string[] = [];
  const unread = new Set(versions.map(versionName));
  let newer = { name: "", lines: new Set<string>() };
  const compareWith = (name: string, text: string): void => {
    const lines = new Set(text.split("\n"));
    const added = [...newer.lines].filter((line) => !lines.has(line));
    if (added.filter(isLeftOver).length > 0) adding.push(newer.name);
    newer = { name, lines };
  };
  await eachFile(context, [...unread], (bytes, name) => {
    unread.delete(name);
    if (bytes) compareWith(name, readableText(bytes));
  });
  compareWith("", "");
  for (const name of unread) throw lacking(name);

  const names = [...synced.map((commit) => `${commit}:${harness.path}`), ...adding];
  const texts = new Set([harness.text]);
  const past: PastGuideline[] = [];
  for (const [name, text] of await textsAt(context, names)) {
    if (texts.has(text)) continue;
    texts.add(text);
    const commit = name.slice(0, name.indexOf(":"));
    past.push(...guidelinesIn(text, harness.path).map((guideline) => ({ ...guideline, commit })));
  }
  return past;
}

/** Tells, once for each line, whether the copies have its label or its words and HARNESS.md no longer does. */
function leftOverTest(copies: Passage[], current: Passage[]): (line: string) => boolean {
  const labels = new Set(copies.flatMap((passage) => passage.labels));
  for (const label of current.flatMap((passage) => passage.labels)) labels.delete(label);
  const [copied, kept] = [allWords(copies), allWords(current)];
  const seen = new Set<string>();
  return (line) => {
    const words = plainWords(line.replace(/^[^:]{0,80}\*\*:|^[^:]{0,80}:\*\*/, ""));
    const isNew = !seen.has(words) && words.includes(" ");
    seen.add(words);
    return (
      labels.delete(labelOf(line) ?? "") ||
      (isNew && !kept.includes(words) && copied.includes(words))
    );
  };
}

function guidelinesIn(text: string, path: string): Guideline[] {
  try {
    return guidelinesOf(parseHarness(text, path));
  } catch (error) {
    // A version that was past the parser's limits proves nothing.
    if (error instanceof InputError) return [];
    throw error;
  }
}
