import type { Stack } from "../project-files.js";

/** A linter that can limit complexity. Its settings are read as text, never run. */
export interface Linter {
  name: string;
  settings: RegExp;
  /** Turns the complexity rule on. */
  rule: RegExp;
  /** Turns it on from the command line. */
  flag?: RegExp;
  /** Its first group is the limit. */
  limit: RegExp;
  defaultLimit: number;
  /** Matches the text of `rule` when that cannot fail a run. */
  onlyWarns?: RegExp;
  /** Runs the linter. */
  command: RegExp;
  example: string;
}

const GOLANGCI = {
  name: "golangci-lint",
  settings: /(?:^|\/)\.golangci\.(?:ya?ml|toml|json)$/,
  command: /\bgolangci-lint\b/,
  example: "`cyclop` among the linters of .golangci.yml",
};

/** The first of each stack's is the one that is recommended. */
export const LINTERS: Partial<Record<Stack, Linter[]>> = {
  JavaScript: [
    {
      name: "ESLint",
      settings:
        /(?:^|\/)(?:eslint\.config\.\w+|\.(?:eslint|oxlint)rc(?:\.\w+)?|xo\.config\.\w+|package\.json)$/,
      rule: /(?<![\w-])complexity["']?:[\s[-]{0,40}["']?(?:error|warn|[12])\b/,
      limit:
        /(?<![\w-])complexity["']?:[\s[-]{0,40}["']?\w+["']?[\s,{"'-]{1,40}(?:max(?:imum)?["']?: ?)?(\d+)/,
      defaultLimit: 20,
      onlyWarns: /(?:warn|1)$/,
      command: /\b(?:eslint|oxlint|xo|next lint)\b/,
      example: '`complexity: ["error", 10]` in ESLint',
    },
    {
      name: "Biome",
      settings: /(?:^|\/)biome\.jsonc?$/,
      rule: /"noExcessiveCognitiveComplexity":(?:\s*\{[^]{0,200}?"level":)?\s*"(?:error|warn)/,
      limit: /"maxAllowedComplexity":\s*(\d+)/,
      defaultLimit: 15,
      onlyWarns: /warn$/,
      command: /\bbiome (?:ci|check|lint)\b/,
      example: "Biome's noExcessiveCognitiveComplexity",
    },
  ],
  Python: [
    {
      name: "Ruff",
      settings: /(?:^|\/)(?:pyproject|\.?ruff)\.toml$/,
      rule: /\bselect ?= ?\[[^\]]{0,4000}["'](?:C|C9|C901?|ALL)["']/,
      flag: /--(?:extend-)?select[ =][\w,]{0,80}C90/,
      limit: /\bmax-complexity ?= ?(\d+)/,
      defaultLimit: 10,
      command: /\bruff\b(?![ -]format)/,
      example: '`extend-select = ["C901"]` in Ruff',
    },
    {
      name: "Flake8",
      settings: /(?:^|\/)(?:\.flake8|setup\.cfg|tox\.ini)$/,
      rule: /\bmax[-_]complexity[ =]{1,3}\d+/,
      flag: /--max-complexity[ =]\d+/,
      limit: /\bmax[-_]complexity[ =]{1,3}(\d+)/,
      defaultLimit: 10,
      command: /\bflake8\b(?!.{0,200}--exit-zero)/,
      example: "`max-complexity = 10` in Flake8",
    },
  ],
  Go: [
    {
      ...GOLANGCI,
      rule: enabled("cyclop"),
      limit: /\bmax-complexity\W{1,4}(\d+)/,
      defaultLimit: 10,
    },
    {
      ...GOLANGCI,
      rule: enabled("gocyclo|gocognit"),
      limit: /\b(?:gocyclo|gocognit)\W{1,40}min-complexity\W{1,4}(\d+)/,
      defaultLimit: 30,
    },
  ],
  Ruby: [
    {
      name: "RuboCop",
      settings: /(?:^|\/)\.rubocop\.yml$/,
      rule: /^(?![^]*Metrics(?:\/CyclomaticComplexity)?:\s+Enabled: false)\s*\S+/,
      limit: /Metrics\/CyclomaticComplexity:[^/]{0,100}?Max: (\d+)/,
      defaultLimit: 7,
      command: /\brubocop\b/,
      example: "Metrics/CyclomaticComplexity in .rubocop.yml",
    },
  ],
  Elixir: [
    {
      name: "Credo",
      settings: /(?:^|\/)\.credo\.exs$/,
      rule: /^(?![^]*CyclomaticComplexity, false)\s*\S+/,
      limit: /\bmax_complexity: (\d+)/,
      defaultLimit: 9,
      command: /\bcredo\b/,
      example: "Refactor.CyclomaticComplexity in .credo.exs",
    },
  ],
  Rust: [
    {
      name: "Clippy",
      settings: /(?:^|\/)(?:Cargo|\.?clippy)\.toml$/,
      rule: /\bcognitive_complexity\b(?! ?= ?"allow)/,
      limit: /\bcognitive-complexity-threshold ?= ?(\d+)/,
      defaultLimit: 25,
      command: /\bclippy\b/,
      example: "Clippy's cognitive_complexity lint to deny",
    },
  ],
  Java: [
    {
      name: "Checkstyle",
      settings: /checkstyle[^/]*\.xml$/,
      rule: /"CyclomaticComplexity"/,
      limit: /"CyclomaticComplexity">[^/]{0,100}"max"\s+value="(\d+)/,
      defaultLimit: 10,
      command: /\bcheckstyle\b|\bmvnw?\b.{0,80}\bverify\b|\bgradlew?\b.{0,80}\b(?:check|build)\b/,
      example: "Checkstyle's CyclomaticComplexity",
    },
  ],
};

function enabled(linters: string): RegExp {
  return new RegExp(`\\benable\\b(?:(?!\\bdisable\\b|settings)[^]){0,6000}?\\b(?:${linters})\\b`);
}
