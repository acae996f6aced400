import { type Command, forEachChild, parse, type SyntaxNode } from "unbash";

/** Every node of a shell command in source order, those inside `$(…)` included. */
export function shellNodes(command: string): SyntaxNode[] {
  return nodesUnder(parse(command));
}

/** A node and all that it holds, in source order. */
export function nodesUnder(root: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    nodes.push(node);
    forEachChild(node, visit);
  };
  visit(root);
  return nodes;
}

/** The program and arguments of a simple command, without their quotes. */
export function wordsOf(node: Command): string[] {
  const args = node.args.map((arg) => (arg.type === "Word" ? arg.value : arg.text));
  return node.name ? [node.name.value, ...args] : [];
}

/** The words of each simple command. */
export function simpleCommands(command: string): string[][] {
  return shellNodes(command)
    .flatMap((node) => (node.type === "Command" ? [wordsOf(node)] : []))
    .filter((words) => words.length > 0);
}

/** Whether a word means the same before and after the shell has expanded it. */
export function isLiteral(word: string): boolean {
  return !/[$`*?{~]/.test(word);
}
