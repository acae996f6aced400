import { groupBy } from "../../domain/collections.js";
import type { Gap } from "../../domain/outcome.js";
import { decodeText } from "../../domain/text.js";
import { lineMatcher } from "../../repo/history/line-matcher.js";
import type { Change, LogCommit } from "../../repo/history/log.js";
import { heldSince, lacking, type Question, versionsOf } from "../../repo/history/versions.js";
import type { CheckContext } from "../check.js";
import { oldTexts } from "../shared/old-texts.js";
import { type Skip, skippedNames } from "./skips.js";

export interface Origin {
  /** Since this commit the test has been skipped. */
  commit: LogCommit;
  /** Its file just before, if the test ran in it. */
  running?: string;
}

interface Version {
  text: string;
  skipped: string[];
}

/** An `.only` that was committed is left from a run by hand. */
const NOT_RUN = /^\s*(?:\/[/*]|[#*])|\.(?:todo|skip|only)\(/;

/** A formatter's change of quotes or semicolons does not make a skip new. */
const words = (line: string): string => line.replace(/["'`;]/g, " ");

/** How each skip began. It stays the same skip while its test's name or its own line does. One not yet committed is left out. */
export async function originsOf(
  context: CheckContext,
  skips: readonly Skip[],
  gaps: Gap[],
): Promise<Map<Skip, Origin>> {
  const byPath = groupBy(skips, ({ path }) => path);
  const histories = await versionsOf(context, [...byPath.keys()]);
  const questions = [...byPath].flatMap(([path, group]) => {
    const text = decodeText(context.repo.bytes(path) ?? Buffer.alloc(0));
    const present = skippedNames(path, text);
    return group.map((skip): Question<Version> & { skip: Skip; hasTwin: boolean } => {
      const { name } = skip.words;
      const times = (names: string[]): number => names.filter((it) => it === name).length;
      const linesIn = lineMatcher(text, [skip.line], words);
      return {
        skip,
        // Another test of the same title, which still runs, proves nothing of this one.
        hasTwin:
          skip.words.isEmpty && skip.title !== undefined && text.split(skip.title).length > 2,
        versions: histories.get(path) ?? [],
        holds: (old) =>
          old !== undefined &&
          ((name !== "" && times(old.skipped) >= Math.max(1, times(present))) ||
            (!(name && runsIn(old, skip)) && linesIn(old.text).has(skip.line))),
      };
    });
  });
  const since = await heldSince(context, questions, (bytes, path) =>
    versionOf(path, decodeText(bytes)),
  );
  for (const [path, group] of groupBy(questions, ({ skip }) => skip.path)) {
    const lacks = group.find((it) => it.lacks)?.lacks;
    if (lacks) gaps.push({ path, message: lacking(lacks).message });
  }

  const begun = questions.flatMap((question) => {
    const change = since.get(question);
    return change ? { ...question, change, before: nameBefore(change, question.versions) } : [];
  });
  const texts = await oldTexts(
    context,
    begun.flatMap(({ before }) => before ?? []),
    gaps,
  );
  return new Map(
    begun.map(({ skip, hasTwin, change: { commit }, before = "" }) => {
      const text = texts.get(before);
      const ran = text !== undefined && !hasTwin && runsIn(versionOf(skip.path, text), skip);
      return [skip, { commit, running: ran ? text : undefined }];
    }),
  );
}

function versionOf(path: string, text: string): Version {
  return { text, skipped: skippedNames(path, text) };
}

/** The file in the parent of a change, under the path that it had then. */
function nameBefore(change: Change, versions: readonly Change[]): string | undefined {
  const [parent] = change.commit.parents;
  const older = change.status === "added" ? versions[versions.indexOf(change) + 1] : change;
  return parent && older && `${parent}:${older.path}`;
}

function runsIn({ text, skipped }: Version, { path, test, words: { name } }: Skip): boolean {
  if (name === "") return skipped.length === 0;
  const own = test?.replace(/.* /, "") ?? name;
  // Before JUnit's annotations, a test was switched off by its name.
  if (path.endsWith(".java") && !text.includes("@Test") && !/^(?:test|[A-Z])/.test(own))
    return false;
  const declares = (line: string): boolean =>
    test
      ? /\b(?:def|class|void|fun|fn|Task|func(?: \(.*?\))?) (\w+)/.exec(line)?.[1] === own
      : [...`"'\``].some((quote) => line.includes(quote + own + quote));
  return (
    !skipped.includes(name) &&
    text.split("\n").some((line) => line.includes(own) && !NOT_RUN.test(line) && declares(line))
  );
}
