import type { Command, SyntaxNode } from "unbash";
import { nodesUnder, wordsOf } from "../../domain/shell.js";

/** As a program or a subcommand, it ends what was started or puts back what was changed. */
const UNDOES =
  /^(?:p?kill(?:all)?|f?u(?:ser|n)?mount|stop|down|destroy|detach|restore|pop|(?:\w+[-_])?(?:clean_?up|tear_?down))(?:[-_]\w+)?$/i;
const REMOVES = /^(?:rm|rmdir|rmi|unlink|delete|uninstall)$/;
/** Their status is an answer, such as "no match", and no error. */
const ANSWERS = /^(?:[ef]?grep|rg|diff|cmp|pgrep|pidof|pkill|killall|which|type|lsof|let|expr)$/;

const commandsIn = (nodes: readonly SyntaxNode[]): Command[] =>
  nodes.filter((node) => node.type === "Command");

/** The program and what follows it, less options and `sudo`. */
function operandsOf(command: Command): string[] {
  const words = wordsOf(command).filter((word) => word !== "sudo" && !word.startsWith("-"));
  return /^(?:echo|printf)$/.test(words[0] ?? "") ? [] : words;
}

/** The clean-up that `set -e` would skip, after one of the `missed` failures. */
export function skippedCleanUp(
  nodes: readonly SyntaxNode[],
  missed: readonly Command[],
): string | undefined {
  const commands = commandsIn(nodes);
  const trapped = commands.flatMap((command) => {
    const [program, action = "", ...signals] = wordsOf(command);
    return program === "trap" && signals.some((it) => /^(?:EXIT|0)$/.test(it)) ? action : [];
  });
  const functions = nodes.filter((node) => node.type === "Function");
  const runAnyway = new Set(
    functions.filter(({ name }) => trapped.includes(name.value)).flatMap(nodesUnder),
  );
  const undoers = functions
    .filter((node) => commandsIn(nodesUnder(node)).some(isUndoing))
    .map(({ name }) => name.value);
  const firstUse = new Map<string, number>();
  for (const node of nodes.toReversed()) {
    if (node.type === "Word" || node.type === "Assignment")
      firstUse.set(node.type === "Word" ? node.value : `$${node.name}`, node.pos);
  }
  const isCleanUp = (command: Command): boolean => {
    const words = operandsOf(command);
    if (runAnyway.has(command) || trapped.includes(words[0] ?? "")) return false;
    const isOwn = (word: string): boolean =>
      (firstUse.get(word.replace(/[{}]|\/\*?$/g, "")) ?? Infinity) < command.pos ||
      (firstUse.get(word) ?? Infinity) < command.pos;
    const verb = words.slice(0, 3).findIndex((word) => REMOVES.test(word));
    const undoes =
      isUndoing(command) ||
      undoers.includes(words[0] ?? "") ||
      (verb !== -1 && words.slice(verb + 1).some(isOwn));
    return undoes && missed.some(({ end }) => end <= command.pos);
  };
  const cleanUp = commands.find(isCleanUp);
  return (
    cleanUp && `it would stop before its clean-up, \`${operandsOf(cleanUp).slice(0, 3).join(" ")}\``
  );
}

function isUndoing(command: Command): boolean {
  const words = operandsOf(command);
  const putsBack =
    /^(?:mv|cp)$/.test(words[0] ?? "") && /ba(?:k|ckup)|\.orig/i.test(words[1] ?? "");
  return putsBack || words.slice(0, 3).some((word) => UNDOES.test(word));
}

/** Why one of the `missed` failures is one that the script means to outlive. */
export function expectedFailure(
  nodes: readonly SyntaxNode[],
  missed: readonly Command[],
): string | undefined {
  // The remedy leaves out pipefail where such a stage feeds another.
  const feeding = new Set<SyntaxNode>(
    nodes.flatMap((node) => (node.type === "Pipeline" ? node.commands.slice(0, -1) : [])),
  );
  const commands = commandsIn(nodes);
  const repeated = new Set(nodes.filter(isEndlessLoop).flatMap(nodesUnder));
  for (const command of missed) {
    const [program = "", ...args] = operandsOf(command);
    const targets = errorTargets(command);
    const isShown = (reader: Command): boolean =>
      reader.pos > command.pos &&
      /^(?:cat|tail|head|grep|less)$/.test(reader.name?.value ?? "") &&
      wordsOf(reader).some((word) => targets.includes(word));
    const isAnswer =
      ANSWERS.test(program) ||
      (program === "command" && args.length === 1) ||
      (program === "git" && args[0] === "config" && args.length === 2);
    if (isAnswer && !(feeding.has(command) && /grep$|^rg$/.test(program)))
      return `\`${program}\` can fail when nothing is wrong`;
    if (isUndoing(command)) return `\`${program}\` can fail when there is nothing to undo`;
    if (targets.includes("/dev/null"))
      return `it hides the errors of \`${program}\`, as if it expects them`;
    if (targets.length > 0 && commands.some(isShown))
      return `it would stop before it shows the log of \`${program}\``;
    if (repeated.has(command)) return `it runs \`${program}\` again and again, whatever the result`;
  }
  const names = new Set(commands.map(({ name }) => name?.value));
  const ending = nodes.find(
    (node) => node.type === "Function" && names.has(node.name.value) && endsInTest(node.body),
  );
  return ending && "one of its functions ends in `test && …`, which fails when the test is false";
}

/** The files that a command sends its errors to. */
function errorTargets({ suffix }: Command): string[] {
  const redirects = suffix.filter((part) => part.type === "Redirect");
  const isOfErrors = ({ descriptor }: (typeof redirects)[number]): boolean =>
    descriptor?.type === "FileDescriptor" && descriptor.value === 2;
  const isJoined = redirects.some((it) => isOfErrors(it) && it.operator === ">&");
  return redirects
    .filter(
      (it) =>
        it.operator.startsWith("&>") || (/^>>?$/.test(it.operator) && (isJoined || isOfErrors(it))),
    )
    .flatMap(({ target }) => target?.value ?? []);
}

function isEndlessLoop(node: SyntaxNode): boolean {
  const condition = node.type === "While" && node.clause.commands[0]?.command;
  return (
    !!condition &&
    condition.type === "Command" &&
    /^(?:true|:|sleep|inotifywait|fswatch)$/.test(condition.name?.value ?? "")
  );
}

function endsInTest(body: SyntaxNode): boolean {
  const last = body.type === "BraceGroup" ? body.body.commands.at(-1)?.command : undefined;
  if (last?.type !== "AndOr" || last.operators.includes("||")) return false;
  const [first] = last.commands;
  return first?.type === "TestCommand" || (first?.type === "Command" && first.name?.value === "[");
}
