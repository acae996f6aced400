import { unique } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import type { Harness } from "../../domain/harness.js";
import { readableText } from "../../domain/text.js";
import { parseHarness } from "../../harness/parse.js";
import { gitBytes } from "../../repo/git.js";
import { commitsTouching } from "../../repo/history.js";
import type { Repo } from "../../repo/repo.js";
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
  repo: Repo,
  harness: Harness,
  passages: Passage[],
  signal: AbortSignal,
): Promise<PastGuideline[]> {
  const synced = await Promise.all(
    unique(passages.map(({ path }) => path)).map((path) => commitsTouching(repo, [path], ["-1"])),
  );
  const isLeftOver = leftOverTest(passages, passagesOf(harness.path, harness.text));
  const log = [
    "log",
    "-p",
    "-U0",
    "--no-textconv",
    "--no-ext-diff",
    "--format=%x01%H",
    "--",
    harness.path,
  ];
  const adding = (await repo.git(log, { signal })).split("\x01").filter((diff) => {
    const added = diff.split("\n").flatMap((line) => (line.startsWith("+") ? [line.slice(1)] : []));
    return added.filter(isLeftOver).length > 0;
  });

  const commits = [
    ...synced.flat().map(({ hash }) => hash),
    ...adding.map((diff) => diff.slice(0, diff.indexOf("\n"))),
  ];
  const texts = new Set([harness.text]);
  const past: PastGuideline[] = [];
  for (const commit of unique(commits)) {
    const show = ["cat-file", "blob", `${commit}:${harness.path}`];
    const text = readableText(await gitBytes(repo.root, show, { signal, ok: [0, 128] }));
    if (texts.has(text)) continue;
    texts.add(text);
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
