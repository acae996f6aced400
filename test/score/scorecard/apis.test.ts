import { expect, test } from "vitest";
import { stringify } from "yaml";
import { measure } from "./support.js";

const pet = { $ref: "#/components/schemas/Pet" };
const body = { content: { "application/json": { schema: { type: "array", items: pet } } } };
const SPEC = {
  openapi: "3.1.0",
  paths: {
    "/pets": {
      parameters: [{ $ref: "#/components/parameters/Page" }],
      get: { summary: "Lists pets.", responses: { 200: body } },
      post: {
        description: " ",
        parameters: [{ name: "dry" }, { $ref: "#/components/parameters/Page" }],
        requestBody: body,
      },
    },
  },
  components: {
    parameters: { Page: { name: "page", description: "From 1." } },
    schemas: { Pet: { properties: { name: { description: "As called." }, mother: pet } } },
  },
};

test.each([
  ["api.json", JSON.stringify(SPEC)],
  ["spec/shop.yaml", stringify(SPEC)],
  ["openapi.yml", `\ufeff${stringify(SPEC).replaceAll("\n", "\r\n")}`],
])("%s: each operation, parameter and property counts once", async (path, text) => {
  const { score, by } = await measure("apis", { [path]: text });
  expect(score).toBe(2.5);
  expect(by.descriptions?.evidence.map(({ message }) => message.split(" has")[0])).toEqual([
    "Pet.mother",
    "POST /pets",
    "POST /pets parameter dry",
  ]);
});

test("Swagger 2, and references to other files", async () => {
  const { by } = await measure("apis", {
    "api/main.yaml":
      'swagger: "2.0"\npaths:\n  /a: { $ref: "paths/a.yaml" }\n  /b: { $ref: "https://example.invalid/b" }\ndefinitions:\n  A: { properties: { id: {} } }\n',
    "api/paths/a.yaml": "get: { summary: Gets. }\n",
  });
  expect(by.descriptions).toMatchObject({
    score: 2.5,
    notChecked: [expect.stringContaining("example.invalid")],
  });
});

test("GraphQL fields, inputs and enum values are pooled with OpenAPI, from files and code", async () => {
  const { by } = await measure("apis", {
    "schema.graphql":
      'type Pet {\n  "Its name."\n  name(short: Boolean): String\n  age: Int\n}\nenum Kind { "A cat." CAT }\n',
    "query.graphql": "query { pet { name } }",
    "src/schema.js": "\nconst types = gql`\n  input New { name: String }\n  ${more}\n`;\n",
    "openapi.yaml": "openapi: 3.0.0\npaths:\n  /a:\n    get: { summary: Gets. }\n",
  });
  expect(by.descriptions).toMatchObject({
    score: 3,
    evidence: [
      { path: "schema.graphql", line: 4 },
      { path: "src/schema.js", line: 3 },
    ],
  });
});

test.each([
  [{ "src/a.js": "1;", "test/fixtures/openapi.json": JSON.stringify(SPEC) }, "not-applicable"],
  [{ "package.json": '{"dependencies":{"openapi":"3.0.0"}}' }, "not-applicable"],
  [{ "openapi.yaml": "openapi: 3.0.0\npaths: [\n" }, "not-measured"],
  [{ "openapi.json": '{"paths": {' }, "not-measured"],
  [{ "schema.gql": "type Pet { name: }" }, "not-measured"],
])("%j is withheld as %s", async (files, kind) => {
  expect(await measure("apis", files)).toMatchObject({ score: null, withheld: { kind } });
});
