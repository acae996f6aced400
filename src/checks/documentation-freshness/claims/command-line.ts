import { nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import { lineAround } from "../../../repo/history/literals.js";
import type { Loss, Search } from "../../../repo/history/losses.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind, Evidence } from "../claim-kind.js";
import type { Claim as AnyClaim, Found } from "../claim.js";
import {
  commandLineOf,
  derivedFromFields,
  mayDeclareCommands,
  ROOT,
  UNKNOWN,
} from "../command-lines.js";
import { isProse } from "../documents.js";
import { absentFromProduct, spellingsOf } from "../judge/living-names.js";
import { lostFacts } from "../judge/lost-facts.js";
import { projectOf } from "../judge/project.js";
import { isNegated } from "../judge/wording.js";
import { locate } from "../read/words.js";

export interface Facts {
  /** The program that it is given to. A flag that stands alone has none. */
  program?: string;
  /** For a subcommand, the one before it. */
  parent?: string;
  /** It starts a line of help text, a list item or a table row. */
  isEntry?: boolean;
}
type Claim = AnyClaim<Facts>;

const RUNNER =
  /^(npx|bunx|uvx|pnpx|(?:uv|poetry|pipx|pdm) run|(?:pnpm|yarn|bundle) (?:exec|dlx)|python3? -m)( -\S+)* /;
const FLAG = /^--[a-z][\w-]+(?==|$)/;
const WORD = /^[a-z][a-z-]+(:[a-z-]+)?$/;
const HELP_LINE = /^ {1,12}(?:-\w,? +)?(--[a-z][\w-]+)(?![\w-])(?=[^\n]{0,200}? {2}\S)/dgm;
const ENTRY = /^[|*\s]*`?(?:-\w`? ?[,/] ?`?)?(--[a-z][\w-]+)/dg;

const PARSER_ATTRIBUTES = ["#[arg(", "#[clap(", "#[structopt(", "typer.Option("];
const REFUSES = /\b(removed|no longer|renamed|unsupported|not supported|instead)\b/i;

const SEARCH: Search<string> = {
  name: "command-lines",
  key: "",
  covers: mayDeclareCommands,
  read(_, bytes) {
    // A subcommand is found by its name, and holds its parent.
    const declared = commandLineOf(readableText(bytes)).map((one) => one.split(" "));
    return new Map(declared.map(([first = "", name]) => (name ? [name, first] : [first, ""])));
  },
};

/** One of the project's own programs has a flag or a subcommand. */
export const commandLine: ClaimKind<Facts> = {
  read: {
    command: argumentsOf,
    span: (text) =>
      text.startsWith("--")
        ? flagsIn(text.split(" ", 1))
        : text.includes(" ")
          ? argumentsOf(text.split(" "))
          : [],
    prose: (_, { format }, source) =>
      isProse(format) && source.includes("--") ? locate(source, ENTRY, entry) : [],
    code: (text) => (text.includes(" --") ? locate(text, HELP_LINE, entry) : []),
  },
  async judge(claims, evidence) {
    const { tree, past, cache } = evidence;
    const { programs, packages } = projectOf(evidence);
    const own = claims.filter(
      ({ program }) =>
        program === undefined || programs.has(nameOf(program)) || packages.has(program),
    );
    if (own.length === 0 || !past.hasCommits) return [];
    const files = [...tree.product()].filter(mayDeclareCommands);
    const declared = new Set(
      files.flatMap((path) => cache.get("command line", path, commandLineOf) ?? []),
    );
    const subcommands = new Set([...declared].flatMap((one) => one.split(" ")[1] ?? []));
    const isDeclared = ({ name, parent }: Claim): boolean => {
      if (isFlag(name))
        return [name, name.replace("--no-", "--"), name.replace("--", "--no-")].some((one) =>
          declared.has(one),
        );
      // After a command that is none of ours, a word is only an argument.
      if (parent !== undefined) return subcommands.has(name) || !subcommands.has(parent);
      return declared.has(`${ROOT} ${name}`) || declared.has(`${UNKNOWN} ${name}`);
    };
    const pick = ({ name, parent }: Claim, losses: Loss<string>[]): Loss<string> | undefined =>
      losses.find(({ value, path }) => {
        if (isFlag(name)) return true;
        if (parent !== undefined)
          return (value === UNKNOWN ? path : value).toLowerCase().includes(parent);
        return value === ROOT || (value === UNKNOWN && !subcommands.has(name));
      });
    const derived = new Set(
      files.flatMap(
        (path) => (path.endsWith(".go") && cache.get("fields", path, derivedFromFields)) || [],
      ),
    );
    const isDerived = ({ name }: Claim): boolean =>
      [name, name.replace("--no-", "")].some((one) => derived.has(one.replace(/[-_]/g, "")));
    const open = own.filter((claim) => !isDeclared(claim) && !isDerived(claim));
    const lost = await lostFacts(
      open,
      { what: "Removed flags and subcommands", search: SEARCH, keyOf: ({ name }) => name, pick },
      past,
    );
    const gone = await stillGone(lost, subcommands.size > 0, evidence);
    const entries = new Set(
      gone.flatMap(([{ isEntry, document, name }]) => (isEntry ? `${document.path} ${name}` : [])),
    );
    const placeOf = ({ document, line }: Claim): string => `${document.path}:${line}`;
    // The flags of a command that is gone need no findings of their own.
    const covered = new Set(gone.flatMap(([claim]) => (isFlag(claim.name) ? [] : placeOf(claim))));
    const isOnPage = ({ document, name }: Claim): boolean =>
      cache.get("command line", document.path, commandLineOf)?.includes(name) ?? false;
    return gone
      .filter(([claim]) => claim.program !== undefined || !isOnPage(claim))
      .filter(([claim]) => !isFlag(claim.name) || !covered.has(placeOf(claim)))
      .map(([claim, loss]) =>
        candidateOf(claim, loss, entries.has(`${claim.document.path} ${claim.name}`)),
      );
  },
};

function isFlag(name: string): boolean {
  return name.startsWith("--");
}

function entry(name: string): Found<Facts> {
  return { text: name, name, isEntry: true };
}

function flagsIn(words: readonly string[], program?: string): Found<Facts>[] {
  return words
    .flatMap((word) => FLAG.exec(word)?.[0] ?? [])
    .map((name) => ({ text: name, name, program }));
}

function argumentsOf(words: readonly string[]): Found<Facts>[] {
  const [written = "", ...rest] =
    words.join(" ").replace(RUNNER, "").split(" -- ", 1)[0]?.split(" ") ?? [];
  if (
    !/^[\w@.][\w./@-]*$/.test(written) ||
    /^(git|cd|npm|pnpm|yarn|docker|pip|curl|cargo|go)$/.test(written)
  )
    return [];
  const program = written.replace(/(?<=.)@.*/, "");
  const [first = "", second = ""] = rest;
  return [
    ...(WORD.test(first) ? [{ text: first, name: first, program }] : []),
    ...(WORD.test(first) && WORD.test(second)
      ? [{ text: second, name: second, program, parent: first }]
      : []),
    ...flagsIn(rest, program),
  ];
}

/** Drops those that the code may still take in a way that is not recognised, as after a change of parser. */
async function stillGone(
  lost: [Claim, Loss<string>][],
  hasSubcommands: boolean,
  { tree, past }: Evidence,
): Promise<[Claim, Loss<string>][]> {
  const formsOf = ({ name }: Claim): string[] =>
    isFlag(name) ? [name, name.slice(2), ...spellingsOf(name.replace(/^--(no-)?/, ""))] : [name];
  const mayDeclare = (word: string, code: Buffer, offset: number, path: string): boolean => {
    const { text } = lineAround(code, offset);
    // Some parsers make a flag of each field or parameter.
    const isField = /^\s*(?:pub\S* )?(\w+): /.exec(text)?.[1] === word;
    if (isField && /\.(rs|py)$/.test(path) && mayDeclareCommands(path)) return true;
    if (isField && PARSER_ATTRIBUTES.some((one) => code.includes(one))) return true;
    // It starts a string or a line of a usage text, in a form that no pattern of ours reads.
    const isListed = new RegExp(`(^|["'\`])\\s*(-\\w[,| ] ?)?${word}(?![\\w-])`).test(text);
    if (isFlag(word) && isListed && mayDeclareCommands(path) && !REFUSES.test(text)) return true;
    if (isFlag(word))
      return new RegExp(`(["'\`/]|["'\`]-\\w,? ?)${word}(["'\`=/]| [<[A-Z])`).test(text);
    const isQuoted = new RegExp(`["'\`]${word}["'\`]`).test(text);
    return (
      (isQuoted && /Var\w*\(/.test(text)) ||
      (isQuoted &&
        /alias|flag|option|_argument|\bargs?v?\b|\bcase\b|\bname ?[:=]|\blong\b/i.test(text)) ||
      new RegExp(
        `^\\s*(pub )?["']?${word}["']?\\??: *(\\{|bool|Option|Annotated|Vec<|[fF]lags\\.)`,
      ).test(text)
    );
  };
  const flags = lost.filter(([{ name }]) => isFlag(name));
  const commands = lost.filter(([{ name }]) => !isFlag(name));
  // Where no subcommand is recognised any more, the parser may have changed, and any use of the word counts.
  const isRegistered = (word: string, code: Buffer, offset: number): boolean =>
    !hasSubcommands ||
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
  const isAlias = ({ name }: Claim): boolean =>
    [...tree.product()].some(
      (path) =>
        path.endsWith(".go") &&
        mayDeclareCommands(path) &&
        new RegExp(`Aliases:.*"${name}"`).test(tree.read(path, []) ?? ""),
    );
  return [
    ...flags
      .filter((one) => !isStillQuoted(one))
      .filter(([claim]) => formsOf(claim).every((form) => absentFlags.has(form))),
    ...commands
      .filter((one) => !isStillQuoted(one))
      .filter(([claim, { value }]) =>
        value === ROOT && hasSubcommands ? !isAlias(claim) : absentCommands.has(claim.name),
      ),
  ];
}

function candidateOf(claim: Claim, { path, commit }: Loss<string>, isEntry: boolean): Candidate {
  const { name, program, parent } = claim;
  const [noun, shown] = isFlag(name)
    ? ["flag", name]
    : ["subcommand", [program, parent ?? [], name].flat().join(" ")];
  const isLoose = program === undefined && !isEntry && !name.slice(2).includes("-");
  return {
    claim,
    kind: "stale-command",
    subject: `${noun} ${shown}`,
    message: `The ${noun} \`${shown}\` was removed from ${path} ${inCommit(commit)}.`,
    remedy: `Name the ${noun} that took its place, or remove the mention.`,
    evidence: `${showCommand(commit)} removes its declaration, and nothing declares it now.`,
    commit,
    lostFrom: { path, mayBeAnothers: program === undefined && !name.slice(2).includes("-") },
    mustPredate: program === undefined || !claim.inCommand,
    doubt: /^--(help|version)$|^(help|completion)$/.test(name)
      ? "the parser may provide it"
      : isLoose
        ? "it may be another program's flag"
        : isNegated(claim)
          ? "the sentence rules it out"
          : undefined,
  };
}
