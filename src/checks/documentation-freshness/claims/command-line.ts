import { once, unique } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import type { Loss, Search } from "../../../repo/history/losses.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim as AnyClaim, Found } from "../claim.js";
import {
  commandLineOf,
  derivedFromFields,
  isFlag,
  mayDeclareCommands,
  ROOT,
  UNKNOWN,
} from "../command-lines.js";
import { isProse, isSource } from "../documents.js";
import { stillGone } from "../judge/living-commands.js";
import { isOfOwnProgram, OTHER_PROGRAM } from "../judge/lone-flags.js";
import { lostFacts } from "../judge/lost-facts.js";
import { projectOf } from "../judge/project.js";
import { isPartOf, runFrom } from "../judge/run-files.js";
import { isNegated } from "../judge/wording.js";
import { goFlagsIn, goHelpIn, hasOneDash } from "../read/go-flags.js";
import { locate } from "../read/words.js";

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
type Claim = AnyClaim<Facts>;

const RUNNER =
  /^(npx|bunx|uvx|pnpx|(?:uv|poetry|pipx|pdm) run|(?:pnpm|yarn|bundle) (?:exec|dlx))( -\S+)* /;
const INTERPRETER =
  /^(python3? -m|python3?|node|tsx|ts-node|ruby|php|(?:go|bun|deno|cargo) run|bun)(?: --\S+)* /;
const FLAG = /^--[a-z][\w-]+(?==|$)/;
const WORD = /^[a-z][a-z-]+(:[a-z-]+)?$/;
const HELP_LINE = /^ {1,12}(?:-\w,? +)?(--[a-z][\w-]+)(?![\w-])(?=[^\n]{0,200}? {2}\S)/dgm;
const LAUNCH = /"command": "([^"]+)",\s*"args": \[([^\]]{1,999})\]/g;
const ENTRY = /^[|*\s]*`?(?:-\w`? ?[,/] ?`?)?(--[a-z][\w-]+)/dg;

const SEARCH: Pick<Search<string>, "name" | "read"> = {
  name: "command-lines",
  read(path, bytes) {
    // A subcommand is found by its name, and holds its parent.
    const declared = commandLineOf(readableText(bytes), path).map((one) => one.split(" "));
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
    code: (text) => [
      ...(text.includes(" --") ? locate(text, HELP_LINE, entry) : []),
      ...launchedIn(text).flatMap(argumentsOf),
      ...goHelpIn(text).map((flag) => ({ ...flag, isEntry: true })),
    ],
  },
  async judge(claims, evidence) {
    const { tree, past, cache } = evidence;
    const { programs, packages } = projectOf(evidence);
    const isNamed = ({ program }: Claim): boolean =>
      program === undefined || programs.has(nameOf(program)) || packages.has(program);
    const starts = new Map<Claim, string>();
    for (const claim of claims) {
      const { program = "", runner = "" } = claim;
      const start = isNamed(claim) ? undefined : runFrom(claim, program, runner, tree);
      if (start !== undefined) starts.set(claim, start);
    }
    const hasGo = once(() => tree.files.some((path) => path.endsWith(".go")));
    const own = claims.filter(
      (claim) => (isNamed(claim) || starts.has(claim)) && (!hasOneDash(claim) || hasGo()),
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
    const pick = (claim: Claim, losses: Loss<string>[]): Loss<string> | undefined =>
      losses.find(({ value, path }) => {
        const [{ name, parent }, start] = [claim, starts.get(claim)];
        if (start !== undefined && !isPartOf(path, start)) return false;
        if (isFlag(name)) return !hasOneDash(claim) || path.endsWith(".go");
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
    const isInOwnFile = (claim: Claim): boolean => {
      const start = starts.get(claim) ?? "";
      return isSource(start) && (tree.read(start, []) ?? "").includes(claim.name);
    };
    const open = own.filter((one) => !isDeclared(one) && !isDerived(one) && !isInOwnFile(one));
    // A script may have any name. Its history is searched only once it lacks a flag.
    const scripts = unique(
      open.flatMap((claim) => (isFlag(claim.name) && starts.get(claim)) || []),
    ).filter((path) => isSource(path) && !mayDeclareCommands(path));
    const search: Search<string> = {
      ...SEARCH,
      key: scripts.sort().join(),
      covers: (path) => mayDeclareCommands(path) || scripts.includes(path),
    };
    const lost = await lostFacts(
      open,
      { what: "Removed flags and subcommands", search, keyOf: ({ name }) => name, pick },
      past,
    );
    const gone = await stillGone(lost, subcommands.size > 0, evidence);
    // A skill lists the arguments that it takes itself.
    const entries = new Set(
      gone.flatMap(([{ isEntry, document, name }]) =>
        isEntry && !tree.skillOf(document.path) ? `${document.path} ${name}` : [],
      ),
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
        candidateOf(
          claim,
          loss,
          entries.has(`${claim.document.path} ${claim.name}`) || isOfOwnProgram(claim, evidence),
        ),
      );
  },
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

function candidateOf(claim: Claim, { path, commit }: Loss<string>, isOwn: boolean): Candidate {
  const { name, program, parent } = claim;
  const [noun, shown] = isFlag(name)
    ? ["flag", claim.text]
    : ["subcommand", [program === "." ? [] : program, parent ?? [], name].flat().join(" ")];
  const isLoose = program === undefined && !isOwn && !name.slice(2).includes("-");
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
