import {
  applyEdits,
  findNodeAtLocation,
  format,
  type FormattingOptions,
  type JSONPath,
  modify,
  type Node,
  parseTree,
} from "jsonc-parser";

/** JSON with a value set, or appended where the last key is -1. The values beside it keep their layout. */
export function withValue(text: string, keys: JSONPath, value: unknown): string {
  const [edit] = modify(text, keys, value, {});
  if (!edit) return text;
  const edited = applyEdits(text, [edit]);
  const neighbours = holderOf(text, keys)?.children ?? [];
  const start = edited.lastIndexOf("\n", edit.offset - 1) + 1;
  const end = edit.offset + edit.content.length;
  const range = { offset: start, length: end - start + edited.slice(end).search(/[\r\n]|$/) };
  // Whole lines are laid out, which would unfold a short list that shares one with the edit.
  const layout = format(edited, range, styleOf(text)).filter(
    ({ offset }) =>
      !neighbours.some((node) => node.offset < offset && offset < node.offset + node.length),
  );
  return applyEdits(edited, layout);
}

/** The innermost object or list on the way to the value that is already there. */
function holderOf(text: string, keys: JSONPath): Node | undefined {
  const root = parseTree(text);
  const nodes = keys.map((_, depth) => root && findNodeAtLocation(root, keys.slice(0, depth)));
  return nodes.findLast((node) => node !== undefined);
}

function styleOf(text: string): FormattingOptions {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return {
    insertSpaces: !indent.includes("\t"),
    tabSize: indent.includes("\t") ? 4 : indent.length,
    eol: text.includes("\r\n") ? "\r\n" : "\n",
  };
}
