import { groupBy } from "../../domain/collections.js";
import { listSome } from "../../domain/text.js";
import { shortestPath, tangles } from "../../graph/cycles.js";
import { type Crossing, crossings, edgesOf } from "../../graph/dependencies.js";
import type { SourceFile } from "../../graph/graph.js";
import { ANY_COMPONENT } from "./contract.js";
import { CONTRACT_FILE } from "./files.js";
import type { Layout } from "./layout.js";
import type { Violation } from "./violation.js";

/** What follows from the components alone. */
export function componentViolations(layout: Layout, files: readonly SourceFile[]): Violation[] {
  const between = crossings(files, layout.ownerOf);
  return [
    ...files.flatMap(({ path }) => twoOwners(layout, path)),
    ...between.flatMap((crossing) => boundary(layout, crossing)),
    ...cycleSteps(layout, between),
  ];
}

export function mayImport(layout: Layout, { from, to }: Pick<Crossing, "from" | "to">): boolean {
  return layout.component(from)?.requires.some((id) => id === to || id === ANY_COMPONENT) ?? false;
}

function twoOwners(layout: Layout, path: string): Violation[] {
  const owners = layout.ownersOf(path).toSorted();
  if (owners.length < 2) return [];
  return [
    {
      rule: "two-owners",
      kind: "two-owners",
      path,
      line: 1,
      subject: owners.join(", "),
      message: `${path} has more than one owner: ${owners.join(", ")}.`,
      remedy: `In ${CONTRACT_FILE}, narrow the paths of all but one, or add the file to their exclude.`,
      rationale: "A file with two owners cannot be held to the boundaries of either.",
    },
  ];
}

function boundary(layout: Layout, crossing: Crossing): Violation[] {
  const { path, line, from, to, target, specifier } = crossing;
  const [importer, owner] = [layout.component(from), layout.component(to)];
  const isAllowed = mayImport(layout, crossing);
  if (isAllowed && crossing.files.some((file) => layout.isPublic(to, file))) return [];
  const place = { path, line, subject: target, evidence: `${specifier} resolves to ${target}.` };
  if (!isAllowed) {
    const required = listSome(importer?.requires ?? [], 12) || "nothing";
    return [
      {
        ...place,
        rule: "requires",
        kind: "requires",
        message: `${from} imports ${target} from ${to}, which it does not require.`,
        remedy: `Remove the import, or move the code to where it may be made. ${from} requires ${required}.`,
        rationale: importer?.rationale,
      },
    ];
  }
  const doors = listSome(owner?.public ?? []);
  return [
    {
      ...place,
      rule: "public",
      kind: "public",
      message: `${from} imports ${target}, which is not public in ${to}.`,
      remedy: doors
        ? `Import it through ${doors}.`
        : `Remove the import: nothing in ${to} is public.`,
      rationale: owner?.rationale,
    },
  ];
}

/** One violation for each dependency that is part of a cycle, the likeliest culprit first. */
function cycleSteps(layout: Layout, between: Crossing[]): Violation[] {
  const edges = edgesOf(between);
  const nameOf = ({ from, to }: Pick<Crossing, "from" | "to">): string => `${from} → ${to}`;
  const steps = groupBy(between, nameOf);
  const suspicion = (step: Crossing): number =>
    (mayImport(layout, step) ? 0 : between.length) - (steps.get(nameOf(step))?.length ?? 0);
  return tangles(edges).flatMap((cycle) =>
    [...steps.values()]
      .flatMap((imports) => imports.slice(0, 1))
      .filter(({ from, to }) => cycle.includes(from) && cycle.includes(to))
      .sort((a, b) => suspicion(b) - suspicion(a))
      .map((step) => {
        const loop = [step.from, ...shortestPath(edges, step.to, step.from)];
        const proof = loop
          .slice(1)
          .flatMap((to, index) => steps.get(nameOf({ from: loop[index] ?? "", to }))?.[0] ?? []);
        const others = cycle.filter((id) => !loop.includes(id));
        return {
          rule: "cycle",
          kind: "cycle",
          path: step.path,
          line: step.line,
          subject: nameOf(step),
          cycle,
          message: `Components form a cycle: ${loop.join(" → ")}${others.length > 0 ? `, tangled with ${listSome(others)}` : ""}.`,
          remedy: `Remove the imports from ${step.from} to ${step.to}, or move what they share into a component below both.`,
          evidence: proof
            .map(({ path, line, target }) => `${path}:${line} imports ${target}`)
            .join("\n"),
          rationale: "Components in a cycle cannot be changed, tested or understood apart.",
        };
      }),
  );
}
