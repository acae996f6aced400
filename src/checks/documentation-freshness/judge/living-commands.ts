import { folderOf } from "../../../domain/paths.js";
import { lineAround } from "../../../repo/history/literals.js";
import type { Loss } from "../../../repo/history/losses.js";
import type { Evidence } from "../claim-kind.js";
import { isFlag, mayDeclareCommands, ROOT } from "../command-lines.js";
import { absentFromProduct, spellingsOf, withoutComments } from "./living-names.js";

const PARSER_ATTRIBUTES = ["#[arg(", "#[clap(", "#[structopt(", "typer.Option("];
const RUST_PARSER = /\b(clap|structopt|argh|gumdrop|bpaf|Parser|Args)\b/;
const COMMAND_FILE = /(?:^|\/)(?:cli|cmd|commands)\/([\w-]+)\.\w+$/;
/** A parser that takes any flag declares none, and the code reads each from its result. */
const IN_PARSED = /\b(arg[sv]|parsed(Args)?)\.$/;
const REFUSES = /\b(removed|no longer|renamed|unsupported|not supported|instead)\b/i;

/** Drops those that the code may still take in a way that is not recognised, as after a change of parser. */
export async function stillGone<Claim extends { name: string; program?: string; parent?: string }>(
  lost: [Claim, Loss<string>][],
  hasSubcommands: boolean,
  { tree, past }: Evidence,
): Promise<[Claim, Loss<string>][]> {
  const formsOf = ({ name }: Claim): string[] =>
    isFlag(name)
      ? [name, ...[/^--/, /^--(no-)?/].flatMap((start) => spellingsOf(name.replace(start, "")))]
      : [name];
  const mayDeclare = (word: string, code: Buffer, offset: number, path: string): boolean => {
    const { text } = lineAround(code, offset);
    // Some parsers make a flag of each field or parameter.
    const isField = /^\s*(?:pub\S* )?(\w+): /.exec(text)?.[1] === word;
    const isParser =
      path.endsWith(".py") || (path.endsWith(".rs") && RUST_PARSER.test(code.toString("latin1")));
    if (isField && isParser && mayDeclareCommands(path)) return true;
    if (isGivenAsName(word, code, offset, path)) return true;
    if (IN_PARSED.test(code.toString("latin1", Math.max(offset - 20, 0), offset))) return true;
    if (isField && PARSER_ATTRIBUTES.some((one) => code.includes(one))) return true;
    // It starts a string or a line of a usage text, in a form that no pattern of ours reads.
    const isListed = new RegExp(`(^|["'\`])\\s*(-\\w[,| ] ?)?${word}(?![\\w-])`).test(text);
    if (isFlag(word) && isListed && mayDeclareCommands(path) && !REFUSES.test(text)) return true;
    if (isFlag(word))
      return new RegExp(`(["'\`/]|["'\`]-\\w,? ?)${word}(["'\`=/]| [<[A-Z])`).test(text);
    const isQuoted = new RegExp(`["'\`]${word}["'\`]`).test(text);
    return (
      (isQuoted && /Var\w*\(/.test(text)) ||
      // The call may be written with one argument to a line.
      /Var\w*\(\s+&[\w.]+,\s+"$/.test(code.toString("latin1", Math.max(offset - 120, 0), offset)) ||
      (isQuoted &&
        /alias|flag|option|_argument|\bargs?v?\b|\bcase\b|\bname ?[:=]|\blong\b/i.test(text)) ||
      // A plain word is a field of many things.
      ((/.[-_A-Z]/.test(word) || (mayDeclareCommands(path) && !path.endsWith(".rs"))) &&
        new RegExp(
          `^\\s*(pub )?["']?${word}["']?\\??: *(\\{|bool|Option|Annotated|Vec<|[fF]lags\\.)`,
        ).test(text))
    );
  };
  const flags = lost.filter(([{ name }]) => isFlag(name));
  const commands = lost.filter(([{ name }]) => !isFlag(name));
  // Where no subcommand is recognised any more, the parser may have changed, and any use of the word counts.
  const isRegistered = (word: string, code: Buffer, offset: number, path: string): boolean =>
    !hasSubcommands ||
    isGivenAsName(word, code, offset, path) ||
    new RegExp(
      `(alias|command[\\w:]*\\(|parser\\(|\\bname ?[:=]|\\buse:|\\bcase\\b|\\bargv?s?\\[\\d\\] ==).{0,40}["'\`]${word}["'\`]`,
      "i",
    ).test(lineAround(code, offset).text);
  const [absentFlags, absentCommands] = await Promise.all([
    absentFromProduct(
      flags.flatMap(([claim]) => formsOf(claim)),
      tree,
      past,
      "flags",
      mayDeclare,
    ),
    absentFromProduct(
      commands
        .filter(([, { value }]) => value !== ROOT || !hasSubcommands)
        .map(([{ name }]) => name),
      tree,
      past,
      hasSubcommands ? "subcommands" : "command-words",
      isRegistered,
    ),
  ]);
  const isStillQuoted = ([{ name }, { path }]: [Claim, Loss<string>]): boolean =>
    tree.has(path) &&
    new RegExp(`["'\`]${name.replace(/^--/, "")}["'\`]`).test(tree.read(path, []) ?? "");
  // The file that lost it still tells users to run it, so it may hand it on to another parser.
  const isRecommended = ([{ program, parent, name }, { path }]: [Claim, Loss<string>]): boolean =>
    withoutComments(path, (tree.has(path) && tree.read(path, [])) || "")
      .split("\n")
      .filter((line) => !REFUSES.test(line) && !/deprecat/i.test(line))
      .flatMap((line) => line.split(`\`${[program, parent ?? [], name].flat().join(" ")}`).slice(1))
      .some((rest) => /^[ `\\]/.test(rest));
  const isAlias = ({ name }: Claim): boolean =>
    [...tree.product()].some(
      (path) =>
        path.endsWith(".go") &&
        mayDeclareCommands(path) &&
        new RegExp(`(Aliases:.*|\\w += )"${name}"`).test(tree.read(path, []) ?? ""),
    );
  // A parser may load `commands/install.js` or `kiln_install.py` by a name that is listed beside it.
  const hasOwnFile = ([{ name }]: [Claim, Loss<string>]): boolean =>
    [...tree.product()]
      .filter((path) => COMMAND_FILE.exec(path)?.[1]?.replace(/^.*_/, "") === name)
      .flatMap((path) => tree.filesIn(folderOf(path)))
      .some((path) => new RegExp(`["']${name}["']`).test(tree.read(path, []) ?? ""));
  // Typer names a command after the function that it is given.
  const isPassed = ([{ name }, { path }]: [Claim, Loss<string>]): boolean => {
    const call = new RegExp(
      String.raw`command\((.*\)\()?([\w.]+\.)?${name.replaceAll("-", "_")}\)`,
    );
    return [...(path.endsWith(".py") ? tree.product() : [])].some(
      (one) =>
        one.endsWith(".py") && mayDeclareCommands(one) && call.test(tree.read(one, []) ?? ""),
    );
  };
  return [
    ...flags
      .filter((one) => !isStillQuoted(one))
      .filter(([claim]) => formsOf(claim).every((form) => absentFlags.has(form))),
    ...commands
      .filter(
        (one) => !isStillQuoted(one) && !isRecommended(one) && !hasOwnFile(one) && !isPassed(one),
      )
      .filter(([claim, { value }]) =>
        value === ROOT && hasSubcommands ? !isAlias(claim) : absentCommands.has(claim.name),
      ),
  ];
}

/** A command line's own file has it as a constant or as a call's first argument, as any parser or helper would take it. */
function isGivenAsName(word: string, code: Buffer, offset: number, path: string): boolean {
  const end = offset + word.length;
  return (
    /["']/.test(code.toString("latin1", end, end + 1)) &&
    /(\w\(\s*|[\w:] += )["']$/.test(code.toString("latin1", Math.max(offset - 60, 0), offset)) &&
    mayDeclareCommands(path)
  );
}

/** Those of the subcommands that start no string in the product. A helper or a plugin may declare any other. */
export function unquotedCommands(
  names: readonly string[],
  { tree, past }: Evidence,
): Promise<ReadonlySet<string>> {
  return absentFromProduct(names, tree, past, "quoted-commands", (word, code, offset) => {
    const around = code.toString("latin1", Math.max(offset - 1, 0), offset + word.length + 2);
    // A usage line gives the arguments after the name.
    return (
      /^(["'`])[\w:-]+(\1| [<[A-Z])/.test(around) && !REFUSES.test(lineAround(code, offset).text)
    );
  });
}
