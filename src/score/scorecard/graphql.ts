import type { DefinitionNode } from "graphql";
import { messageOf } from "../../domain/errors.js";
import type { Gap } from "../../domain/outcome.js";
import { lineAt } from "../../domain/text.js";
import type { ApiElement } from "./openapi.js";
import type { TextFile } from "./sources.js";

export const GRAPHQL_FILE = /\.(?:graphqls?|gql)$/;

const DEFINES_TYPES = /\b(?:type|input|interface|enum) \w+[^{}\n]{0,200}\s{0,9}\{/;
const EMBEDDED =
  /(?:\bgql|\bgraphql|\bbuildSchema\(|\/\* GraphQL \*\/ ?|(?=`#graphql))`([^`]*)`|\bgql\(\s{0,40}"""([^]*?)"""/g;

/** The fields, input fields and enum values of schema files, and of schemas in source code. */
export async function graphqlElements(
  files: readonly TextFile[],
  gaps: Gap[],
): Promise<ApiElement[]> {
  const schemas = files.flatMap(schemasIn);
  if (schemas.length === 0) return [];
  const { parse } = await import("graphql");
  return schemas.flatMap(({ path, text, firstLine = 1 }) => {
    try {
      return parse(text).definitions.flatMap((type) => membersOf(type, path, firstLine));
    } catch (error) {
      gaps.push({ path, message: `The GraphQL in ${path} does not parse (${messageOf(error)})` });
      return [];
    }
  });
}

function schemasIn({ path, text }: TextFile): TextFile[] {
  if (GRAPHQL_FILE.test(path)) return DEFINES_TYPES.test(text) ? [{ path, text }] : [];
  return [...text.matchAll(EMBEDDED)].flatMap(({ 1: template, 2: python, index }) => {
    const schema = (template ?? python ?? "").replace(/\$\{[^}\n]{0,200}\}/g, "");
    return DEFINES_TYPES.test(schema)
      ? [{ path, text: schema, firstLine: lineAt(text, index) }]
      : [];
  });
}

function membersOf(type: DefinitionNode, path: string, firstLine: number): ApiElement[] {
  if (!("fields" in type || "values" in type)) return [];
  const members = "fields" in type ? type.fields : "values" in type ? type.values : [];
  return (members ?? []).map(({ name, description }) => ({
    path,
    line: firstLine - 1 + (name.loc?.startToken.line ?? 1),
    name: `${type.name.value}.${name.value}`,
    described: Boolean(description?.value.trim()),
  }));
}
