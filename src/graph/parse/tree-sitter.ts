import { readFile } from "node:fs/promises";
import { Language, type Node, Parser } from "web-tree-sitter";
import { once } from "../../domain/collections.js";
import { packageFile } from "../../state/package-files.js";
import { failedSyntax, type Syntax } from "../facts.js";
import { Recorder, type Span } from "./recorder.js";

export type { Node };

/** What to record for each type of node. */
export type Handlers = Record<string, (node: Node, to: Recorder) => void>;

const startRuntime = once(() => Parser.init());

/** Loads a grammar, which stays for the life of the process: call it once for each. */
export async function loadGrammar(
  name: "python" | "go",
  handlersFor: (root: Node) => Handlers,
): Promise<(text: string) => Syntax> {
  await startRuntime();
  const grammar = await readFile(packageFile(`dist/grammars/tree-sitter-${name}.wasm`));
  const parser = new Parser().setLanguage(await Language.load(grammar));
  return (text) => {
    const tree = parser.parse(text.endsWith("\n") ? text : `${text}\n`);
    if (!tree) return failedSyntax("the parser gave up");
    try {
      const root = tree.rootNode;
      if (root.hasError)
        return failedSyntax("invalid syntax", firstError(root).startPosition.row + 1);
      const handlers = handlersFor(root);
      const recorder = new Recorder(text);
      for (const node of root.descendantsOfType(Object.keys(handlers))) {
        if (node.isNamed) handlers[node.type]?.(node, recorder);
      }
      return recorder.syntax;
    } finally {
      // WebAssembly memory is not garbage collected.
      tree.delete();
    }
  };
}

function firstError(node: Node): Node {
  const child = node.children.find(({ hasError }) => hasError);
  return child ? firstError(child) : node;
}

export function spanOf(node: Node): Span {
  return { start: node.startIndex, end: node.endIndex };
}

export function fieldText(node: Node, field: string): string | undefined {
  return node.childForFieldName(field)?.text;
}

export function branch(node: Node, to: Recorder): void {
  to.branch(spanOf(node));
}

/** A node's children, less punctuation and comments. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => type !== "comment") ?? [];
}
