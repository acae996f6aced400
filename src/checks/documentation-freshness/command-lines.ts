import { anyOf } from "../../domain/text.js";
import { isSample, mayDefine } from "./definitions.js";
import { isSource } from "./documents.js";

/** Where command lines are declared. Searching the history of every other file would cost too much. */
const PLACE =
  /cmd|cli(?!ent)|command|main\.|(^|\/)(bin|exe)\/|arg|opt(ion)?s|flag|program|(^|\/)(app|config|server)\.|^((packages\/[^/]+\/)?src\/)?(index|lib)\./i;

export function mayDeclareCommands(path: string): boolean {
  return PLACE.test(path) && isSource(path) && mayDefine(path) && !isSample(path);
}

const FLAG = anyOf(
  [
    // argparse, click, commander, OptionParser, picocli and their like.
    /\b(?:add_argument|add_?[oO]ption|(?:required)?[oO]ption(?:<\w+>)?|Flag|on)\(\s*(?:names = \{)?(?:["'][^"'\n]{1,30}["'],\s*){0,2}?["'`](?:-\w,? ?\|?)?--(?:\[no-\])?([a-z][\w-]+)/,
    /\.options?\(\s*["']([a-z][\w-]+)["'], *\{/,
    /(?:[fF]lags(?:\(\))?|\bp?flag|\bfs)\.(?:Bool|String|U?[iI]nt|Float|Duration|Count|Var)\w*\((?:[^,"\n]+, *)?"([a-z][\w-]+)"/,
    /Flag\{\s*Name: +"([a-z][\w-]+)"/,
    /\blong(?: = |\()"([a-z][\w-]+)"/,
    /#\[(?:arg|clap|structopt)\((?:[^\]]{0,200}[ ,])?long[,)][^\]]{0,400}\]\s*(?:pub(?:\(\w+\))? )?(\w+):/,
    /^\s+(\w+): [^\n]{0,80}\btyper\.Option\((?!\s*[^)]{0,80}"--)/,
    // A parser written by hand.
    /(?:\bcase |=== ?|[aA]rg[sv]\.includes\()["']--([a-z][\w-]+)["']/,
  ],
  "gm",
);

const SUBCOMMAND = anyOf(
  [
    /\b(?:add_parser|Command::new|SubCommand::with_name|new Command|\.command|\.group)\(\s*(?:name ?= ?)?["'`]([a-z][\w:-]*)(?=[ "'`])(?!["'`]\)\s*\.(?:args?\([&[]*"|(?:env|output|spawn|status|current_dir|std\w+)\())/,
    /^@\w+\.(?:command|group)\((?!\s*(?:name ?= ?)?["'])[^]{0,3000}?^(?:async )?def (\w+)/,
    /(?:cli\.Command\{\s*Name: +|^\s*desc )["']([a-z][\w-]*)(?=[ "'][^\n]*,)/,
  ],
  "gm",
);
const COBRA = /(?:(\w+) :?= &?)?cobra\.Command\{[^{}]{0,200}?\bUse: +["`]([a-z][\w-]*)/g;
const CLAP_ENUM = /derive\([^)]*\bSubcommand\b[^{]*\{([^]*?)^\}/gm;

/** The parent of a subcommand that is added to the program itself, and of one whose file does not say. */
export const [ROOT, UNKNOWN] = ["root", "?"];

/** What a file declares: `--flag` for a flag, and `parent name` for a subcommand. */
export function commandLineOf(text: string): string[] {
  const kebab = (name: string): string =>
    name
      .replace(/(?<=.)[A-Z]/g, "-$&")
      .replaceAll("_", "-")
      .toLowerCase();
  const namesBy = (pattern: RegExp): string[] =>
    [...text.matchAll(pattern)].map((match) => kebab(match.slice(1).join("")));
  const cobra = [...text.matchAll(COBRA)].map(([, variable, name]) => {
    const parent =
      variable && new RegExp(String.raw`(\w+)\.AddCommand\([^)]*\b${variable}\b`).exec(text)?.[1];
    return `${parent ? (/^root/i.test(parent) ? ROOT : parent) : UNKNOWN} ${name}`;
  });
  const variants = [...text.matchAll(CLAP_ENUM)]
    .flatMap(([, body = ""]) => body.match(/(?<=^ {4})[A-Z]\w*/gm) ?? [])
    .map(kebab);
  return [
    ...namesBy(FLAG).map((name) => `--${name}`),
    ...cobra,
    ...[...namesBy(SUBCOMMAND), ...variants].map((name) => `${UNKNOWN} ${name}`),
  ];
}
