import type { SyntaxNode } from "unbash";
import { memoize } from "../../domain/collections.js";
import { InputError } from "../../domain/errors.js";
import type { Observation } from "../../domain/finding.js";
import { type Doubt, ran } from "../../domain/outcome.js";
import type { Rule } from "../../domain/rule.js";
import { shellNodes } from "../../domain/shell.js";
import { clip, count, foldSpace, lineAt, listSome } from "../../domain/text.js";
import { fileKinds } from "../../repo/file-kinds.js";
import type { Check } from "../check.js";
import { copySign } from "../shared/copied-code.js";
import { noSubjects } from "../shared/coverage.js";
import { allScripts, type Script, scriptsFor } from "../shared/shell/scripts.js";
import { failuresOf } from "./failures.js";
import { optionsTurnedOn, setOptions } from "./options.js";
import { remedyFor, takesPipefail } from "./remedy.js";
import { isWrittenToBeSourced, sourcedPaths, sourceResolver } from "./sourcing.js";

/** Wrappers that a tool writes with no header to say so, and hooks that Husky runs with `sh -e`. */
const TOOL_OWNED = /(?:^|\/)(?:gradlew|mvnw|configure|install-sh|ltmain\.sh)$|(?:^|\/)\.husky\//;
const SUBJECT = "not-strict";
const MESSAGE = "This script does not turn on strict mode, so a failure in it can pass unseen.";

export const check: Check = async ({ repo, rule }) => {
  const { scripts, gaps } = await scriptsFor(repo, rule);
  if (scripts.length + gaps.length === 0) return noSubjects(rule, "shell scripts");

  const required = requiredOptions(rule);
  const meaning = required?.join(" and ") ?? "errexit, or both nounset and pipefail";
  const everyScript = await allScripts(repo);
  const resolve = sourceResolver(everyScript);
  const sourcesOf = memoize(({ path, text }: Script) =>
    resolve(path, text.replace(/^[ \t]*#.*/gm, "")),
  );
  const optionsOf = optionReader(sourcesOf);
  const lax = scripts.filter((script) => !isStrict(optionsOf(script), required));
  let sourced: Set<string> | undefined;

  const observations: Observation[] = [];
  const doubtful: Doubt[] = [];
  const passedOver: string[] = [];
  for (const script of lax) {
    const { path, text } = script;
    const nodes = shellNodes(text);
    const { unchecked, uncheckedOutsidePipes, reliance } = failuresOf(nodes);
    // Options set in a sourced file would leak into the shell that loads it.
    if (
      (!unchecked && isParsed(nodes)) ||
      TOOL_OWNED.test(path) ||
      isWrittenToBeSourced(script, nodes) ||
      (sourced ??= await sourcedPaths(repo, everyScript)).has(path)
    ) {
      passedOver.push(path);
      continue;
    }
    // A Threshold is the team's decision that its scripts are to be changed.
    const harm = required
      ? undefined
      : (reliance ?? roleReliance(script) ?? sourcedReliance(sourcesOf(script)));
    const hasPipefail = required?.includes("pipefail") ?? takesPipefail(script, nodes);
    const caught = hasPipefail ? unchecked : uncheckedOutsidePipes;
    const noGain = fileKinds(repo).isAny(path, ["example"])
      ? "It is an example, which may be meant to go on after a failure."
      : unchecked && !caught
        ? "It can miss a failure only inside a pipe, where `set -e` would not catch it."
        : undefined;
    const why =
      (harm && `\`set -e\` could break it, because ${harm}.`) ??
      (unchecked || required ? undefined : "It does not parse, so no missed failure was found.") ??
      (required ? undefined : noGain) ??
      (await repo.shared(copySign))(path, text);
    if (why) {
      doubtful.push({ path, line: 1, message: MESSAGE, why, covers: [{ path, subject: SUBJECT }] });
      continue;
    }
    observations.push({
      subject: SUBJECT,
      path,
      line: 1,
      message: MESSAGE,
      evidence: caught ? goesOnAfter(caught, text) : `Nothing in it turns on ${meaning}.`,
      remedy: remedyFor(script, nodes, required),
    });
  }
  const notes = [`Read ${count(scripts.length, "script")}. Strict means ${meaning}.`];
  if (passedOver.length > 0)
    notes.push(
      `Passed over as sourced, written by a tool, or with no failure to miss: ${listSome(passedOver)}.`,
    );
  return ran(observations, { doubtful, gaps, notes });
};

function requiredOptions({ name, threshold }: Rule): string[] | undefined {
  if (threshold === undefined) return undefined;
  const options = setOptions(threshold.replaceAll("`", "").replace(/^set\s/, ""));
  if (options.length > 0) return options;
  throw new InputError(
    `Rule "${name}" has a Threshold, "${threshold}", that names no shell options.`,
    "Write it like `set -euo pipefail`.",
  );
}

function isStrict(options: Set<string>, required: string[] | undefined): boolean {
  if (required) return required.every((option) => options.has(option));
  return options.has("errexit") || (options.has("nounset") && options.has("pipefail"));
}

/** Reads a script's own options and those of the files that it sources, however indirectly. */
function optionReader(sourcesOf: (script: Script) => Script[]): (script: Script) => Set<string> {
  const ownOptions = memoize(({ text }: Script) => optionsTurnedOn(text));
  return (script) => {
    const loaded = new Set([script]);
    for (const each of loaded) sourcesOf(each).forEach((source) => loaded.add(source));
    const shebang = setOptions(/^#!.*?sh[ \t]+(.*)/.exec(script.shebang)?.[1] ?? "");
    return new Set([...shebang, ...[...loaded].flatMap(ownOptions)]);
  };
}

function isParsed([script]: readonly SyntaxNode[]): boolean {
  return script?.type === "Script" && !script.errors?.length;
}

function goesOnAfter({ pos, end }: SyntaxNode, text: string): string {
  const command = clip(foldSpace(text.slice(pos, end)), 60);
  return `It goes on if \`${command}\` fails on line ${lineAt(text, pos)}.`;
}

function roleReliance({ path, text }: Script): string | undefined {
  if (text.includes("### BEGIN INIT INFO"))
    return "it is an init script, which sets its own exit codes";
  const isLenientHook = /(?:^|[/._-])hooks?[/._-]/.test(path) && /\nexit 0\s*$/.test(text);
  return isLenientHook ? "it is a hook that ends in `exit 0`, so as never to block" : undefined;
}

function sourcedReliance(sources: readonly Script[]): string | undefined {
  const source = sources.find(({ text }) => failuresOf(shellNodes(text)).reliance);
  return source && `it sources ${source.path}, which handles failures itself`;
}
