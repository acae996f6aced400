import { parse } from "node:path/posix";
import { groupBy, unique } from "../domain/collections.js";
import { InputError } from "../domain/errors.js";
import type { Observation } from "../domain/finding.js";
import { pathMatcher } from "../domain/globs.js";
import { type Gap, type Outcome, ran, unknown } from "../domain/outcome.js";
import { clip, count, lineAt } from "../domain/text.js";
import { WordSet } from "../domain/word-set.js";
import { isPage } from "../repo/document-kinds.js";
import { checkScope, NOT_MAINTAINED } from "../repo/file-kinds.js";
import type { Check, CheckContext } from "./check.js";
import { noSubjects } from "./shared/coverage.js";
import { expressionsOf, searchWithinTime, slashReadings } from "./shared/expression.js";
import { withoutNameMarkup, withPlainParameters } from "./shared/spellings.js";
import { eachFileBytes, eachFileText, isCollectorsFile, textOf } from "./shared/text-files.js";
import { isPartOfLonger } from "./shared/whole-name.js";

interface Name {
  name: string;
  path: string;
  line?: number;
  /** How often it stands in its own file without that being a mention of it. */
  own: number;
  /** The expression that captured it ignores letter case. */
  ignoresCase?: boolean;
}

export const check: Check = async (context) => {
  const { repo, rule } = context;
  const places = rule.appearsIn ?? [];
  if (places.length === 0) {
    throw new InputError(
      `Rule "${rule.name}" has no Appears in.`,
      "List the folders or globs where each name must stand, as in - **Appears in**: docs/",
    );
  }
  const files = await repo.files();
  const inScope = checkScope(repo, rule, NOT_MAINTAINED);
  const sources = files.filter((path) => inScope(path) && !isCollectorsFile(path, context));
  if (sources.length === 0 && rule.paths.length > 0) return noSubjects(rule, "files");
  const gaps: Gap[] = [];
  const names = rule.each === "file" ? fileNames(sources) : await captured(context, sources, gaps);
  if (!Array.isArray(names)) return names;
  if (names.length === 0) {
    const detail = `Each captures no name in ${count(sources.length, "file")}.`;
    return unknown("nothing-to-check", detail, "Correct Each or Paths.", { gaps });
  }
  const isPlace = pathMatcher(places);
  const where = places.join(", ");
  const targets = files.filter(
    (path) => isPlace(path) && (places.includes(path) || !isCollectorsFile(path, context)),
  );
  if (targets.length === 0) {
    const detail = `Appears in (${where}) matches no file that git tracks or would track.`;
    return unknown("nothing-to-check", detail, "Correct Appears in, or create the file.", { gaps });
  }

  const unread: Gap[] = [];
  let absent: Name[] = [];
  for (const alike of groupBy(names, ({ ignoresCase }) => String(ignoresCase)).values())
    absent = absent.concat(await absentFrom(context, targets, alike, unread));
  const observations = absent.map(({ name, path, line }): Observation => ({
    subject: name,
    path,
    line,
    message: `${clip(name, 200)} is not named in ${where}.`,
    evidence: `It is not a whole word in the ${count(targets.length, "file")} there.`,
    remedy: rule.remedy ?? `Name it in ${where}, or remove it here.`,
  }));
  if (observations.length > 0 && unread[0]) {
    const detail = `${count(unique(absent.map(({ name }) => name)).length, "name")} could not be looked for everywhere. ${unread[0].message}`;
    return unknown("crashed", detail, "Make it readable, or narrow Appears in.", { gaps });
  }
  const total = count(unique(names.map(({ name }) => name)).length, "name");
  return ran(observations, {
    gaps,
    notes: [
      `Looked for ${total} in ${count(targets.length, "file")}.`,
      ...slashReadings("Each", rule.each).map(({ message }) => message),
    ],
  });
};

/** Without its extension, since imports and lists of migrations leave that out. */
function fileNames(paths: readonly string[]): Name[] {
  return paths
    .filter((path) => !/(?:^|\/)(?:\.git\w+|\.keep|__init__\.py|README(?:\.\w+)?)$/.test(path))
    .map((path) => ({ name: parse(path).name, path, own: Infinity }));
}

async function captured(
  context: CheckContext,
  paths: string[],
  gaps: Gap[],
): Promise<Name[] | Outcome> {
  const { rule } = context;
  const all = expressionsOf(rule, "Each", rule.each, "dgm");
  if (all.some(({ source, flags }) => new RegExp(`|${source}`, flags).exec("")?.length === 1)) {
    throw new InputError(
      `Rule "${rule.name}" has an Each with no group.`,
      "Put parentheses around the part that is the name.",
    );
  }
  const names: Name[] = [];
  const runaway = await searchWithinTime(
    eachFileText(context, paths, gaps),
    rule,
    ({ path, text }) => {
      const inFile = new Map<string, Name>();
      const matches = all.flatMap((each) =>
        [...text.matchAll(each)].map((match) => ({ each, match })),
      );
      for (const { each, match } of matches) {
        // Each side of an alternative may have a group of its own.
        const group = match.findIndex((part, index) => index > 0 && part !== undefined);
        const name = match[group]?.trim();
        if (!name) continue;
        const entry = inFile.get(name) ?? {
          name,
          path,
          line: lineAt(text, match.indices?.[group]?.[0] ?? 0),
          own: 0,
          ignoresCase: each.ignoreCase,
        };
        entry.own++;
        inFile.set(name, entry);
      }
      for (const entry of inFile.values()) names.push(entry);
    },
  );
  return runaway ?? names;
}

/** Those of `names` that no file of `paths` mentions. All must treat letter case alike. */
async function absentFrom(
  context: CheckContext,
  paths: string[],
  names: Name[],
  gaps: Gap[],
): Promise<Name[]> {
  const ignoresCase = names[0]?.ignoresCase;
  const hasParameters = names.some(({ name }) => withPlainParameters(name) !== name);
  const spelt = (text: string): string => {
    const plain = hasParameters ? withPlainParameters(text) : text;
    return ignoresCase ? plain.toLowerCase() : plain;
  };
  const absent = new WordSet(names.map(({ name }) => spelt(name)));
  // The word set knows only ASCII letters.
  const others = [...absent.words].filter((name) => /\P{ASCII}/u.test(name) || !/\w/.test(name));
  const needsText = ignoresCase || hasParameters || others.length > 0;
  const byPath = groupBy(names, ({ path }) => path);
  for await (const { path, bytes } of eachFileBytes(context, paths, gaps)) {
    const own = new Map<string, number>();
    for (const entry of byPath.get(path) ?? [])
      own.set(spelt(entry.name), (own.get(spelt(entry.name)) ?? 0) + entry.own);
    const readings = [needsText ? Buffer.from(spelt(textOf(bytes))) : bytes];
    // Both count, since `__init__` may be a name as well as bold text.
    if (isPage(path)) readings.push(Buffer.from(spelt(withoutNameMarkup(textOf(bytes)))));
    for (const reading of readings) {
      for (const [name, times] of groupBy(mentionsIn(reading, absent, others), (it) => it))
        if (times.length > (own.get(name) ?? 0)) absent.delete(name);
    }
    if (absent.words.size === 0) break;
  }
  return names.filter(({ name }) => absent.words.has(spelt(name)));
}

/** Each name, once for every place where it stands whole. */
function mentionsIn(bytes: Buffer, names: WordSet, others: string[]): string[] {
  return [
    ...names.findIn(bytes).filter(({ word }) => !others.includes(word)),
    ...others.flatMap((word) => offsetsOf(word, bytes).map((offset) => ({ word, offset }))),
  ].flatMap(({ word, offset }) => (isPartOfLonger(bytes, offset, word) ? [] : word));
}

function offsetsOf(name: string, bytes: Buffer): number[] {
  const offsets = [];
  for (let at = bytes.indexOf(name); at >= 0; at = bytes.indexOf(name, at + 1)) offsets.push(at);
  return offsets;
}
