import type { CallExpression, Class, Node } from "oxc-parser";
import type { Recorder } from "./recorder.js";

type Handlers = {
  [Type in Node["type"]]?: (node: Node & { type: Type }, to: Recorder, parent: Node) => void;
};
type Handler = (node: Node, to: Recorder, parent: Node) => void;

const branch: Handler = (node, to) => to.branch(node);

const HANDLERS: Handlers = {
  ImportDeclaration(node, to) {
    const typeOnly =
      node.importKind === "type" ||
      allAre(node.specifiers, (name) => "importKind" in name && name.importKind === "type");
    to.import(node, node.source.value, typeOnly);
  },
  ExportNamedDeclaration(node, to) {
    const typeOnly =
      node.exportKind === "type" || allAre(node.specifiers, (name) => name.exportKind === "type");
    if (node.source) to.import(node, node.source.value, typeOnly);
  },
  ExportAllDeclaration: (node, to) =>
    to.import(node, node.source.value, node.exportKind === "type"),
  TSImportType: (node, to) => to.import(node, node.source.value, true),
  TSImportEqualsDeclaration({ moduleReference: from, importKind }, to) {
    if (from.type !== "TSExternalModuleReference") return;
    to.import(from, from.expression.value, importKind === "type");
  },
  ImportExpression(node, to) {
    to.construct(node, "dynamic-import");
    recordLoad(node, node.source, to);
  },
  CallExpression: recordCall,
  NewExpression(node, to) {
    if (calledName(node.callee) === "Function") to.construct(node, "eval");
    if (isDynamic(node.callee, to)) to.construct(node.callee, "dynamic-call");
  },
  VariableDeclarator({ id, init }, to) {
    if (init) recordBinding(id, init, to);
  },

  FunctionDeclaration: recordFunction,
  FunctionExpression: recordFunction,
  ArrowFunctionExpression: recordFunction,
  ClassDeclaration: recordClass,
  ClassExpression: recordClass,
  TSInterfaceDeclaration: (node, to) => to.type(node, node.id.name, "interface"),
  TSTypeAliasDeclaration: (node, to) => to.type(node, node.id.name, "alias"),
  TSEnumDeclaration: (node, to) => to.type(node, node.id.name, "enum"),

  IfStatement: branch,
  ConditionalExpression: branch,
  LogicalExpression: branch,
  ForStatement: branch,
  ForInStatement: branch,
  ForOfStatement: branch,
  WhileStatement: branch,
  DoWhileStatement: branch,
  SwitchCase(node, to) {
    if (node.test) to.branch(node);
  },
  AssignmentExpression(node, to) {
    if (["&&=", "||=", "??="].includes(node.operator)) to.branch(node);
    recordBinding(node.left, node.right, to);
  },
  CatchClause(node, to) {
    to.branch(node);
    if (/^\{ ?\}$/.test(to.excerpt(node.body))) to.construct(node, "empty-catch");
  },

  TSAnyKeyword: (node, to) => to.construct(node, "any"),
  TSNonNullExpression: (node, to) => to.construct(node, "non-null"),
  DebuggerStatement: (node, to) => to.construct(node, "debugger"),
  TSAsExpression: recordCast,
  TSTypeAssertion: recordCast,
};

const HANDLER_BY_TYPE = new Map(Object.entries(HANDLERS) as [string, Handler][]);

export function recordNode(node: Node, parent: Node, to: Recorder): void {
  HANDLER_BY_TYPE.get(node.type)?.(node, to, parent);
}

function allAre<T>(items: readonly T[], test: (item: T) => boolean): boolean {
  return items.length > 0 && items.every(test);
}

function recordBinding(target: Node, value: Node, to: Recorder): void {
  if (target.type !== "Identifier") return;
  if (isLookup(value)) to.bind(target, target.name, "lookup");
  else if (makesRequire(value)) to.bind(target, target.name, "loader");
}

function makesRequire(node: Node): boolean {
  return node.type === "CallExpression" && /(?:^|\.)createRequire$/.test(calledName(node.callee));
}

function isGlobImport(callee: Node): boolean {
  if (callee.type !== "MemberExpression") return false;
  if (callee.object.type === "MetaProperty") return lastName(callee) === "glob";
  return calledName(callee) === "require.context";
}

function recordLoad(call: Node, argument: Node, to: Recorder): void {
  const specifier = constantText(argument);
  if (specifier === undefined) to.computedImport(call);
  else to.import(call, specifier);
}

function constantText(wrapped: Node): string | undefined {
  const node = unwrapped(wrapped);
  if (node.type === "Literal") return String(node.value);
  if (node.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

function recordCall(node: CallExpression, to: Recorder): void {
  const name = calledName(node.callee);
  const [argument] = node.arguments;
  const loads =
    name === "require" ||
    name === "module.require" ||
    makesRequire(node.callee) ||
    to.holds(node, name, "loader");
  if (loads && argument) recordLoad(node, argument, to);
  else if (isGlobImport(node.callee)) to.computedImport(node);
  else if (/^(?:(?:window|globalThis)\.)?eval$|^Function$/.test(name)) to.construct(node, "eval");
  else if (name.startsWith("console.")) to.construct(node, "print");
  else if (/^assert(?:\.|$)/.test(name)) to.construct(node, "assert");
  else if (isDynamic(node.callee, to)) to.construct(node.callee, "dynamic-call");
}

/** `f` or `a.f`; empty for anything longer. */
function calledName(wrapped: Node): string {
  const node = unwrapped(wrapped);
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression" || node.computed) return "";
  return node.object.type === "Identifier" ? `${node.object.name}.${node.property.name}` : "";
}

function isDynamic(wrapped: Node, to: Recorder): boolean {
  const callee = unwrapped(wrapped);
  if (callee.type === "Identifier") return to.holds(callee, callee.name, "lookup");
  if (callee.type === "MemberExpression" && !callee.computed) {
    return ["call", "apply"].includes(callee.property.name) && isDynamic(callee.object, to);
  }
  return isLookup(callee);
}

/** `table[key]` or `table.get(key)`, with or without a fallback. */
function isLookup(wrapped: Node): boolean {
  const node = unwrapped(wrapped);
  if (node.type === "LogicalExpression") return isLookup(node.left) || isLookup(node.right);
  if (node.type === "MemberExpression") return node.computed && isComputedKey(node.property);
  if (node.type !== "CallExpression" || node.callee.type !== "MemberExpression") return false;
  const key = node.arguments.at(-1);
  return (
    !node.callee.computed && node.callee.property.name === "get" && !!key && isComputedKey(key)
  );
}

function isComputedKey(key: Node): boolean {
  return constantText(key) === undefined && !calledName(key).startsWith("Symbol.");
}

function unwrapped(node: Node): Node {
  switch (node.type) {
    case "ChainExpression":
    case "TSAsExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
      return unwrapped(node.expression);
    default:
      return node;
  }
}

function recordFunction(node: Node & { body: Node | null }, to: Recorder, parent: Node): void {
  to.function(node, declaredName(node, parent));
  const [only, next] = node.body?.type === "BlockStatement" ? node.body.body : [];
  if (only?.type !== "ThrowStatement" || next) return;
  if (/not ?(?:yet )?implemented|unimplemented|\btodo\b/i.test(to.excerpt(only))) {
    to.construct(only, "placeholder-body");
  }
}

function recordClass(node: Class, to: Recorder, parent: Node): void {
  const name = declaredName(node, parent);
  const isError = node.superClass && /(?:Error|Exception)$/.test(calledName(node.superClass));
  if (name) to.type(node, name, "class", ...(isError ? (["exception"] as const) : []));
  to.class(node, name);
}

function recordCast(node: Node & { typeAnnotation: Node }, to: Recorder): void {
  if (to.excerpt(node.typeAnnotation) !== "const") to.construct(node, "cast");
}

function declaredName(node: Node, parent: Node): string | undefined {
  if ("id" in node && node.id?.type === "Identifier") return node.id.name;
  if (parent.type === "VariableDeclarator") return lastName(parent.id);
  if (parent.type === "AssignmentExpression") return lastName(parent.left);
  if (parent.type === "ExportDefaultDeclaration") return "default";
  if ("key" in parent) return lastName(parent.key);
  const caller = parent.type === "CallExpression" && lastName(parent.callee);
  return caller ? `(${caller} callback)` : undefined;
}

function lastName(node: Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type === "PrivateIdentifier") return `#${node.name}`;
  return node.type === "MemberExpression" ? lastName(node.property) : constantText(node);
}
