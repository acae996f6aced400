import { once } from "../../domain/collections.js";
import type { TypeKind } from "../facts.js";
import type { Recorder } from "./recorder.js";
import {
  branch,
  fieldText,
  type Handlers,
  loadGrammar,
  type Node,
  partsOf,
  spanOf,
} from "./tree-sitter.js";

export const goParser = once(() => loadGrammar("go", handlersFor));

const TYPE_KINDS: Record<string, TypeKind> = { struct_type: "struct", interface_type: "interface" };

function handlersFor(root: Node): Handlers {
  const variables = once(() => variablesIn(root));

  // `table[key](x)` and `Generic[Type](x)` are spelled alike; only the first has a variable in its brackets.
  const isComputedKey = (key: Node | null): boolean =>
    !!key && (key.type === "call_expression" || variables().has(key.text.split(".")[0] ?? ""));

  const isLookup = (node: Node | null | undefined): boolean => {
    if (node?.type === "index_expression") return isComputedKey(node.childForFieldName("index"));
    return node?.type === "generic_type" && hasComputedArgument(node);
  };

  const hasComputedArgument = (node: Node): boolean =>
    isComputedKey(node.childForFieldName("type_arguments")?.firstNamedChild ?? null);

  const recordBinding = (node: Node, to: Recorder): void => {
    const value = node.childForFieldName("right") ?? node.childForFieldName("value");
    if (!isLookup(value?.firstNamedChild)) return;
    const target =
      node.childForFieldName("left")?.firstNamedChild ?? node.childForFieldName("name");
    to.bind(spanOf(node), target?.text ?? "", "lookup");
  };

  return {
    ...HANDLERS,
    short_var_declaration: recordBinding,
    assignment_statement: recordBinding,
    var_spec: recordBinding,
    call_expression(node, to) {
      const callee = node.childForFieldName("function");
      const name = callee?.text ?? "";
      const span = spanOf(node);
      if (name === "panic") to.construct(span, "panic");
      else if (/^(?:fmt\.Print(?:f|ln)?|print(?:ln)?)$/.test(name)) to.construct(span, "print");
      else if (to.holds(span, name, "lookup") || isLookup(callee) || hasComputedArgument(node)) {
        recordDynamicCall(node, to);
      }
    },
    type_conversion_expression(node, to) {
      if (isLookup(node.childForFieldName("type"))) recordDynamicCall(node, to);
    },
  };
}

const HANDLERS: Handlers = {
  import_spec: (node, to) => to.import(spanOf(node), fieldText(node, "path")?.slice(1, -1) ?? ""),
  function_declaration: (node, to) => recordFunction(node, to, fieldText(node, "name")),
  method_declaration(node, to) {
    const [receiver] =
      node.childForFieldName("receiver")?.descendantsOfType("type_identifier") ?? [];
    recordFunction(node, to, [receiver?.text, fieldText(node, "name")].filter(Boolean).join("."));
  },
  func_literal: (node, to) => recordFunction(node, to, undefined),
  type_spec: recordType,
  type_alias: recordType,

  if_statement: branch,
  for_statement: branch,
  expression_case: branch,
  type_case: branch,
  communication_case: branch,
  binary_expression(node, to) {
    if (/^(?:&&|\|\|)$/.test(fieldText(node, "operator") ?? "")) branch(node, to);
  },

  type_assertion_expression: (node, to) => to.construct(spanOf(node), "cast"),
  interface_type(node, to) {
    if (partsOf(node).length === 0) to.construct(spanOf(node), "any");
  },
  type_identifier(node, to) {
    // As a constraint, `any` loses no type.
    if (node.text === "any" && node.parent?.type !== "type_constraint")
      to.construct(spanOf(node), "any");
  },
};

function recordFunction(node: Node, to: Recorder, name: string | undefined): void {
  to.function(spanOf(node), name);
  const body = node.childForFieldName("body");
  const stub = /^\{ ?panic\("(?:not (?:yet )?implemented|unimplemented|implement me|todo)/i;
  if (body && stub.test(to.excerpt(spanOf(body)))) to.construct(spanOf(node), "placeholder-body");
}

function recordDynamicCall(call: Node, to: Recorder): void {
  const callee = ["type_arguments", "function", "type"].map((field) =>
    call.childForFieldName(field),
  );
  const end = (callee.find(Boolean) ?? call).endIndex;
  to.construct({ start: call.startIndex, end }, "dynamic-call");
}

function recordType(node: Node, to: Recorder): void {
  const kind = TYPE_KINDS[node.childForFieldName("type")?.type ?? ""] ?? "alias";
  to.type(spanOf(node), fieldText(node, "name") ?? "", kind);
}

function variablesIn(root: Node): Set<string> {
  const named = root
    .descendantsOfType(["parameter_declaration", "var_spec"])
    .flatMap((node) => node.childrenForFieldName("name"));
  const assigned = root
    .descendantsOfType(["short_var_declaration", "range_clause", "receive_statement"])
    .flatMap((node) => partsOf(node.childForFieldName("left")));
  return new Set([...named, ...assigned].map(({ text }) => text));
}
