import { anyOf, foldSpace } from "../../domain/text.js";

/** What is written at a skip. */
export interface SkipWords {
  path: string;
  /** The test's name or title. */
  name: string;
  /** The skip's own argument, and the comments at it. */
  reason: string;
  /** The lines of other comments just above the test or at the start of its body. */
  nearby: string[];
  /** The test's first lines. */
  body: string;
  /** The code that a decorator or an annotation is on. */
  marked: string;
  /** The test does nothing but skip. */
  isEmpty: boolean;
  /** The file is in a suite that was copied from another project. */
  isCopied: boolean;
}

const DELIBERATE = anyOf(
  [
    /\bmanual|\bby hand\b|\bon demand\b|\bonly (?:be )?runs?\b|\b(?:run|enable|unskip)\b.{0,30}\blocally\b/,
    /\bintentional|\bdeliberate|\bon purpose\b|\bby design\b|\btype[- ]?(?:check|test|only)/,
    /\b(?:do not|don't|never) (?:commit|enable|unskip)\b|\b(?:keep|leave|stays?|remains?)\b.{0,20}\bskipped\b/,
    /\bused? (?:this |it )?to (?:download|update|(?:re)?generate|record|debug)\b|\b(?:unskip|enable|remove (?:the )?.?skip.?)(?: this| it)? to\b/,
    /\bshould (?:be )?skip|\b(?:not|never) (?:be )?(?:run|executed?)$/,
  ],
  "im",
);
/** Names of programs that are kept among the tests to be started by a person. */
const NOT_A_TEST = /\b(?:bench(?:mark)?s?|perf(?:ormance)?|stress|demo|playground|live)\b/i;
const NOT_BUILT =
  /(?:\bnot|n't) (?:\w+ ){0,2}(?:implemented|supported|support)\b|\bun(?:implemented|supported)\b/i;
/** A test that is kept for a feature that is not there, which no work on the test can change. */
const PARKED = anyOf(
  [
    /\b(?:when|after|if)\b.{0,80}\b(?:support\w*|implement\w*|lands?|ships?|released|available|ready|is back|(?:is|are) (?:re-?)?(?:added|enabled|restored))\b/,
    NOT_BUILT,
    /\bnice to have\b/,
    /\w(?<!\b(?:tests?|specs?|suites?|this|these|it)) (?:is|are) (?:\w+ )?(?:disabled|turned off)\b/,
    /\bcommented[- ]out\b|\b(?:feature|functionality)\b.{0,30}\b(?:disabled|turned off|hidden)\b/,
  ],
  "i",
);
const SLOW = /\bslow\b|\btakes? (?:a |too |very )*(?:while|long)\b/i;
const JUNIT = /\.(?:java|kt)$/;
const TRACKED = /https?:\/\/|#\d|\b[A-Z]{2,}-\d{2,}\b/;
/** It names what it waits for: an event, or a version. */
const WAITS =
  /\b(?:once|until|blocked|pending|upstream)\b|\b(?:when|after) (?:we|they)\b|\[[<>=v]*\d+\.\d/i;
/** In a new project a word or two explain nothing, unless they give a condition. */
const CONDITION = /\b(?:only|no|missing)\b/i;
/** Whoever writes more than this has weighed the skip. */
const LONGEST_NOTE = 90;
/** An override with no body takes an inherited test out of a class that it does not apply to. */
const EMPTY_METHOD = /^\s*(?:async )?def \w+\(self[^)]*\)[^:]*:[\s"']*(?:pass|\.\.\.)?\s*$/;
/** A first statement that cannot pass marks a test that is not written yet. */
const FAILS_AT_ONCE =
  /^(?:\s*(?:\/\/|#|(?:it|test)\(|(?:async )?def ).*\n)*\s*(?:expect\(true\)\.to\w+\(false\)|assert False\b|raise NotImplementedError|(?:\w+\.)?fail\()/;
/** Only the lines that open and close suites and tests, and comments. */
const ONLY_OUTLINE = /^(?:[ \t]*(?:(?:describe|context|it|test)\(.*\{|\/\/.*|[});]*)\r?(?:\n|$))+$/;
/** What the test needs in order to run, which is not work on the test. */
const NEEDS =
  /(?<!n't |not |longer )\b(?:needs?|requires?) (?!(?:\w+ ){0,2}(?:to\b|fix|updat|refactor|re-?w|investigat|work|review))/i;
/** A note that the skip is a stopgap, or that the test is out of date. */
const WORK_LEFT = anyOf(
  [
    /\b(?:fix(?:me|ing)?|wip|flak\w+|re-?enable)\b|\btemporar|^\W*todo\W*$/,
    /\b(?:skip|disabl)\w*\b.*\bfor now\b|^\W*for now\b|\bfor now\W*$/,
    /\b(?:removed|obsolete|outdated|changed|no longer|any ?more|rewrit\w+|refactor\w*|investigat\w+|needs? (?:to be )?updat\w+)\b/,
  ],
  "i",
);
const FAILS = String.raw`(?:fail\w*|br(?:oken?|eaks)|wrong|hangs?|crash\w*|unstable|timing out|(?:does ?)?(?:not|n't) work\w*)\b`;
/** The test is what fails. Where the subject is a feature or a library, the skip records a known fault. */
const TEST_FAILS = new RegExp(
  String.raw`(?:^\W*(?:(?:todo|skip\w*|disabled|it|this|is|currently|sometimes|often|randomly)\W+)*|\b(?:tests?|specs?|mock\w*|fixtures?|snapshots?)\b.*\b)${FAILS}(?!.*\b(?:because|due to)\b)`,
  "im",
);

/** The part of a title that is about the skip: `(SKIPPED: needs root)`, `SKIP - flaky`, `(requires Docker)`. */
const REASON_IN_TITLE =
  /(?:^|[([]|[-–—] )(?:skip(?:ped)?|disabled) ?[-–—:,] ?\w[^)\]]*|[([](?:skipped|disabled|requires?|needs?) [^)\]]+/i;
const ABOUT_SKIPPING =
  /\b(?:skip(?:s|ped|ping)?|ignored|disabled|pending)(?:$| (?:test|suite|spec)s?\b)|^(?:skipped|failing|known|unsupported)\b/i;
const MARK_IN_COMMENT =
  /^[ \t]*(?:#|\/\/) ?(?:@[\w.]*(?:skip|Disabled|Ignore)\b|[tb]\.Skip|#\[ignore)/m;
const COVERED = /\b(?:covered|tested|validated|verified) (?:by|in|via|elsewhere)\b/i;

/** As `doubtAbout`, with what history adds. `running` is the test's file from when it last ran. */
export function doubtInHistory(
  words: SkipWords,
  running: string | undefined,
  isNew: boolean,
): string | undefined {
  if (running !== undefined && MARK_IN_COMMENT.test(running))
    return "Its file had a skip commented out, so people may switch it on and off by hand.";
  // A comment that was not there while the test ran is likely to be about the skip.
  const added = words.nearby.filter((line) => running?.includes(line.trim()) === false);
  const past = running !== undefined ? "ran" : isNew ? "young" : undefined;
  const doubt =
    doubtAbout(words, past, isNew) ??
    doubtAbout({ ...words, reason: [words.reason, ...added].join("\n") }, past, isNew);
  if (doubt || past) return doubt;
  // A test that never passed records a known limit, unless its note asks for work. With JUnit it does in any case.
  const reason = reasonOf(words);
  return WORK_LEFT.test(reason) && !SLOW.test(reason) && !JUNIT.test(words.path)
    ? undefined
    : "No commit shows it running, so it may have been written to be skipped.";
}

/** The commit that switched a test off may give the reason that the skip lacks. */
export function doubtInCommit(message: string): string | undefined {
  const [subject = "", ...body] = message.split("\n");
  if (NOT_BUILT.test(subject))
    return "The commit that switched it off says that its feature is not there at present.";
  // The body of any other commit is about other things.
  return /\b(?:skip|disabl)/i.test(subject) && WAITS.test(body.join(" "))
    ? "The commit that switched it off says what it waits for."
    : undefined;
}

export function reasonOf({ reason, name }: SkipWords): string {
  return `${reason}\n${REASON_IN_TITLE.exec(name)?.[0] ?? ""}`;
}

/**
 * Why a skip may be meant to stay. One that gives no reason, or only notes work that nobody tracks, is not.
 * Less is doubted of a test that ran, or of one in a history too young to tell.
 */
export function doubtAbout(
  words: SkipWords,
  past?: "ran" | "young",
  isNew = false,
): string | undefined {
  const { path, name, body, marked, isCopied, isEmpty } = words;
  const reason = reasonOf(words);
  const names = `${path}\n${name}`.replace(/([a-z])([A-Z])|_/g, "$1 $2");
  if (DELIBERATE.test(`${names}\n${reason}`))
    return "It says that it is not meant to run with the rest.";
  if (PARKED.test(reason) || /\(.*\bdisabled\b.*\)/i.test(name))
    return "It is kept for a feature that is not there at present.";
  if (TRACKED.test(reason)) return "It points to an issue, where it is tracked already.";
  if (COVERED.test(reason))
    return "It says that another test does its work, so it may be a decision.";
  if (WAITS.test(reason)) return "It waits for something that may not have happened yet.";
  if (foldSpace(reason).length > LONGEST_NOTE)
    return "It explains itself at length, so it may be a decision.";
  if (
    (isEmpty && !past) ||
    (body.includes("{") && ONLY_OUTLINE.test(body)) ||
    (EMPTY_METHOD.test(marked) && past !== "ran")
  )
    return "It has no body, so it may stand for a test to be written, or switch off an inherited one.";
  if (FAILS_AT_ONCE.test(body) || FAILS_AT_ONCE.test(marked))
    return "Its first statement fails on purpose, so it may stand for a test to be written.";
  if (NEEDS.test(reason)) return "It says what it needs in order to run.";
  if (NOT_A_TEST.test(names)) return "By its name it is run by hand.";
  if (WORK_LEFT.test(reason) || TEST_FAILS.test(reason)) return undefined;
  if (path.endsWith(".rs"))
    return "Rust's mark is also the way to keep a test for `cargo test -- --ignored`.";
  const isExcuse = isNew && (reason.match(/\w+/g) ?? []).length <= 2 && !CONDITION.test(reason);
  if (/\w/.test(reason) && !isExcuse)
    return "It gives a reason, and that tells of nothing to fix in the test.";
  if (isCopied) return "Its suite comes from another project, so it may not apply to this one.";
  if (JUNIT.test(path) && (past !== "ran" || /^[^{(]*\bclass /.test(marked)))
    return "JUnit's bare mark is also the way to keep a base class, a known limit or a test that only compiles.";
  if (/^\[[A-Z][A-Z-]+\]/.test(name))
    return "Its title has a tag, by which a script may switch it on.";
  if (ABOUT_SKIPPING.test(name)) return "By its name, the skip is meant or is what is tested.";
  if (/expectType|assertType|@ts-expect-error/.test(body) && !/\bexpect\(/.test(body))
    return "It tests types, which the compiler checks though it is skipped.";
  return undefined;
}
