import { unique } from "../../domain/collections.js";
import type { Metric } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { percent } from "../evidence.js";
import { isAside } from "../project-files.js";
import type { Tree } from "../tree.js";
import { GRAPHQL_FILE, graphqlElements } from "./graphql.js";
import { describeGap, measured, notApplicable, notMeasured } from "./metric.js";
import { isOpenApi, OpenApiReader } from "./openapi.js";
import { sourcesOf } from "./sources.js";

const NAME = { id: "descriptions", name: "Descriptions" };

/** The share of all OpenAPI and GraphQL elements, pooled, that have a description. */
export async function apis(tree: Tree): Promise<Metric[]> {
  const own = tree.files.filter(
    (path) => tree.inScope(path) && !isAside(tree.repo, path.replace(/(^|\/)spec\//, "$1")),
  );
  const reader = new OpenApiReader(tree);
  for (const path of own.filter((file) => /\.(?:json|ya?ml)$/.test(file))) {
    if (isOpenApi(path, tree.read(path) ?? "")) reader.read(path);
  }
  const schemas = own
    .filter((path) => GRAPHQL_FILE.test(path))
    .map((path) => ({ path, text: tree.read(path) ?? "" }));
  const graphql = await graphqlElements([...schemas, ...(await sourcesOf(tree))], tree.gaps);
  const elements = [...reader.elements, ...graphql];
  if (elements.length === 0) return [withoutSchema(tree)];
  const bare = elements.filter(({ described }) => !described);
  const described = elements.length - bare.length;
  const files = unique(elements.map(({ path }) => path));
  return [
    measured(NAME, {
      score: (5 * described) / elements.length,
      summary: `${described} of ${elements.length} operations, parameters and fields (${percent(described, elements.length)}) are described, in ${count(files.length, "schema file")}.`,
      evidence: [
        ...bare.map(({ path, line, name }) => ({
          path,
          line,
          message: `${name} has no description.`,
        })),
        ...(bare.length === 0 ? files.map((path) => ({ path, message: "Fully described." })) : []),
      ],
      nextStep: `Describe the other ${bare.length}, starting with ${bare[0]?.name} in ${bare[0]?.path}.`,
      gaps: tree.gaps,
    }),
  ];
}

function withoutSchema({ gaps: [gap] }: Tree): Metric {
  if (gap) return notMeasured(NAME, describeGap(gap), `Fix ${gap.path}.`);
  return notApplicable(
    NAME,
    "There is no OpenAPI or GraphQL schema.",
    "If the project serves an API, commit its schema, even a generated one.",
  );
}
