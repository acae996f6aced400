import { once, unique } from "../../../domain/collections.js";
import { nameOf } from "../../../domain/paths.js";
import { readableText } from "../../../domain/text.js";
import { readRemote } from "../../../repo/head.js";
import type { Loss, Search } from "../../../repo/history/losses.js";
import { type Candidate, inCommit, showCommand } from "../candidate.js";
import type { ClaimKind } from "../claim-kind.js";
import type { Claim as AnyClaim } from "../claim.js";
import {
  commandLineOf,
  derivedFromFields,
  isFlag,
  kebab,
  mayDeclareCommands,
  ROOT,
  UNKNOWN,
} from "../command-lines.js";
import { stillGone, unquotedCommands } from "../judge/living-commands.js";
import { isOfOwnProgram } from "../judge/lone-flags.js";
import { lostFacts } from "../judge/lost-facts.js";
import { misspelledFlags } from "../judge/misspelled-flags.js";
import { projectOf } from "../judge/project.js";
import { isPartOf, isScript, runFrom } from "../judge/run-files.js";
import { isNegated } from "../judge/wording.js";
import { commandLineReader, type Facts } from "../read/arguments.js";
import { hasOneDash } from "../read/go-flags.js";

type Claim = AnyClaim<Facts>;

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
  read: commandLineReader,
  async judge(claims, evidence) {
    const { tree, past, cache } = evidence;
    const { programs, packages } = projectOf(evidence);
    // No manifest that is read names a program in C# or Java, or a Go one without a module.
    const repository = nameOf((await readRemote(tree.repo))?.repository ?? "").toLowerCase();
    const isNamed = ({ program }: Claim): boolean =>
      program === undefined ||
      programs.has(nameOf(program)) ||
      packages.has(program) ||
      program === repository;
    const starts = new Map<Claim, string>();
    for (const claim of claims) {
      const { program = "", runner = "" } = claim;
      const start = isNamed(claim) ? undefined : runFrom(claim, program, runner, tree);
      if (start !== undefined) starts.set(claim, start);
    }
    const hasGo = once(() => tree.files.some((path) => path.endsWith(".go")));
    const isOwn = (claim: Claim): boolean =>
      (isNamed(claim) || starts.has(claim)) && (!hasOneDash(claim) || hasGo());
    if (!claims.some(isOwn) || !past.hasCommits) return [];
    const files = [...tree.product()].filter(mayDeclareCommands);
    const declared = new Map(
      files.flatMap((path) =>
        (cache.get("command line", path, commandLineOf) ?? []).map((one) => [one, path] as const),
      ),
    );
    const subcommands = new Set([...declared.keys()].flatMap((one) => one.split(" ")[1] ?? []));
    // A sentence may leave out the program, and start at its subcommand.
    const followsSubcommand = ({ text, program = "", inCommand }: Claim): boolean =>
      isFlag(text) && !inCommand && subcommands.has(program) && text.slice(2).includes("-");
    const own = claims.filter((claim) => isOwn(claim) || followsSubcommand(claim));
    const isDeclared = (claim: Claim): boolean => {
      const [name, { parent }] = [kebab(claim.name), claim];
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
      [name, name.replace("--no-", "")].some((one) =>
        derived.has(one.replace(/[-_]/g, "").toLowerCase()),
      );
    const isInOwnFile = (claim: Claim): boolean => {
      const start = starts.get(claim) ?? "";
      return isScript(start) && (tree.read(start, []) ?? "").includes(claim.name);
    };
    const open = own.filter((one) => !isDeclared(one) && !isDerived(one) && !isInOwnFile(one));
    // A script may have any name. Its history is searched only once it lacks a flag.
    const scripts = unique(
      open.flatMap((claim) => (isFlag(claim.name) && starts.get(claim)) || []),
    ).filter((path) => isScript(path) && !mayDeclareCommands(path));
    const search: Search<string> = {
      ...SEARCH,
      key: scripts.sort().join(),
      covers: (path) => mayDeclareCommands(path) || scripts.includes(path),
    };
    const lost = await lostFacts(
      open,
      { what: "Removed flags and subcommands", search, keyOf: ({ name }) => kebab(name), pick },
      past,
    );
    const gone = await stillGone(lost, subcommands.size > 0, evidence);
    const known = new Set(lost.map(([claim]) => claim));
    const misspelled = await misspelledFlags(
      open.filter((claim) => !known.has(claim) && !starts.has(claim)),
      declared,
      evidence,
    );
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
      cache.get("command line", document.path, commandLineOf)?.includes(kebab(name)) ?? false;
    const unquoted = await unquotedCommands(
      gone.flatMap(([{ name }]) => (isFlag(name) ? [] : name)),
      evidence,
    );
    const weigh = (one: Candidate): Candidate =>
      isFlag(one.claim.name) || subcommands.has(one.claim.name) || unquoted.has(one.claim.name)
        ? one
        : {
            ...one,
            doubt:
              one.doubt ?? "the code still has it as a string, and may declare it in another way",
          };
    return gone
      .filter(([claim]) => claim.program !== undefined || !isOnPage(claim))
      .filter(([claim]) => !isFlag(claim.name) || !covered.has(placeOf(claim)))
      .map(([claim, loss]) =>
        candidateOf(
          claim,
          loss,
          entries.has(`${claim.document.path} ${claim.name}`) || isOfOwnProgram(claim, evidence),
        ),
      )
      .map(weigh)
      .concat(misspelled);
  },
};

function candidateOf(claim: Claim, { path, commit }: Loss<string>, isOwn: boolean): Candidate {
  const { name, program, parent } = claim;
  const [noun, shown] = isFlag(name)
    ? ["flag", claim.text]
    : ["subcommand", [program === "." ? [] : program, parent ?? [], name].flat().join(" ")];
  const mayBeAnothers = program === undefined && !kebab(name).slice(2).includes("-");
  const isLoose = mayBeAnothers && !isOwn;
  return {
    claim,
    kind: "stale-command",
    subject: `${noun} ${shown}`,
    message: `The ${noun} \`${shown}\` was removed from ${path} ${inCommit(commit)}.`,
    remedy: `Name the ${noun} that took its place, or remove the mention.`,
    evidence: `${showCommand(commit)} removes its declaration, and nothing declares it now.`,
    commit,
    lostFrom: { path, mayBeAnothers },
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
