import type { ClaimKind } from "../claim-kind.js";
import type { Found } from "../claim.js";
import { isProse } from "../documents.js";
import { goFlagsIn, goHelpIn } from "./go-flags.js";
import { possibleCommands } from "./shell.js";
import { locate } from "./words.js";

export interface Facts {
  /** The program that it is given to. A flag that stands alone has none. */
  program?: string;
  /** What runs the program, such as `python -m`. */
  runner?: string;
  /** For a subcommand, the one before it. */
  parent?: string;
  /** It starts a line of help text, a list item or a table row. */
  isEntry?: boolean;
}

export const OTHER_PROGRAM = /^(git|cd|npm|pnpm|yarn|docker|pip|curl|cargo|go)$/;
const RUNNER =
  /^(npx|dotnet|bunx|uvx|pnpx|(?:uv|poetry|pipx|pdm) run|(?:pnpm|yarn|bundle) (?:exec|dlx))( (?:--(?:prefix|package|from|with|python|project|directory) \S+|-\S+))* /;
const INTERPRETER =
  /^(python3? -m|python3?|node|tsx|ts-node|ruby|php|bash|sh|(?:go|bun|deno|cargo) run|bun)(?: --\S+)* /;
const FLAG = /^--[a-z][\w-]+(?==|$)/;
const WORD = /^[a-z][a-z-]+(:[a-z-]+)?$/;
const HELP_LINE = /^ {1,12}(?:-\w,? +)?(--[a-z][\w-]+)(?![\w-])(?=[^\n]{0,200}? {2}\S)/dgm;
const LAUNCH = /"command": "([^"]+)",\s*"args": \[([^\]]{1,999})\]/g;
const ENTRY = /^[|*\s]*`?(?:-\w`? ?[,/] ?`?)?(--[a-z][\w-]+)/dg;
/** In emphasis, brackets or a tag. After a plain word it may belong to the program of that name. */
const UNMARKED = /(?:(?<!\w)[*(]|<code>|[ (]-\w, )(--[a-z][\w-]*[a-z\d])(?![\w-])/dg;

/** Finds the flags and subcommands that a document names. */
export const commandLineReader: ClaimKind<Facts>["read"] = {
  command: argumentsOf,
  span: (text) =>
    text.startsWith("--")
      ? flagsIn(text.split(" ", 1))
      : text.includes(" ")
        ? argumentsOf(text.split(" "))
        : [],
  prose(prose, { format }, source) {
    if (!isProse(format) || !source.includes("--")) return [];
    const entries = locate(source, ENTRY, entry);
    const unmarked = locate(prose, UNMARKED, (name): Found<Facts> => ({ text: name, name }));
    return [...entries, ...unmarked.filter(({ offset }) => offset !== entries[0]?.offset)];
  },
  code: (text, language, { format }) => [
    ...(isProse(format) ? possibleCommands(text, language) : []).flatMap(({ offset, words }) =>
      argumentsOf(words).map((one) => ({ ...one, offset: text.indexOf(one.text, offset) })),
    ),
    ...(text.includes(" --") ? locate(text, HELP_LINE, entry) : []),
    ...launchedIn(text).flatMap(argumentsOf),
    ...goHelpIn(text).map((flag) => ({ ...flag, isEntry: true })),
  ],
};

/** The commands that a sample of settings gives as a program and a list of arguments. */
function launchedIn(text: string): string[][] {
  return [...(text.includes('"args"') ? text.matchAll(LAUNCH) : [])].map(
    ([, program = "", list = ""]) => [program, ...(list.match(/(?<=(?:^|,)\s*")[^"]*/g) ?? [])],
  );
}

function entry(name: string): Found<Facts> {
  return { text: name, name, isEntry: true };
}

function flagsIn(words: readonly string[], facts?: Facts): Found<Facts>[] {
  return words
    .flatMap((word) => FLAG.exec(word)?.[0] ?? [])
    .map((name) => ({ text: name, name, ...facts }));
}

function argumentsOf(words: readonly string[]): Found<Facts>[] {
  // Only the script knows which program gets these.
  if (/^(npm|pnpm|yarn|bun)$/.test(words[0] ?? "") && words[1] === "run" && words[3] === "--")
    return flagsIn(words.slice(4));
  const line = words.join(" ").replace(RUNNER, "");
  const [start = "", runner] = INTERPRETER.exec(line) ?? [];
  const given = line.slice(start.length);
  // Cargo runs the package that it is in, and hands over what follows `--`.
  const [written = "", ...rest] =
    (runner === "cargo run" ? given.replace(/^-- /, ". ") : given)
      .split(" -- ", 1)[0]
      ?.split(" ") ?? [];
  if (!/^[\w@.][\w./@-]*$/.test(written) || OTHER_PROGRAM.test(written)) return [];
  const facts = { program: written.replace(/(?<=.)@.*/, ""), runner };
  const [first = "", second = ""] = rest;
  return [
    ...(WORD.test(first) ? [{ text: first, name: first, ...facts }] : []),
    ...(WORD.test(first) && WORD.test(second)
      ? [{ text: second, name: second, ...facts, parent: first }]
      : []),
    ...flagsIn(rest, facts),
    ...goFlagsIn(rest).map((flag) => ({ ...flag, ...facts })),
  ];
}
