import { posix } from "node:path";
import { parse } from "yaml";
import { messageOf } from "../../domain/errors.js";
import { isObject } from "../../domain/json.js";
import type { Tree } from "../tree.js";

/** Something in a schema that should say what it is. */
export interface ApiElement {
  path: string;
  line?: number;
  name: string;
  described: boolean;
}

interface Node {
  path: string;
  value: Record<string, unknown>;
}

const METHODS = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];
const SCHEMA_PARTS = ["schema", "items", "additionalProperties", "allOf", "oneOf", "anyOf"];
const MAX_DEPTH = 12;

export function isOpenApi(path: string, text: string): boolean {
  const version = path.endsWith(".json")
    ? /"(?:openapi|swagger)"\s{0,9}:\s{0,9}"[23]\./
    : /^["']?(?:openapi|swagger)["']?: {0,9}["']?[23]\./m;
  // A file named as one is read even when it is too damaged to state its version.
  return /(?:^|\/)(?:openapi|swagger)\.\w+$/i.test(path) || version.test(text);
}

/** Collects operations, parameters and schema properties, following `$ref` and counting each thing once. */
export class OpenApiReader {
  readonly elements: ApiElement[] = [];
  readonly #tree: Tree;
  readonly #documents = new Map<string, unknown>();
  readonly #seen = new Set<unknown>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  read(path: string): void {
    const value = this.#document(path);
    if (!isObject(value)) return;
    const root = { path, value };
    const [components = root] = this.#children(root, "components");
    for (const key of ["schemas", "definitions"]) {
      for (const [name, schema] of this.#named(components, key)) this.#schema(schema, name, 0);
    }
    for (const [route, item] of [...this.#named(root, "paths"), ...this.#named(root, "webhooks")]) {
      for (const parameter of this.#children(item, "parameters")) this.#parameter(parameter, route);
      for (const method of METHODS) {
        for (const operation of this.#children(item, method)) {
          this.#operation(operation, `${method.toUpperCase()} ${route}`);
        }
      }
    }
    for (const [, one] of this.#named(components, "parameters")) this.#parameter(one, "Shared");
  }

  #operation(operation: Node, name: string): void {
    if (!this.#isNew(operation)) return;
    const { description, summary } = operation.value;
    this.elements.push({
      path: operation.path,
      name,
      described: isText(description) || isText(summary),
    });
    for (const parameter of this.#children(operation, "parameters"))
      this.#parameter(parameter, name);
    const responses = this.#named(operation, "responses").map(([, response]) => response);
    for (const body of [...this.#children(operation, "requestBody"), ...responses]) {
      const media = this.#named(body, "content").map(([, type]) => type);
      for (const holder of [body, ...media]) this.#schema(holder, name, 0);
    }
  }

  #parameter(parameter: Node, owner: string): void {
    if (this.#seen.has(parameter.value)) return;
    const { name, description } = parameter.value;
    const shown = `${owner} parameter ${String(name)}`;
    this.elements.push({ path: parameter.path, name: shown, described: isText(description) });
    this.#schema(parameter, shown, 0);
  }

  #schema(schema: Node, name: string, depth: number): void {
    if (depth > MAX_DEPTH || !this.#isNew(schema)) return;
    const { properties } = schema.value;
    for (const [key, property] of Object.entries(isObject(properties) ? properties : {})) {
      if (!isObject(property)) continue;
      const target = this.#resolve({ path: schema.path, value: property });
      const described = isText(property.description) || isText(target?.value.description);
      this.elements.push({ path: schema.path, name: `${name}.${key}`, described });
      if (target) this.#schema(target, `${name}.${key}`, depth + 1);
    }
    for (const key of SCHEMA_PARTS) {
      for (const part of this.#children(schema, key))
        this.#schema(part, name, key === "schema" ? depth : depth + 1);
    }
  }

  #isNew({ value }: Node): boolean {
    return !this.#seen.has(value) && Boolean(this.#seen.add(value));
  }

  #children({ path, value }: Node, key: string): Node[] {
    return [value[key]]
      .flat()
      .filter(isObject)
      .flatMap((child) => this.#resolve({ path, value: child }) ?? []);
  }

  #named(parent: Node, key: string): [string, Node][] {
    return this.#children(parent, key).flatMap((map) =>
      Object.keys(map.value).flatMap((name) =>
        this.#children(map, name).map((child): [string, Node] => [name, child]),
      ),
    );
  }

  #resolve(node: Node, hops = 0): Node | undefined {
    const { $ref } = node.value;
    if (typeof $ref !== "string") return node;
    const [file = "", pointer = ""] = $ref.split("#");
    const path = file === "" ? node.path : posix.join(posix.dirname(node.path), file);
    const steps = pointer
      .split("/")
      .slice(1)
      .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
    const value = steps.reduce<unknown>(
      (parent, step) => (parent as Record<string, unknown> | undefined)?.[step],
      this.#document(path),
    );
    if (isObject(value) && hops < MAX_DEPTH) return this.#resolve({ path, value }, hops + 1);
    this.#tree.gaps.push({ path: node.path, message: `The $ref ${$ref} could not be followed.` });
    return undefined;
  }

  #document(path: string): unknown {
    if (!this.#documents.has(path)) this.#documents.set(path, this.#parse(path));
    return this.#documents.get(path);
  }

  #parse(path: string): unknown {
    const text = this.#tree.read(path) ?? "null";
    try {
      return path.endsWith(".json")
        ? JSON.parse(text)
        : parse(text, { merge: true, logLevel: "error" });
    } catch (error) {
      const cause = messageOf(error).split("\n")[0]?.replace(/:$/, "");
      this.#tree.gaps.push({ path, message: `${path} does not parse (${cause}).` });
      return undefined;
    }
  }
}

function isText(value: unknown): boolean {
  return typeof value === "string" && value.trim() !== "";
}
