import {
  type Node,
  type ParseResult,
  type ParserOptions,
  parseSync,
  rawTransferSupported,
  visitorKeys,
} from "oxc-parser";
import { lineAt } from "../../domain/text.js";
import { failedSyntax, type Syntax } from "../facts.js";
import { overflowsParser } from "./overflow.js";
import { Recorder } from "./recorder.js";
import { recordComment } from "./script-comments.js";
import { recordNode } from "./script-nodes.js";

/** Reads TypeScript or JavaScript. */
export function parseScript(path: string, text: string): Syntax {
  if (overflowsParser(path, text)) return failedSyntax("it nests too deeply");
  const parsed = parseInAnyMode(path, text);
  const [error] = parsed.errors;
  if (error) return failedSyntax(error.message, lineAt(text, error.labels[0]?.start ?? 0));

  const recorder = new Recorder(text);
  visit(parsed.program, parsed.program, recorder);
  const isJavaScript = /\.[cm]?jsx?$/.test(path);
  for (const comment of parsed.comments) recordComment(comment, isJavaScript, recorder);
  return recorder.syntax;
}

// Nothing in a file's name says whether it may hold a top-level `return` or `await`.
function parseInAnyMode(path: string, text: string): ParseResult {
  const lang = /\.[cm]?js$/.test(path) ? "jsx" : undefined;
  const first = parse(path, text, { lang, sourceType: "unambiguous" });
  if (first.errors.length === 0) return first;
  const others = (["commonjs", "module"] as const).map((sourceType) =>
    parse(path, text, { lang, sourceType }),
  );
  return others.find(({ errors }) => errors.length === 0) ?? first;
}

let rawTransfer = rawTransferSupported();

function parse(path: string, text: string, options: ParserOptions): ParseResult {
  try {
    return parseSync(path, text, { ...options, preserveParens: false, rawTransfer });
  } catch (error) {
    if (!rawTransfer || isStackOverflow(error)) throw error;
    // Raw transfer reserves gigabytes of address space, which a `ulimit -v` can refuse.
    rawTransfer = false;
    return parse(path, text, options);
  }
}

function isStackOverflow(error: unknown): boolean {
  return error instanceof RangeError && error.message.includes("call stack");
}

function visit(node: Node, parent: Node, recorder: Recorder): void {
  recordNode(node, parent, recorder);
  for (const key of visitorKeys[node.type] ?? []) {
    const child = Reflect.get(node, key) as Node | (Node | null)[] | null | undefined;
    if (Array.isArray(child)) {
      for (const item of child) if (item) visit(item, node, recorder);
    } else if (child) visit(child, node, recorder);
  }
}
