import { anyOf } from "../../domain/text.js";
import type { Language } from "../../repo/languages.js";

// Only the frameworks' own words: a project's `it.skip.onWindows` or `@skip.if_pypy` has a condition.
const MODIFIERS = String.raw`(?:\.(?:describe|concurrent|sequential|serial|parallel|shuffle|failing|fails))*`;
const TEST = "(?:it|test|describe|suite|context|specify)";
const SCRIPT = anyOf(
  [
    // With a title first. Playwright's `test.skip(condition)` has none.
    new RegExp(
      String.raw`^[ \t]*(?:await )?(?:${TEST}${MODIFIERS}\.(?:skip|fixme)|x(?:it|test|describe|context))${MODIFIERS}(?:\.each\b|\(\s*["'\x60])`,
    ),
    new RegExp(
      String.raw`^[ \t]*(?:await )?(?:t\.)?${TEST}\(["'\x60].*["'\x60], \{[^{}\n]*\bskip: (?:true|"[^"\n]+"|'[^'\n]+') ?[,}]`,
    ),
    /^[ \t]+(?:(?:this|t|ctx|test)\.skip\(\)|(?:t|ctx)\.skip\((?:"[^"\n]*"|'[^'\n]*')\))/,
  ],
  "gm",
);
const JVM = /^[ \t]*(?:@Test )?@(?:Disabled|Ignore)(?![\w.])/gm;

/** The lines that may skip a test whatever the circumstances. */
export const MARKS: Partial<Record<Language, RegExp>> = {
  javascript: SCRIPT,
  typescript: SCRIPT,
  python:
    /^[ \t]*(?:(?:@|pytestmark = \[?)(?:(?:pytest\.)?mark\.|unittest\.)?skip(?:[iI]f\(\s*True\s*[,)]|(?![\w.]))|(?:pytest\.skip|self\.skipTest)\()/gm,
  go: /^(?:\t+|func Test\w*\(.*\) \{ )[tb]\.Skip(?:f|Now)?\(/gm,
  java: JVM,
  kotlin: JVM,
  csharp:
    /^[ \t]*\[(?:(?:Fact|Theory)\(Skip ?= ?"(?!.*Skip(?:When|Unless))|(?:\w+, ?)*Ignore[(\]])/gm,
  ruby: anyOf(
    [
      /^[ \t]*x(?:it|describe|context|specify) /,
      /^[ \t]*(?:RSpec\.)?(?:it|describe|context|specify) .*, (?::skip|skip: (?:true|"[^"\n]+"|'[^'\n]+'))(?:,| do\b)/,
      /^[ \t]+skip(?:[ (](?:"[^"\n]*"|'[^'\n]*')\)?)?[ \t]*(?:#.*)?\r?$/,
    ],
    "gm",
  ),
  rust: /^[ \t]*#\[ignore\b/gm,
};

export const IMPORTS_SKIP = /^from unittest(?:\.case)? import (?:\([^)]*|.*)\bskip\b/m;
export const BRANCH =
  /^\s*(?:\} ?)?(?:if|else|elif|elsif|unless|except|catch|rescue|case|default|when|switch|select)\b|(?:\?|&&|\|\|)\s*$/;
/** A skip in a test's body. */
export const CALL =
  /^\s*(?:pytest\.skip|self\.skipTest|[tb]\.Skip|(?:this|t|ctx)\.skip\(|test\.skip\(\)|skip\b)/;
/** A decorator, an annotation or an attribute. */
export const ATTRIBUTE = /^\s*(?:@|#?\[)/;
export const TEST_START =
  /^\s*(?:(?:async )?def (test\w*)|func (?:\(.*?\) )?((?:Test|Benchmark)\w*)|(t\.Run\()|(?:await )?(?:it|test|specify)[ (]["'`])/;
