import type { Command, Statement, SyntaxNode } from "unbash";
import { nodesUnder, wordsOf } from "../../domain/shell.js";
import { expectedFailure, skippedCleanUp } from "./harm.js";
import { variableOf } from "./variables.js";

/** Builtins and programs that only load, print, test or compute, so that `set -e` has nothing to catch. */
const CANNOT_FAIL = new Set(
  `. : [ alias basename break clear continue date declare dirname echo exit export false getopts hash
   local logger notify-send printf popd pwd read readlink readonly realpath return set shift shopt sleep source test tput trap
   true typeset umask uname unset`.split(/\s+/),
);

const FILTERS = /^(?:head|tail|sed|awk|cut|tr|sort|uniq|wc|cat|tee|column)$/;
const OWN_PATH = /\$\{?(?:0|BASH_SOURCE)/;

export interface Failures {
  /** The first command that can fail while the script goes on. */
  unchecked?: Command;
  /** The first of those that `set -e` would catch without pipefail. */
  uncheckedOutsidePipes?: Command;
  /** Why `set -e` would change what the script does on purpose. */
  reliance?: string;
}

/** Where a script would go on after a failure, and whether it means to. `nodes[0]` is the script. */
export function failuresOf(nodes: readonly SyntaxNode[]): Failures {
  const [script] = nodes;
  const functions = new Map(
    nodes.flatMap((node) => (node.type === "Function" ? [[node.name.value, node.body]] : [])),
  );
  const tested = testedVariables(nodes);
  let reliance: string | undefined;

  const canFail = (command: Command): boolean => {
    const [name = "", ...args] = wordsOf(command);
    const body = functions.get(name);
    if (body) {
      const inside = nodesUnder(body);
      const asked = new Set(
        inside.flatMap((node) => (node.type === "If" ? nodesUnder(node.clause) : [])),
      );
      return inside.some(
        (node) => node.type === "Command" && !asked.has(node) && runsProgram(node),
      );
    }
    if (name === "cd" || name === "pushd") return !isOwnFolder(args.join(" "));
    return runsProgram(command);
  };
  // Its own folder is always there.
  const isOwnFolder = (target: string): boolean =>
    OWN_PATH.test(target) ||
    nodes.some(
      (node) =>
        node.type === "Assignment" && OWN_PATH.test(node.text) && target.includes(node.name),
    );
  const runsProgram = (command: Command): boolean => {
    const [name, ...args] = wordsOf(command);
    if (name === undefined || CANNOT_FAIL.has(name)) return false;
    return !((name === "cat" || name === "exec") && args.length === 0);
  };

  /** `isSeen`: the node's status is read by what follows, or is the script's own. */
  const inNode = (node: SyntaxNode | undefined, isSeen: boolean): Command[] => {
    switch (node?.type) {
      case "Script":
      case "CompoundList":
        return node.commands.flatMap((statement, index) =>
          inStatement(statement, node.commands[index + 1], isSeen),
        );
      case "AndOr":
        return node.operators.includes("||") ? [] : inNode(node.commands.at(-1), isSeen);
      case "Pipeline":
        return node.commands.flatMap((stage) => inNode(stage, isSeen));
      case "If":
        return [node.then, ...node.elif.map(({ then }) => then), node.else].flatMap((branch) =>
          inNode(branch, isSeen),
        );
      case "Case":
        return node.items.flatMap(({ body }) => inNode(body, isSeen));
      case "BraceGroup":
      case "Subshell":
        return inNode(node.body, isSeen);
      case "Redirected":
        return inNode(node.command, isSeen);
      case "For":
      case "ArithmeticFor":
      case "While":
        return inNode(node.body, false);
      case "Function":
        return inNode(node.body, true);
      case "ArithmeticCommand":
        reliance ??= "it counts with `(( ))`, which fails on 0";
        return [];
      case "Command":
        return inCommand(node, isSeen);
      default:
        return [];
    }
  };
  const inStatement = (
    statement: Statement,
    next: Statement | undefined,
    isSeen: boolean,
  ): Command[] => {
    if (statement.background) return [];
    if (!next) return inNode(statement.command, isSeen);
    const status = readsStatus(next);
    if (status === "handled") reliance ??= "it reads `$?` and handles a failure itself";
    const missed = inNode(statement.command, status !== undefined);
    if (missed.length > 0 && reportsFailure(next))
      reliance ??= "it checks the result of a command, and reports the failure itself";
    return missed;
  };
  const inCommand = (command: Command, isSeen: boolean): Command[] => {
    const [name] = wordsOf(command);
    if (name !== undefined) return isSeen || name === "exec" || !canFail(command) ? [] : [command];
    // The status of `x=$(…)` is that of the substitution.
    const inner = nodesUnder(command).flatMap((node) =>
      node.type === "CommandExpansion" ? inNode(node.script, false) : [],
    );
    const isTested = command.prefix.some(
      (part) => part.type === "Assignment" && tested.has(part.name),
    );
    if (isTested && inner.length > 0) reliance ??= "it tests the output of a command that may fail";
    if (!isSeen && inner.length > 0 && /2>&1|\|&/.test(command.prefix.map(textOf).join(" ")))
      reliance ??= "it captures a command's errors, and would stop before it shows them";
    return isSeen || isTested ? [] : inner;
  };

  const missed = inNode(script, true);
  reliance ??= skippedCleanUp(nodes, missed) ?? expectedFailure(nodes, missed);
  const piped = new Set(nodes.flatMap(hiddenStages).flatMap(nodesUnder));
  return {
    unchecked: missed[0],
    uncheckedOutsidePipes: missed.find((command) => !piped.has(command)),
    reliance: statedReliance(nodes) ?? reliance,
  };
}

/** A pipeline has the status of its last stage, which says nothing if that only trims the output. */
function hiddenStages(node: SyntaxNode): readonly SyntaxNode[] {
  if (node.type !== "Pipeline" || node.commands.length < 2) return [];
  const last = node.commands.at(-1);
  const isFilter = last?.type === "Command" && FILTERS.test(last.name?.value ?? "");
  return isFilter ? node.commands : node.commands.slice(0, -1);
}

function textOf(node: SyntaxNode): string {
  return "text" in node ? node.text : "";
}

function statedReliance(nodes: readonly SyntaxNode[]): string | undefined {
  const lines = nodes.flatMap((node) => (node.type === "Command" ? wordsOf(node).join(" ") : []));
  if (lines.some((line) => /^set \+(?:\w*e|o errexit)/.test(line)))
    return "it turns `errexit` off on purpose";
  return lines.some((line) => /^trap .* ERR\b/s.test(line)) ? "it traps errors itself" : undefined;
}

/** Whether a statement passes on the status of the one before it, or acts on it. */
function readsStatus({ command }: Statement): "returned" | "handled" | undefined {
  if (command.type === "Command" && /^(?:exit|return)(?: \$\?)?$/.test(wordsOf(command).join(" ")))
    return "returned";
  if (["Function", "For", "While"].includes(command.type)) return undefined;
  const first =
    command.type === "If" ? command.clause : command.type === "Case" ? command.word : command;
  const isRead = nodesUnder(first).some((node) =>
    /^(?:\?|PIPESTATUS)$/.test(variableOf(node) ?? ""),
  );
  return isRead ? "handled" : undefined;
}

/** `if [ ! -f out ]; then echo "Failed"; exit 1; fi` */
function reportsFailure({ command }: Statement): boolean {
  if (command.type !== "If") return false;
  const linesOf = (node: SyntaxNode): string[] =>
    nodesUnder(node).flatMap((one) => (one.type === "Command" ? wordsOf(one).join(" ") : []));
  const lines = linesOf(command.then);
  return (
    lines.some((line) => /^exit [1-9]/.test(line)) &&
    lines.some((line) => /^(?:echo|printf) .*\b(?:fail|could not|unable)/i.test(line))
  );
}

/** The variables that a condition reads. */
function testedVariables(nodes: readonly SyntaxNode[]): Set<string> {
  const conditions = nodes.flatMap((node): SyntaxNode[] => {
    if (node.type === "If" || node.type === "Elif") return [node.clause];
    if (node.type === "AndOr" && node.commands[0]?.type === "Pipeline") return [node.commands[0]];
    const isTest = node.type === "Command" && /^(?:\[|test)$/.test(node.name?.value ?? "");
    return isTest || node.type === "TestCommand" ? [node] : [];
  });
  return new Set(conditions.flatMap(nodesUnder).flatMap((node) => variableOf(node) ?? []));
}
