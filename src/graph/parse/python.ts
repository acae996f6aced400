import { once } from "../../domain/collections.js";
import type { ConstructKind, TypeKind } from "../facts.js";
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

export const pythonParser = once(() => loadGrammar("python", () => HANDLERS));

const HANDLERS: Handlers = {
  import_statement(node, to) {
    for (const name of importedNames(node)) to.import(spanOf(node), name, isForTypeChecking(node));
  },
  import_from_statement(node, to) {
    const from = dottedName(node.childForFieldName("module_name"));
    to.import(spanOf(node), from, isForTypeChecking(node), importedNames(node));
    if (from !== "importlib") return;
    const alias = /\bimport_module\s+as\s+(\w+)/.exec(node.text)?.[1];
    if (alias) to.bind(spanOf(node), alias, "loader");
  },
  call: recordCall,
  assignment(node, to) {
    const left = node.childForFieldName("left");
    if (left?.type !== "identifier") return;
    if (isLookup(node.childForFieldName("right"))) to.bind(spanOf(node), left.text, "lookup");
    if (fieldText(node, "type")?.endsWith("TypeAlias")) to.type(spanOf(node), left.text, "alias");
  },
  named_expression(node, to) {
    if (!isLookup(node.childForFieldName("value"))) return;
    to.bind(spanOf(node), fieldText(node, "name") ?? "", "lookup");
  },
  function_definition(node, to) {
    to.function(spanOf(node), fieldText(node, "name"));
    if (isPlaceholder(node)) to.construct(spanOf(node), "placeholder-body");
  },
  lambda: (node, to) => to.function(spanOf(node), "(lambda)"),
  class_definition(node, to) {
    const name = fieldText(node, "name") ?? "";
    to.type(spanOf(node), name, ...classKinds(node));
    to.class(spanOf(node), name);
  },
  type_alias_statement(node, to) {
    to.type(spanOf(node), fieldText(node, "left")?.split("[")[0] ?? "", "alias");
  },

  if_statement: branch,
  elif_clause: branch,
  conditional_expression: branch,
  boolean_operator: branch,
  for_statement: branch,
  while_statement: branch,
  for_in_clause: branch,
  if_clause: branch,
  case_clause(node, to) {
    if (node.firstNamedChild?.text !== "_") branch(node, to);
  },
  except_clause(node, to) {
    branch(node, to);
    const parts = partsOf(node);
    const body = parts.pop();
    const isBroad =
      parts.length === 0 || parts.some(({ text }) => /\b(?:Base)?Exception\b/.test(text));
    if (isBroad) to.construct(spanOf(node), "broad-except");
    if (body?.text === "pass" && !node.text.includes("#"))
      to.construct(spanOf(node), "empty-catch");
  },

  assert_statement: (node, to) => to.construct(spanOf(node), "assert"),
  type(node, to) {
    if (node.text.includes("Any") && namesAny(node)) to.construct(spanOf(node), "any");
  },
  comment(node, to) {
    if (/# ?(?:type|pyright): ?ignore\b/.test(node.text)) to.construct(spanOf(node), "type-ignore");
  },
};

function dottedName(node: Node | null): string {
  return node?.text.replace(/[\s\\]/g, "") ?? "";
}

function importedNames(statement: Node): string[] {
  return statement
    .childrenForFieldName("name")
    .map((name) => dottedName(name.childForFieldName("name") ?? name));
}

function isForTypeChecking(node: Node): boolean {
  const { parent } = node;
  if (!parent) return false;
  const isGuard =
    node.type === "block" && /^(?:\w+\.)?TYPE_CHECKING$/.test(fieldText(parent, "condition") ?? "");
  return isGuard || isForTypeChecking(parent);
}

const CALLED = new Map<string, ConstructKind>([
  ["eval", "eval"],
  ["exec", "exec"],
  ["getattr", "getattr"],
  ["print", "print"],
  ["cast", "cast"],
  ["typing.cast", "cast"],
  ["t.cast", "cast"],
  ["breakpoint", "debugger"],
  ["pdb.set_trace", "debugger"],
  ["__import__", "dynamic-import"],
  ["import_module", "dynamic-import"],
  ["importlib.import_module", "dynamic-import"],
]);

function recordCall(node: Node, to: Recorder): void {
  const callee = node.childForFieldName("function");
  if (!callee) return;
  const span = spanOf(node);
  const kind = to.holds(span, callee.text, "loader") ? "dynamic-import" : CALLED.get(callee.text);
  if (kind) to.construct(span, kind);
  else if (to.holds(span, callee.text, "lookup") || isLookup(callee))
    to.construct(spanOf(callee), "dynamic-call");
  if (kind !== "dynamic-import") return;
  const [argument] = partsOf(node.childForFieldName("arguments"));
  const [, name] = /^["'](\w[\w.]*)["']$/.exec(argument?.text ?? "") ?? [];
  if (name) to.import(span, name);
  else to.computedImport(span);
}

// `Box[int]()` and `list[str]()` name a generic type; `HANDLERS[key]()` does not.
const GENERIC_TYPE = /^(?:_?[A-Z]+[a-z]\w*|list|dict|set|frozenset|tuple|type|deque|defaultdict)$/;

/** `table[key]`, `table.get(key)` or `getattr(thing, key)`. */
function isLookup(node: Node | null | undefined): boolean {
  if (node?.type === "parenthesized_expression") return isLookup(partsOf(node)[0]);
  if (node?.type === "subscript") {
    const table = fieldText(node, "value")?.split(".").at(-1) ?? "";
    return !GENERIC_TYPE.test(table) && isComputedKey(node.childForFieldName("subscript"));
  }
  if (node?.type !== "call") return false;
  const called = fieldText(node, "function") ?? "";
  if (called !== "getattr" && !called.endsWith(".get")) return false;
  return isComputedKey(partsOf(node.childForFieldName("arguments"))[called === "getattr" ? 1 : 0]);
}

function isComputedKey(key: Node | null | undefined): boolean {
  if (key?.type === "string") return partsOf(key).some(({ type }) => type === "interpolation");
  return !!key && !/^-?\d+$/.test(key.text);
}

// A type inside this one is visited by itself.
function namesAny(node: Node): boolean {
  if (node.type === "identifier") return node.text === "Any";
  return partsOf(node).some((part) => part.type !== "type" && namesAny(part));
}

function decoratorsOf(definition: Node): string {
  const { parent } = definition;
  if (parent?.type !== "decorated_definition") return "";
  return parent.text.slice(0, definition.startIndex - parent.startIndex);
}

function classKinds(definition: Node): TypeKind[] {
  const bases = fieldText(definition, "superclasses") ?? "";
  const kinds: TypeKind[] = ["class"];
  if (/\bProtocol\b/.test(bases)) kinds.push("protocol", "interface");
  if (/\b(?:Int|Str)?(?:Enum|Flag)\b/.test(bases)) kinds.push("enum");
  if (/(?:Error|Exception)\b/.test(bases)) kinds.push("exception");
  if (/\bdataclass\b/.test(decoratorsOf(definition))) kinds.push("dataclass");
  return kinds;
}

function isPlaceholder(definition: Node): boolean {
  const body = definition.childForFieldName("body");
  if (!body || !/^(?:pass$|\.\.\.$|raise NotImplemented)/.test(body.lastNamedChild?.text ?? "")) {
    return false;
  }
  const statements = partsOf(body).filter((part) => part.firstNamedChild?.type !== "string");
  if (statements.length > 1 || /abstract|overload/.test(decoratorsOf(definition))) return false;
  let owner = definition.parent;
  while (owner && owner.type !== "class_definition") owner = owner.parent;
  return !owner || !classKinds(owner).includes("protocol");
}
