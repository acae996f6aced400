import { anyOf } from "../../domain/text.js";
import type { Language } from "../../repo/languages.js";

/**
 * What a line of a file can define. A `field` is an option, a parameter or a member of a type. A `literal`
 * is a string by which the code names something of its own, such as a tool or a setting. A `key` is
 * given a value, or read from a table of options, in any language's way.
 * A `use` is any line that holds a name with an underscore, which may be a dependency's.
 */
export type DefinitionKind =
  "symbol" | "field" | "key" | "literal" | "variable" | "use" | "label" | TaskKind;

export type TaskKind = "script" | "target" | "recipe" | "task" | "rake";

export type Grammar = readonly {
  kind: DefinitionKind;
  /** The group that matched holds the names. One for the start of a line is sticky, which is quicker. */
  pattern: RegExp;
  /** What every match holds, so that most lines need no search. */
  clue?: string;
}[];

const symbol = (...patterns: RegExp[]): Grammar[number] => ({
  kind: "symbol",
  pattern: anyOf(patterns, "y"),
});
const field = (...patterns: RegExp[]): Grammar[number] => ({
  kind: "field",
  pattern: anyOf(patterns, "y"),
});

export const USES: Grammar[number] = {
  kind: "use",
  pattern: /\b([A-Za-z][A-Za-z\d]*(?:_[A-Za-z\d]+)+)\b/g,
  clue: "_",
};

const ANY_LANGUAGE: Grammar = [
  USES,
  // A member of an enum, a class's constant, or a variable that is unpacked with a default.
  symbol(/^\s+([A-Z][A-Z\d]*(?:_[A-Z\d]+)+) += /),
  {
    kind: "variable",
    pattern:
      /(?:\benv\.|\b(?:[eE]nv|environ)(?:\.get|\.Get)?[[(] ?["'`]|(?:[gG]et_?[eE]nv|LookupEnv|env::var(?:_os)?|env!)\( ?["']|\benv(?:var)? ?= ?["'])([A-Z][A-Z\d_]+)\b/g,
    clue: "nv",
  },
  {
    kind: "variable",
    pattern: /(?:\b_?ENV(?:\[|\.fetch\()|GetEnvironmentVariable\()["']([A-Z][A-Z\d_]+)\b/g,
  },
  {
    kind: "literal",
    pattern:
      /["'`]([A-Za-z][A-Za-z\d]*(?:[_:-][A-Za-z\d]+)+|[a-z][a-z\d]*(?:[A-Z][a-z\d]*)+)["'`]/g,
  },
  {
    kind: "key",
    pattern:
      /^\s+:?([A-Za-z]\w+)\?? *(?::(?!:)|=>|=(?![= ]))|^\s+"([a-z]\w+)": |(?:[oO]pt(?:ion)?s|[cC]onf(?:ig)?|[sS]ettings|cfg)(?:\??\.|\[:)([A-Za-z]\w+)\b(?!\()/g,
  },
];

const JAVASCRIPT: Grammar = [
  symbol(
    /^(?:export )?(?:default )?(?:declare )?(?:abstract )?(?:async )?(?:function\*? ?|class |interface |enum |type |(?:const|let|var) (?![^=]*(?:= (?:await )?|: typeof )(?:require|import)\())(\w+)/,
    /^(?:(?:module\.)?exports|\w+\.prototype|\s+this)\.(\w+) = /,
    /^\s+(?:(?:public|private|protected|static|async|override|get) )*(\w+)(?:<[^(]*>)?\((?:(?!['"`])[^()]*\)(?::[^=;]+)? ?\{|(?:\w+\??: .*)?\): .+;$)/,
    /^\s+(?:(?:public|private|protected|static|async) )+(\w+)[(<]/,
  ),
  // A method that is written as a field.
  symbol(
    /^\s+(?:(?:public|private|protected|static|readonly) )*(\w+)(?: = (?:async )?\([^()]*\)(?::[^=]+)? =>|: (?:async )?function\b)/,
  ),
  field(/^\s+(?:readonly )?(\w+)(?:\?: |: (?:z\.|(?:string|number|boolean)(?:\[\])?;?$|[^=(]+;$))/),
  { kind: "variable", pattern: /\{ ?([A-Z][A-Z\d_, ]+)\} = process\.env\b/g, clue: "process.env" },
];

/** Java, Kotlin and C#. */
const TYPE =
  /^\s*(?:[a-z]+ )*?(?:class|@?interface|enum|record|struct|object|typealias) (?:class |struct )?([A-Z]\w+)/;
const MEMBER =
  /^\s+(?:public|protected|default) (?:[\w.<>[\],?]+ )+(\w+)(?:<[^(]*>)?(?:\(| [{=]|;|$)/;

const OWN: Partial<Record<Language, Grammar>> = {
  javascript: JAVASCRIPT,
  typescript: JAVASCRIPT,
  python: [
    symbol(/^\s*(?:async )?(?:def|class) (\w+)|^([A-Z]\w+)(?::[^=]+)? = /),
    field(/^\s+([a-z]\w+): ["A-Za-z]/, /^\s+self\.(\w+) = /),
    { kind: "field", pattern: /(?<=[(,] ?)([a-z]\w+)(?=[:=,)])/g, clue: "def " },
  ],
  go: [
    symbol(/^(?:func (?:\([^)]*\) )?|type |var |const )(\w+)|^\t([A-Z]\w+)(?: +[\w.]+)? += /),
    symbol(/^\t([a-z]+[A-Z]\w*) += [\d"]/),
    field(/^\t+([A-Z]\w+) +[\w*[]/),
    {
      kind: "field",
      pattern: /\b(?:json|yaml|toml|mapstructure|koanf|hcl|env):"([\w-]+)/g,
      clue: "`",
    },
  ],
  rust: [
    symbol(
      /^\s*(?:pub(?:\([^)]*\))? )?(?:(?:async|unsafe|const|extern "C") )*(?:fn|struct|enum|trait|type|const|static|macro_rules!) (\w+)/,
    ),
    field(/^\s+pub(?:\([^)]*\))? (\w+): /),
  ],
  java: [symbol(TYPE, MEMBER)],
  csharp: [symbol(TYPE, MEMBER)],
  kotlin: [
    symbol(
      TYPE,
      /^\s*(?!.*\boverride )(?:[a-z]+ )*fun (?:<[^(]*?> )?(?:[\w<>?]+\.)*(\w+)\(/,
      /^\s*(?:[a-z]+ )*const val (\w+)/,
    ),
    field(/^ {0,4}(?:public |open |abstract )?va[lr] (\w+):/),
  ],
  scala: [
    symbol(
      /^\s*(?:[a-z]+ )*?(?:class|trait|object|enum|type) ([A-Z]\w+)/,
      // What is indented further is local to a method.
      /^ {0,4}(?:(?:final|implicit|inline|lazy) )*def (\w+)|^ {0,2}(?:(?:final|implicit|lazy) )*val (\w+)/,
    ),
  ],
  ruby: [
    symbol(
      /^\s*(?:class|module) (?:\w+::)*([A-Z]\w+)/,
      /^\s*def (?:self\.)?(\w+)/,
      /^\s*([A-Z]\w+) = /,
    ),
    { kind: "field", pattern: /(?<=[ (]):(\w+)/g, clue: "attr_" },
    { kind: "field", pattern: /(?<=[(,] ?)([a-z]\w+):/g, clue: "def " },
  ],
  php: [
    symbol(
      /^\s*(?:[a-z]+ )*(?:class|interface|trait|enum|const) ([A-Z]\w+)/,
      /^\s*(?:[a-z]+ )*function &?(\w+)\(/,
    ),
    { kind: "key", pattern: /^\s+'([a-z][\w-]+)' +=> /y },
  ],
  swift: [
    symbol(
      /^\s*(?:@?\w+ )*?(?:class|struct|enum|protocol|actor|typealias) ([A-Z]\w+)/,
      /^\s*(?!.*\boverride )(?:@?\w+ )*func (\w+)[(<]/,
    ),
    field(/^ {0,4}(?:(?:public|open|static|private\(set\)) )*(?:var|let) (\w+):/),
  ],
  elixir: [
    symbol(
      /^\s*def(?:module|protocol) (?:\w+\.)*(\w+)/,
      /^\s*(?:def(?:macro|delegate|guard)?|@callback) (\w+)/,
    ),
  ],
  lua: [
    symbol(/^function \w+[.:](\w+)\(|^\w+\.(\w+) = function\b/),
    { kind: "key", pattern: /^\s+([a-z]\w+) = (?:.*,(?: --.*)?|\{)$/y },
  ],
  c: [
    symbol(
      /^# ?define (\w+)/,
      /^\s*(?:template ?<.*> )?(?:typedef )?(?:class|struct|union|enum(?: class)?) (?:[A-Z_]+ )?(\w+) ?(?:final ?)?(?:[{:]|$)/,
      /^(?:typedef [^(]*[ *]|\} )(\w+);/,
      /^\s*using (\w+) = /,
      /^(?:(?:static|inline|extern) )*const(?:expr)? (?:[\w:<>]+[ *&]+)+(\w+) *[=[]/,
      /^(?!return|else|extern)(?:\[\[\w+\]\] )?(?:[\w:<>,]+[ *&]+)+(?:\w+::)*(\w+)\(/,
      /^ {2,4}(?:(?:static|virtual|inline|constexpr|const) )*(?:void|bool|int|auto|size_t|std::\S+)[ *&]+(\w+)\(.*[{;]$/,
    ),
  ],
};

/** The languages whose declarations are read. */
export const DECLARATIONS: ReadonlyMap<string | undefined, Grammar> = new Map(
  Object.entries(OWN).map(([language, own]) => [language, [...own, ...ANY_LANGUAGE]]),
);
