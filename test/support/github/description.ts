import { existsSync, readFileSync } from "node:fs";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { DESCRIPTION_FILE } from "./openapi/file.mjs";

// Until openapi/install.mjs has been run, nothing is checked and replies get no filler.
const description =
  existsSync(DESCRIPTION_FILE) && JSON.parse(readFileSync(DESCRIPTION_FILE, "utf8"));
const ajv = new Ajv({
  strict: false,
  logger: false,
  validateSchema: false,
  inlineRefs: false,
  code: { optimize: false },
});
addFormats(ajv);

function resolved(node) {
  if (!node?.$ref) return node;
  const steps = node.$ref.split("/").slice(1);
  return resolved(steps.reduce((parent, step) => parent[step], description));
}

/** An OpenAPI 3.0 schema as JSON Schema. What it refers to is registered on the way. */
const registered = new Set();
function jsonSchema(node) {
  if (Array.isArray(node)) return node.map(jsonSchema);
  if (typeof node !== "object" || node === null) return node;
  if (node.$ref) {
    const $ref = node.$ref.split("/").at(-1);
    if (!registered.has($ref)) {
      registered.add($ref);
      ajv.addSchema(jsonSchema(resolved(node)), $ref);
    }
    return { $ref };
  }
  const { nullable, example, discriminator, properties, ...rest } = node;
  const convert = (entries) =>
    Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, jsonSchema(value)]));
  const schema = { ...convert(rest), ...(properties && { properties: convert(properties) }) };
  return nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
}

const validators = new Map();
function complaints(schema, value, what: string): string[] {
  if (!validators.has(schema)) validators.set(schema, ajv.compile(jsonSchema(schema)));
  const validate = validators.get(schema);
  return validate(value) ? [] : [`${what}: ${ajv.errorsText(validate.errors)}`];
}

function operationOf(route: string) {
  const [method, path] = route.split(" ");
  return description.paths[path][method.toLowerCase()];
}

/** How a request departs from the description of `route`, such as `GET /user`. */
export function checkRequest(route: string, query: URLSearchParams, body: unknown) {
  if (!description) return [];
  const { parameters = [], requestBody } = operationOf(route);
  const problems = [...query].flatMap(([name, value]) => {
    const schema = parameters.map(resolved).find((each) => each.name === name)?.schema;
    if (!schema) return [`${route} takes no parameter ${name}`];
    return complaints(
      schema,
      schema.type === "integer" ? Number(value) : value,
      `${route} ${name}`,
    );
  });
  const schema = requestBody?.content["application/json"].schema;
  if (!schema) return body === undefined ? problems : [...problems, `${route} takes no body`];
  const unknown = Object.keys(body ?? {}).filter((key) => !(key in schema.properties));
  return [
    ...problems,
    ...unknown.map((key) => `${route} takes no field ${key}`),
    ...complaints(schema, body, `${route} body`),
  ];
}

export function checkReply(route: string, status: number, body: unknown) {
  if (!description) return [];
  const reply = resolved(operationOf(route).responses[status]);
  if (!reply) return [`${route} never answers ${status}`];
  const schema = reply.content?.["application/json"]?.schema;
  return schema ? complaints(schema, body, `${route} reply ${status}`) : [];
}

const FORMATS = {
  uri: "https://github.example/",
  "date-time": "2026-01-01T00:00:00Z",
  email: "someone@example.invalid",
};

function leastValue(node) {
  const schema = resolved(node);
  if (schema.nullable) return null;
  if (schema.enum) return schema.enum[0];
  if (schema.type === "string") return FORMATS[schema.format] ?? "x";
  if (schema.type !== "object") return { array: [], boolean: false }[schema.type] ?? 0;
  const required = schema.required ?? [];
  return Object.fromEntries(required.map((key) => [key, leastValue(schema.properties[key])]));
}

const leastValues = new Map();

/** `fields`, with filler for all else that the named schema requires. */
export function shaped(name: string, fields: object = {}) {
  if (!description) return fields;
  if (!leastValues.has(name))
    leastValues.set(name, leastValue(description.components.schemas[name]));
  return { ...leastValues.get(name), ...fields };
}
