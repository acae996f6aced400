import { type Command, forEachChild, type SyntaxNode } from "unbash";
import { wordsOf } from "../../domain/shell.js";

const ALWAYS_SET =
  /^(?:[0@*#?$!_-]|BASH\w*|HOME|HOSTNAME|PATH|PWD|OLDPWD|IFS|E?UID|PPID|RANDOM|SECONDS|LINENO|OSTYPE|OPTARG|OPTIND|FUNCNAME|PIPESTATUS|REPLY)$/;
const NAME = /^[A-Za-z_]\w*$/;
const isPositional = (name: string): boolean => /^\d+$/.test(name);

/** What is known at one point of a script or a function. */
interface State {
  /** Set on every way that leads here. */
  set: Set<string>;
  /** Read before they were set. All branches share it. */
  needs: Set<string>;
  locals: Set<string>;
  hasExited?: boolean;
}

/** The name of the variable that a node expands. */
export function variableOf(node: SyntaxNode): string | undefined {
  if (node.type === "SimpleExpansion") return node.text.slice(1);
  return node.type === "ParameterExpansion" ? node.parameter : undefined;
}

/**
 * The variables that a script can read, with no default, before it sets them. `isUnsure` if a sourced file or a
 * test may see to that, so that `set -u` is not known to be safe and the variable cannot be blamed. `nodes[0]` is the script.
 */
export function unsetReads(nodes: readonly SyntaxNode[]): { names: string[]; isUnsure: boolean } {
  const needs = [...readsBeforeSet(nodes)];
  const sources = nodes.some(
    (node) => node.type === "Command" && /^(?:\.|source)$/.test(node.name?.value ?? ""),
  );
  const guarded = new Set(nodes.filter(hasDefault).map(variableOf));
  const countsArguments = nodes.some((node) => variableOf(node) === "#");
  const names = needs.filter(
    (name) => !guarded.has(name) && !(isPositional(name) ? countsArguments : sources),
  );
  return { names, isUnsure: sources || names.length < needs.length };
}

function hasDefault(node: SyntaxNode): boolean {
  return node.type === "ParameterExpansion" && node.operation?.type === "Default";
}

function readsBeforeSet(nodes: readonly SyntaxNode[]): Set<string> {
  const functions = new Map(
    nodes.flatMap((node) => (node.type === "Function" ? [[node.name.value, node.body]] : [])),
  );
  const summaries = new Map<string, State>();
  /** Arguments that a function reads and a call leaves out. */
  const unpassed = new Set<string>();
  const start = (): State => ({ set: new Set(), needs: new Set(), locals: new Set() });
  const read = (name: string | undefined, { set, needs }: State): void => {
    if (name !== undefined && !set.has(name) && !ALWAYS_SET.test(name)) needs.add(name);
  };
  const branch = (node: SyntaxNode | undefined, state: State): State =>
    walk(node, { ...state, set: new Set(state.set) });
  const join = (branches: State[], state: State): void => {
    const open = branches.filter(({ hasExited }) => !hasExited);
    for (const name of open[0]?.set ?? [])
      if (open.every(({ set }) => set.has(name))) state.set.add(name);
  };
  const call = (name: string, argumentCount: number, state: State): void => {
    const summary = summaries.get(name) ?? start();
    // It is stored first, so that a function that calls itself is read once.
    if (!summaries.has(name)) {
      summaries.set(name, summary);
      walk(functions.get(name), summary);
    }
    for (const need of summary.needs) {
      if (!isPositional(need)) read(need, state);
      else if (Number(need) > argumentCount) unpassed.add(need);
    }
    for (const each of summary.set) if (!summary.locals.has(each)) state.set.add(each);
  };
  const run = (command: Command, state: State): void => {
    const [program, ...args] = wordsOf(command);
    for (const part of [...command.prefix, command.name, ...command.suffix]) {
      walk(part, state);
      if (part?.type === "Assignment" && program === undefined) state.set.add(part.name);
    }
    for (const name of namesSetBy(command)) state.set.add(name);
    if (program === "local") args.forEach((arg) => state.locals.add(arg.replace(/=.*/s, "")));
    if (program === "unset") args.forEach((name) => state.set.delete(name));
    if (program === "exit") state.hasExited = true;
    if (program === undefined || !functions.has(program)) return;
    call(program, args.filter((arg) => !/\$\{?[@*]/.test(arg)).length, state);
    state.hasExited ||= summaries.get(program)?.hasExited;
  };
  const expand = (node: SyntaxNode, state: State): void => {
    if (node.type === "ArithmeticBinary" && node.operator === "=" && "value" in node.left)
      state.set.add(node.left.value);
    else if (node.type === "ArithmeticWord" && NAME.test(node.value)) read(node.value, state);
    else if (node.type !== "ParameterExpansion" || node.operation?.type !== "Default")
      read(variableOf(node), state);
    else if (/[=?]/.test(node.operation.operator)) state.set.add(node.parameter);
  };
  const walk = (node: SyntaxNode | undefined, state: State): State => {
    if (!node) return state;
    switch (node.type) {
      case "Function":
        break;
      case "Command":
        run(node, state);
        break;
      case "If": {
        const branches = [node, ...node.elif].map(({ clause, then }) =>
          branch(then, walk(clause, state)),
        );
        join([...branches, branch(node.else, state)], state);
        break;
      }
      case "Case": {
        walk(node.word, state);
        const branches = node.items.map((item) => branch(item, state));
        if (node.items.some(({ pattern }) => pattern.some(({ text }) => text === "*")))
          join(branches, state);
        break;
      }
      case "AndOr": {
        const [first, ...rest] = node.commands;
        walk(first, state);
        const branches: State[] = [];
        rest.forEach((command, index) => {
          const isChained = node.operators[index] === "&&" && node.operators[index - 1] === "&&";
          branches.push(branch(command, (isChained && branches.at(-1)) || state));
        });
        if (node.operators.join("") === "&&||") join(branches, state);
        break;
      }
      case "For":
      case "Select":
        node.wordlist?.forEach((word) => walk(word, state));
        walk(node.body, { ...state, set: new Set(state.set).add(node.name.value) });
        break;
      case "While":
        branch(node.body, walk(node.clause, state));
        break;
      case "Pipeline":
        node.commands.forEach((stage) => (node.commands.length > 1 ? branch : walk)(stage, state));
        break;
      case "Subshell":
        branch(node.body, state);
        break;
      case "CommandExpansion":
        branch(node.script, state);
        break;
      default:
        expand(node, state);
        forEachChild(node, (child) => void walk(child, state));
    }
    return state;
  };

  const end = walk(nodes[0], start());
  // A function that no command names, such as a trap's, is taken to run last.
  for (const name of functions.keys()) if (!summaries.has(name)) call(name, 0, end);
  return new Set([...end.needs, ...unpassed]);
}

function namesSetBy(command: Command): string[] {
  const [program, ...args] = wordsOf(command);
  if (/^(?:read|mapfile|readarray|getopts)$/.test(program ?? ""))
    return args.filter((arg) => NAME.test(arg));
  if (program === "printf") return args[0] === "-v" ? args.slice(1, 2) : [];
  return command.args.flatMap((part) => (part.type === "Assignment" ? part.name : []));
}
