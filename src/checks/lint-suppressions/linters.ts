export interface Linter {
  name: string;
  /** How a comment starts that silences it. The group holds the rules that it names. */
  directive: RegExp;
  /** Its own names in a manifest, a task or a configuration file's name. */
  words: string[];
  /** Other tools that run it, or that obey its comments. */
  others?: string[];
}

export const LINTERS: readonly Linter[] = [
  {
    name: "ESLint",
    directive: /^eslint-disable(?:-next-line|-line)?(?![\w-])(.*)/s,
    words: ["eslint", "eslintrc", "eslintConfig"],
    others: [
      "oxlint",
      "oxlintrc",
      "rslint",
      "xo",
      "gts",
      "neostandard",
      "semistandard",
      '"standard"',
      "ts-standard",
      "next lint",
      "react-scripts",
      "vite-plus",
      "expo lint",
    ],
  },
  { name: "TSLint", directive: /^tslint: ?disable\b/, words: ["tslint"] },
  { name: "JSHint", directive: /^jshint (?:ignore|-W|\w+ ?:)/, words: ["jshint", "jshintrc"] },
  { name: "JSCS", directive: /^jscs: ?(?:disable|ignore)/, words: ["jscs", "jscsrc"] },
  {
    name: "Biome",
    directive: /^biome-ignore\b/,
    words: ["biome", "biomejs"],
    others: ["ultracite"],
  },
  {
    name: "Oxlint",
    directive: /^oxlint-disable\b/,
    words: ["oxlint", "oxlintrc"],
    others: ["vite-plus", "ultracite"],
  },
  { name: "Stylelint", directive: /^stylelint-disable\b/, words: ["stylelint", "stylelintrc"] },
  {
    name: "Flow",
    directive: /^\$Flow(?:FixMe|Ignore|ExpectedError)\b/,
    words: ["flow-bin", "flowconfig"],
  },
  {
    name: "Pylint",
    directive: /^pylint: ?(?:disable|skip-file)/,
    words: ["pylint", "pylintrc"],
    others: ["prospector", "pylama"],
  },
  {
    name: "Flake8 or Ruff",
    directive: /^(?:(?:flake8|ruff): ?)?noqa\b(?:: ?([A-Z]+\d+(?:[, ]+[A-Z]+\d+)*))?/i,
    words: ["flake8", "ruff", "pycodestyle"],
    others: ["pep8", "pydocstyle", "prospector", "pylama", "vulture", "autoflake", "hatch fmt"],
  },
  {
    name: "Bandit",
    directive: /^nosec\b/,
    words: ["bandit"],
    others: ["gosec", "golangci", "prospector"],
  },
  {
    name: "Pyright",
    directive: /^pyright: ?ignore\b/,
    words: ["pyright", "pyrightconfig"],
    others: ["basedpyright", "pylance", "pyrefly"],
  },
  {
    name: "a Python type checker",
    directive: /^type: ?ignore\b/,
    words: ["mypy", "pyright", "pyrightconfig", "basedpyright", "pytype", "pyre", "pyrefly"],
    others: ["ty", "zuban", "pylance", "typeCheckingMode", "py.typed"],
  },
  {
    name: "golangci-lint",
    directive: /^nolint\b(?::([\w, ]+))?/,
    words: ["golangci"],
    others: ["gometalinter", "nogo"],
  },
  {
    name: "RuboCop",
    directive: /^rubocop: ?(?:disable|todo)\b/,
    words: ["rubocop"],
    others: ["standardrb", ".standard.yml"],
  },
];

/** What every directive holds, so that most files need no tokenising. */
export const DIRECTIVE_CLUE =
  /-disable|lint: ?(?:disable|skip)|jshint |jscs:|biome-ignore|\$Flow|noqa|NOQA|nosec|pyright:|type: ?ignore|nolint|rubocop:/;

/** Each of these runs many linters without naming them. */
export const BUNDLES = [
  "super-linter",
  "megalinter",
  "mega-linter",
  "trunk.yaml",
  "codacy",
  "deepsource",
  "qlty",
  "codeclimate",
];

/** The parts of a comment, or of a line, at which a directive could start. */
export function directivesIn(comment: string): string[] {
  // One that is itself commented out silences nothing.
  if (/^\s*\/\/\s+\/[/*]/.test(comment)) return [];
  return comment.split(/\/\/|\/\*+|\*\/|#|<!--/).map((part) => part.trim());
}

/** The rules that a directive names, less its reason. */
export function rulesNamed({ directive }: Linter, part: string): string[] {
  const [list = ""] = (directive.exec(part)?.[1] ?? "").split(/\s-{2,}/);
  return list.split(/,|(?<=\d) /).flatMap((name) => /^[@\w][\w/@-]*/.exec(name.trim()) ?? []);
}
