import { type Language, languageOf } from "../../repo/languages.js";
import { isSample, isTestSupport, mayDefine } from "./definitions.js";
import { isSource } from "./documents.js";

/** Where command lines are declared. Searching the history of every other file would cost too much. */
const PLACE =
  /cmd|cli(?!ent)|command|main(__)?\.|(^|\/)(bin|exe)\/|arg|opt(ion)?s|flag|program|(^|\/)(app|config|server)\.|^((packages\/[^/]+\/)?src\/)?(index|lib)\.|^[^/]+\.(py|go)$/i;

export function mayDeclareCommands(path: string): boolean {
  return (
    PLACE.test(path) && isSource(path) && mayDefine(path) && !isSample(path) && !isTestSupport(path)
  );
}

/** Each pattern with where it can match: in some languages, or in a text that has a clue. Most files need no search. */
type Forms = readonly (readonly [where: RegExp | readonly Language[], pattern: RegExp])[];

/** One character, string or list within an attribute of Rust's. */
const IN_ATTRIBUTE = String.raw`(?:[^[\]"]|"(?:[^"\\]|\\[^])*"|\[[^[\]]*\])`;

const FLAGS: Forms = [
  // argparse, click, commander, OptionParser, picocli and their like.
  [
    /["'`](-\w,? ?\|?)?--[a-z[]/,
    /(?:add_argument|[oO]ption(?:<\w+>)?|Flag|\bon)(?:\(\s*| (?!`))(?:names = \{|\[|new ?\[\] \{ ?)?(?:["'][^"'\n]{1,30}["'],\s*){0,2}?["'`](?:-\w,? ?\|?)?--(?:\[no-\])?([a-z][\w-]+)/g,
  ],
  // A parser written by hand.
  [/["']--[a-z]/, /(?:\bcase |=== ?|[aA]rg[sv]\.includes\()["']--([a-z][\w-]+)["']/g],
  [["rust"], /"--([a-z][\w-]+)"(?: \| "-\w")? =>/g],
  [["shell"], /^\s*(?:-\w ?\| ?)?--([a-z][\w-]+)(?:=\*)?(?: ?\| ?-[\w=*-]+)*\)/gm],
  // Cleo and Symfony leave the dashes out.
  [["python", "php"], /(?:(?<![\w.>])option|addOption)\(\s*["']([a-z]+(?:-[a-z]+)+)["'],/g],
  [["csharp"], /\[Option\((?:'\w', )?"([a-z][\w-]+)"/g],
  // Thor names a flag by a symbol.
  [["ruby"], /^ *(?:method_|class_)?option[ (]:["']?([a-z][\w-]+)["']?,/gm],
  // A table of flags, as command-line-args and webpack take.
  [
    /type: \[?Boolean/,
    /\bname: ["']([a-z][a-z-]+)["'],\s+(?:alias: .{3},\s+)?type: \[?(?:Boolean|String|Number)\b/g,
  ],
  // An object with a key for each flag.
  [
    /\bparseArgs\b|["'](?:yargs|meow|citty|@oclif\/\w+)["']/,
    /^\s+["']?([a-z][\w-]+)["']?: (?:[fF]lags\.\w+\(|\{[^{}]{0,200}?\btype: ["'](?:boolean|string|number)["'])/gm,
  ],
  [["javascript", "typescript"], /\.options?\(\s*["']([a-z][\w-]+)["'], *\{/g],
  [
    ["go"],
    /(?:[fF]lags(?:\(\))?|\bp?flag|\bfs|\bf|\w(?=\.\w*VarP?\(&))\.(?:Bool|String|U?[iI]nt|Float|Duration|Count|Var)\w*\((?:[^,"\n]+, *)?"([a-z][\w-]+)"/g,
  ],
  [["go"], /(?:Flag\{\s*Name: +|[` ]long:)"([a-z][\w-]+)"/g],
  [["rust"], /(?:\blong(?: = |\()"|\(@arg \w+: (?:-\w )?--)([a-z][\w-]+)/g],
  [
    ["rust"],
    new RegExp(
      String.raw`#\[(?:arg|clap|structopt)\((?:${IN_ATTRIBUTE}{0,400}[\s,])?long\s*[,)]${IN_ATTRIBUTE}{0,800}\]` +
        String.raw`\s*(?:(?:#\[${IN_ATTRIBUTE}{0,800}\]|//.*\n)\s*)*(?:pub(?:\(\w+\))? )?(?:r#)?(\w+):`,
      "g",
    ),
  ],
  [["python"], /^ +(\w+): [^\n]{0,80}\btyper\.Option\((?!\s*[^)]{0,80}"--)/gm],
];

const NAMES_COMMAND =
  /\b(?:add_parser|Command::new|SubCommand::with_name|new Command|command|group)\(\s*(?:name ?= ?)?["'`]([a-z][\w:-]*)(?=[ "'`])/;
/** Rust starts another program with `Command::new` too. */
const NOT_A_PROCESS =
  /(?!["'`]\)\s*\.(?:args?\([&[]*"|(?:env|output|spawn|status|current_dir|std\w+)\())/;

const SUBCOMMANDS: Forms = [
  [
    /(?:_parser|mmand|d::new|th_name|\.group)\(/,
    new RegExp(NAMES_COMMAND.source + NOT_A_PROCESS.source, "g"),
  ],
  [
    ["python"],
    /^[ \t]*@\w+\.(?:command|group)(?:$|\((?!\s*(?:name ?= ?)?["']))[^]{0,12000}?^[ \t]*(?:async )?def (\w+)/gm,
  ],
  [/cli\.Command|Thor/, /(?:cli\.Command\{\s*Name: +|^ *desc )["']([a-z][\w-]*)(?=[ "'][^\n]*,)/gm],
];
const COBRA =
  /(?:\b(\w+) :?= &?)?cobra\.Command\{(?:[^{}]|\{[^{}]*\}){0,200}?\bUse: +(?:fmt\.Sprintf\(\s*)?["`]([a-z][\w-]*)(?![\w%-])/g;
const CLAP_ENUM = /derive\([^)]*\bSubcommand\b[^{]*\{([^]*?)^\}/gm;

/** The parent of a subcommand that is added to the program itself, and of one whose file does not say. */
export const [ROOT, UNKNOWN] = ["root", "?"];

/** What a file declares: `--flag` for a flag, and `parent name` for a subcommand. A page's samples may be in any language. */
export function commandLineOf(text: string, path: string): string[] {
  const language = languageOf(path);
  const matches = (...[where, pattern]: Forms[number]): RegExpMatchArray[] =>
    (where instanceof RegExp ? where.test(text) : !language || where.includes(language))
      ? [...text.matchAll(pattern)]
      : [];
  const namesBy = (forms: Forms): string[] =>
    forms.flatMap((form) => matches(...form)).map(([, name = ""]) => kebab(name));
  const cobra = matches(["go"], COBRA).map(([, variable, name]) => {
    const parent =
      variable && new RegExp(String.raw`(\w+)\.AddCommand\([^)]*\b${variable}\b`).exec(text)?.[1];
    if (parent && /^root/i.test(parent)) return `${ROOT} ${name}`;
    // A function that is handed the parent may be handed any command.
    const isHanded = new RegExp(
      String.raw`^func .*[( ]${parent} \*cobra\.Command(?!, \w+ \[\]string)`,
      "m",
    );
    return `${parent && !isHanded.test(text) ? parent : UNKNOWN} ${name}`;
  });
  const variants = matches(["rust"], CLAP_ENUM)
    .flatMap(([, body = ""]) => body.match(/(?<=^ {4})[A-Z]\w*/gm) ?? [])
    .map(kebab);
  return [
    ...namesBy(FLAGS).map((name) => `--${name}`),
    ...cobra,
    ...[...namesBy(SUBCOMMANDS), ...variants].map((name) => `${UNKNOWN} ${name}`),
  ];
}

const TAGGED_FIELD =
  /^\s*([A-Z]\w*)\s[^`\n]*`((?:[^`\n]* )?(?:help|usage|long|short|arg|flag|cmd|kong|opts):"[^`\n]*)`/gm;

/** The flags and subcommands that Kong, go-flags and their like make of a Go struct's fields, in lower case without hyphens. */
export function derivedFromFields(text: string): string[] {
  return [...text.matchAll(TAGGED_FIELD)]
    .flatMap(([, field = "", tags = ""]) => [
      field,
      ...[...tags.matchAll(/\b(?:name|long|aliases|arg|flag|command):"([^"]*)"/g)].flatMap(
        ([, names = ""]) => names.split(/[,:]/),
      ),
    ])
    .map((name) => name.replace(/[-_]/g, "").toLowerCase());
}

/** Declarations are kept in this spelling, since parsers derive one style of joining words from another. */
export function kebab(name: string): string {
  return name
    .replace(/(?<=.)[A-Z]/g, "-$&")
    .replaceAll("_", "-")
    .toLowerCase();
}

export function isFlag(name: string): boolean {
  return name.startsWith("--");
}
