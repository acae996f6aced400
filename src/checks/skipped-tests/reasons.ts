import { anyOf } from "../../domain/text.js";

/** What is written at a skip. */
export interface SkipWords {
  path: string;
  /** The test's name or title. */
  name: string;
  /** The skip's own argument, and the comments at it. */
  reason: string;
  /** The test's first lines. */
  body: string;
  /** The file is in a suite that was copied from another project. */
  isCopied: boolean;
}

const DELIBERATE = anyOf(
  [
    /\bmanual|\bby hand\b|\bon demand\b|\b(?:run|enable|unskip)\b.{0,30}\blocally\b/,
    /\bintentional|\bdeliberate|\bon purpose\b|\bby design\b|\btype[- ]?(?:check|test|only)/,
    /\bshould (?:be )?skip|\b(?:not|never) (?:be )?(?:run|executed?)$/,
  ],
  "im",
);
/** Names of programs that are kept among the tests to be started by a person. */
const NOT_A_TEST = /\b(?:bench(?:mark)?s?|perf(?:ormance)?|stress|demo|playground|live)\b/i;
/** A reason that calls the test or the code broken, unfinished or out of date. */
const WORK_LEFT = anyOf(
  [
    /\b(?:todo|fixme|fix|wip|flak\w+|fail\w*|br(?:oken?|eaks)|bug\w*|regression|hangs?|crash\w*|unstable|timing out)\b/,
    /\b(?:issues?|pull)\b|#\d|\bnot work|n't work|\bfor now\b|\btemporar|\buntil\b|\byet\b|\bre-?enable/,
    /\b(?:removed|obsolete|outdated|deprecated|legacy|changed|no longer|any ?more|rewrit\w+|refactor\w*|investigat\w+|needs? (?:to be )?updat\w+)\b/,
  ],
  "i",
);

/** The part of a title that is about the skip: `(SKIPPED: needs root)`, `SKIP - flaky`, `(requires Docker)`. */
const REASON_IN_TITLE =
  /(?:^|[([]|[-–—] )(?:skip(?:ped)?|disabled) ?[-–—:,] ?\w[^)\]]*|[([](?:skipped|disabled|requires?|needs?) [^)\]]+/i;
const ABOUT_SKIPPING =
  /\b(?:skip(?:s|ped|ping)?|ignored|disabled|pending)(?:$| (?:test|suite|spec)s?\b)|^skipped\b/i;

/** Why a skip may be meant to stay. One that gives no reason, or tells of work left, is not. */
export function doubtAbout(words: SkipWords): string | undefined {
  const { path, name, body, isCopied } = words;
  const reason = `${words.reason}\n${REASON_IN_TITLE.exec(name)?.[0] ?? ""}`;
  const names = `${path}\n${name}`.replace(/([a-z])([A-Z])|_/g, "$1 $2");
  if (DELIBERATE.test(`${names}\n${reason}`))
    return "It says that it is not meant to run with the rest.";
  if (WORK_LEFT.test(reason)) return undefined;
  if (/\w/.test(reason)) return "It gives a reason, and that tells of nothing to fix.";
  if (isCopied) return "Its suite comes from another project, so it may not apply to this one.";
  if (NOT_A_TEST.test(names)) return "By its name it is run by hand.";
  if (ABOUT_SKIPPING.test(name)) return "The skip may be what is tested.";
  if (/expectType|assertType|@ts-expect-error/.test(body) && !/\bexpect\(/.test(body))
    return "It tests types, which the compiler checks though it is skipped.";
  return undefined;
}
