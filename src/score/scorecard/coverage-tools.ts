import { anyOf } from "../../domain/text.js";
import type { Stack } from "../project-files.js";

export interface CoverageTools {
  /** Names a tool that measures coverage. */
  tool: RegExp;
  /** Sets a floor. The group that matches holds its percentages; with none, the file does. */
  floor: RegExp;
  example: string;
}

export const TOOLS: Partial<Record<Stack, CoverageTools>> = {
  JavaScript: {
    tool: /\b(?:c8|nyc|istanbul|collectCoverage|coverageThreshold)\b|@vitest\/coverage-\w+|--(?:experimental-test-|check-)?coverage\b|\bcoverage: ?\{/,
    floor: anyOf([
      /\b(?:coverageThreshold\b|thresholds: ?\{)([^}]{0,400})/,
      /((?:--(?:test-coverage-|coverage\.thresholds\.)?(?:lines|statements|branches|functions)[ =]\d[\d.]* ?){1,4})/,
      /--(100)\b/,
      /\bcheck-?[cC]overage["']?: ?true/,
    ]),
    example: "`coverage.thresholds` in Vitest, or `c8 --check-coverage --lines 80`",
  },
  Python: {
    tool: /\bpytest-cov\b|--cov\b|\bcoverage(?: run| report|\[toml\]|[=>~]=)|\[(?:tool\.)?coverage[.:]|\bfail_under\b/,
    floor: /(?:--(?:cov-)?fail-under|\bfail_under)[ =]{1,3}([\d.]+)/,
    example: "`pytest --cov --cov-fail-under=80`",
  },
  Go: {
    tool: /(?<!-)-cover(?:profile|mode|pkg)?\b|\bgo-test-coverage\b/,
    floor: /(?:\bthreshold-total:|\bthreshold:[^]{0,200}?\btotal:|--threshold-total[ =]) ?([\d.]+)/,
    example: "`threshold.total` in go-test-coverage",
  },
  Rust: {
    tool: /\b(?:tarpaulin|llvm-cov|grcov)\b/,
    floor: /--fail-under(?:-lines)?[ =]([\d.]+)/,
    example: "`cargo llvm-cov --fail-under-lines 80`",
  },
};
export const OTHER_TOOLS: CoverageTools = {
  tool: /\b(?:simplecov|excoveralls|jacoco|kover|scoverage|coverlet|gcovr?|lcov|minimum_coverage)\b|--coverage/i,
  floor:
    /(?:\bminimum_coverage["':( ]{1,4}(?:line: )?|<minimum>|\bminimum = |\/p:Threshold=|--fail-under-line )([\d.]+)/,
  example: "the coverage tool's own minimum, or a `target` in codecov.yml",
};

export const COVERAGE_SETTINGS = anyOf([
  /(?:^|\/)(?:package\.json|(?:jest|vitest|vite|nyc)\.config\.\w+|\.(?:c8|nyc|coverage)rc(?:\.\w+)?)$/,
  /(?:^|\/)(?:pyproject\.toml|setup\.cfg|(?:tox|pytest)\.ini|requirements[^/]*\.txt|\.testcoverage\.ya?ml)$/,
  /(?:^|\/)(?:Gemfile|\.simplecov|mix\.exs|coveralls\.json|pom\.xml|build\.gradle(?:\.kts)?)$/,
]);
