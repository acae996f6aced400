import { groupBy, memoize } from "../../domain/collections.js";
import { daysBetween } from "../../domain/dates.js";
import type { Observation } from "../../domain/finding.js";
import { type Doubt, type Gap, ran } from "../../domain/outcome.js";
import { foldersAbove } from "../../domain/paths.js";
import { clip, count, foldSpace } from "../../domain/text.js";
import { commentsOf } from "../../repo/comments/comments.js";
import { checkScope, NOT_MAINTAINED } from "../../repo/file-kinds.js";
import { shortHash } from "../../repo/history.js";
import { UNCOMMITTED } from "../../repo/history/context.js";
import { dateLines, type LinePart } from "../../repo/history/lines.js";
import { readLog } from "../../repo/history/read-log.js";
import { languageOf } from "../../repo/languages.js";
import type { Check, CheckContext } from "../check.js";
import { noSubjects, readOrNote, withoutHistory } from "../shared/coverage.js";
import { eachFileText, numbered } from "../shared/text-files.js";
import {
  BUNDLES,
  DIRECTIVE_CLUE,
  directivesIn,
  type Linter,
  LINTERS,
  rulesNamed,
} from "./linters.js";
import { lostRuleFinder } from "./lost-rules.js";
import { ruffIgnores } from "./ruff-ignores.js";
import { type Departure, departuresOf, keepsDirectives, readSetup } from "./setup.js";

/** A linter or a rule that a comment silences and the project lacks. */
interface Absent {
  what: string;
  /** Any of these leaving the setup shows that the project once had it. */
  words: string[];
  isLinter: boolean;
  /** Its code, if Ruff's settings ignore it. */
  ignored?: string;
}

interface Suppression extends Absent {
  path: string;
  line: number;
  text: string;
  /** It exempts a whole file, which shows other signs of being generated or copied. */
  isHeader: boolean;
}

interface Departed extends Suppression {
  subject: string;
  departure: Departure;
}

/** A directive stays the same one when the code before it on its line changes. */
const DIRECTIVE: LinePart = {
  name: "directive",
  of: (line) =>
    directivesIn(line)
      .filter((part) => DIRECTIVE_CLUE.test(part))
      .join(" ") || line,
};

export const check: Check = async (context) => {
  const { repo, rule } = context;
  const inScope = checkScope(repo, rule, [...NOT_MAINTAINED, "example"]);
  const paths = (await repo.files()).filter(
    (path) => (languageOf(path) ?? /\.(?:s?css|less)$/.test(path)) && inScope(path),
  );
  if (paths.length === 0) return noSubjects(rule, "source files");
  const gaps: Gap[] = [];
  const namesOf = ({ words, others = [] }: Linter): string[] => [...words, ...others];
  const setup = await readSetup(context, [...LINTERS.flatMap(namesOf), ...BUNDLES], gaps);
  const lostRule = lostRuleFinder(context, setup, gaps);
  const ignores = ruffIgnores(context, setup, gaps);
  const absentIn = memoize((part: string): Absent[] => {
    const linter = LINTERS.find(({ directive }) => directive.test(part));
    if (!linter) return [];
    if (!namesOf(linter).some(setup.has))
      return [{ what: linter.name, words: linter.words, isLinter: true }];
    return rulesNamed(linter, part).flatMap((name) => {
      const word = lostRule(linter, name);
      const ignored = ignores.has(linter, name) ? name : undefined;
      const what = `${linter.name}'s rule ${name}`;
      return word || ignored ? { what, words: [word ?? []].flat(), isLinter: false, ignored } : [];
    });
  });

  const found: Suppression[] = [];
  for await (const { path, text } of eachFileText(context, paths, gaps)) {
    if (!DIRECTIVE_CLUE.test(text)) continue;
    const suspects = text.split("\n").filter((line) => DIRECTIVE_CLUE.test(line));
    if (
      !suspects.flatMap(directivesIn).some((part) => absentIn(part).length > 0) ||
      !inScope(path, text)
    )
      continue;
    const comments = commentsOf(path, text).filter(({ isDocstring }) => !isDocstring);
    // A generator or a copier adds a notice, or exempts the file from other tools too.
    const hasNotice =
      path.endsWith(".d.ts") || comments.filter(({ line }) => line <= 10).length > 1;
    const isExempt = hasNotice && comments.some(exemptsFile);
    for (const comment of comments) {
      const isHeader = isExempt && comment.line <= 10;
      const absent = directivesIn(comment.text).flatMap(absentIn);
      found.push(
        ...absent.map((each) => ({
          ...each,
          path,
          line: comment.line,
          text: comment.text,
          isHeader,
        })),
      );
    }
  }
  const notes = [`Read ${count(paths.length, "source file")}.`];
  if (found.length === 0) return ran([], { gaps, notes });
  const history = await repo.history();
  if (history !== "full")
    return withoutHistory(history, `Whether the project had ${found[0]?.what}`);

  const departures = await departuresOf(
    context,
    found.flatMap(({ words }) => words),
    gaps,
  );
  const bundle = BUNDLES.find(setup.has);
  const turnedOff = await ignores.departuresOf(found.flatMap(({ ignored }) => ignored ?? []));
  const departureOf = ({
    path,
    words,
    isLinter,
    ignored = "",
  }: Suppression): Departure | undefined =>
    bundle && isLinter
      ? undefined
      : [turnedOff.get(ignored), ...words.map((word) => departures.get(word))].find(
          (it) => it && foldersAbove(path).includes(it.folder ?? ""),
        );
  const departed = numbered(found, ({ what }) => what).flatMap((each) => {
    const departure = departureOf(each);
    return departure ? { ...each, departure } : [];
  });
  const { outlived, stillWritten } = await byAge(context, departed, gaps);
  const isKept = memoize((path: string) => keepsDirectives(readOrNote(repo, path, []) ?? ""));
  const kept = [...outlived].filter(({ departure }) => isKept(departure.path));
  const leftOver = [...outlived].filter(({ departure }) => !isKept(departure.path));
  const observations = leftOver.filter((each) => !each.isHeader).map(stale);
  const unproved = found.filter((each) => each.isLinter && !departureOf(each));
  const later = departed.filter((each) => !outlived.has(each));
  const doubtful = [
    ...doubts(kept, "A comment in the settings says that such directives are kept."),
    ...doubts(
      leftOver.filter((each) => each.isHeader),
      "It exempts the whole file from every rule, as the header of generated or copied code does.",
    ),
    ...doubts(
      unproved,
      bundle
        ? `${bundle} may run it.`
        : "No commit shows that the project had it, so it may be for an editor or for another project.",
    ),
    ...doubts(
      later.filter(({ what }) => stillWritten.has(what)),
      "The project still writes such comments long after that left, so people may run it themselves.",
    ),
    ...doubts(
      later.filter(({ what }) => !stillWritten.has(what)),
      "No commit shows that it was written while the project had that, so the code may be a copy.",
    ),
  ];
  return ran(observations, { gaps, doubtful, notes });
};

/** This many commits, this long after a linter left and this lately, show that it is still in use. */
const HABIT = { commits: 2, daysAfter: 180, withinDays: 730 };

/** The suppressions that date from before the departure, less those of a kind that is still written. */
async function byAge(
  context: CheckContext,
  suppressions: Departed[],
  gaps: Gap[],
): Promise<{ outlived: Set<Departed>; stillWritten: Set<string> }> {
  const log = await readLog(context);
  const written = await dateLines(context, suppressions, gaps, DIRECTIVE);
  const stillWritten = new Set<string>();
  for (const [what, group] of groupBy(suppressions, (each) => each.what)) {
    const late = group.flatMap((each) => {
      const [commit, left] = [written.get(each), log.commit(each.departure.commit)];
      const isLate =
        commit &&
        left &&
        daysBetween(left.authored, commit.authored) > HABIT.daysAfter &&
        daysBetween(commit.authored, context.now) <= HABIT.withinDays;
      return isLate ? commit.hash : [];
    });
    if (new Set(late).size >= HABIT.commits) stillWritten.add(what);
  }
  const outlived = new Set(
    suppressions.filter((each) => {
      if (stillWritten.has(each.what)) return false;
      const [commit, left] = [written.get(each), log.commit(each.departure.commit)];
      // A branch may have been written before the linter left, and merged after.
      return commit && (!left || commit.rank > left.rank || commit.authored < left.authored);
    }),
  );
  return { outlived, stillWritten };
}

function exemptsFile({ line, text }: { line: number; text: string }): boolean {
  return line <= 10 && /^\/\*\s*(?:eslint-disable|tslint: ?disable)\s*\*\/$/.test(text.trim());
}

function doubts(suppressions: Suppression[], why: string): Doubt[] {
  return [...groupBy(suppressions, ({ what }) => what)].map(([what, places]) => ({
    path: places[0]?.path,
    line: places[0]?.line,
    count: places.length,
    message: `This silences ${what}, which the project does not set up.`,
    why,
  }));
}

function stale({ subject, what, path, line, text, isLinter, departure }: Departed): Observation {
  const when =
    departure.commit === UNCOMMITTED ? "an uncommitted change" : shortHash(departure.commit);
  const cause = `${what} left ${departure.path} in ${when}`;
  return {
    subject,
    path,
    line,
    severity: "info",
    message: `"${clip(foldSpace(text), 100)}" silences ${what}, which the project no longer has.`,
    quote: clip(text, 500),
    cause,
    evidence: `${cause}, after this was written, and no manifest, task or setting ${isLinter ? "names it" : "turns it on"} now.`,
    remedy: isLinter
      ? "Delete the directive, and keep any reason that still holds."
      : "Take that rule out of the comment.",
  };
}
