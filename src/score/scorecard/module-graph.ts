import { groupBy } from "../../domain/collections.js";
import type { Metric } from "../../domain/score.js";
import { count, listSome } from "../../domain/text.js";
import { elementaryCycles } from "../../graph/cycles.js";
import { type Crossing, crossings, edgesOf, meanFanOut } from "../../graph/dependencies.js";
import { importGaps, languageGaps, parseGaps } from "../../graph/gaps.js";
import type { SourceFile } from "../../graph/graph.js";
import { moduleFinder, type Modules } from "../../graph/modules.js";
import { nameOf } from "../../domain/paths.js";
import { rounded, sum } from "../evidence.js";
import { isFixture } from "../project-files.js";
import type { Tree } from "../tree.js";
import { measured, type MetricName, notApplicable, notMeasured, type Reading } from "./metric.js";
import { modulesOf } from "./modules.js";
import { mainStacks, sourcesOf } from "./sources.js";
import type { Survey } from "./survey.js";

const CYCLES = { id: "cycles", name: "Import cycles" };
const FAN_OUT = { id: "fan-out", name: "Fan-out" };
const MOST_CYCLES = 500;
const LAYER = /^(?:models|views|controllers|services|helpers|serializers)$/i;
/** The share of the repository's own imports that may lead nowhere before a good reading is doubted. */
const MOST_UNRESOLVED = 0.1;

/** From 3.5 at `amber` to 2.5 at `last`; from `red` on, 2 less a tenth for each one more, down to 0.5. */
export function slidingScore(value: number, amber: number, last: number, red: number): number {
  if (value < amber) return 5;
  if (value <= last) return 3.5 - (value - amber) / (last - amber);
  return Math.max(0.5, 2 - 0.1 * (value - red));
}

/** Cycles and fan-out between modules. */
export async function moduleGraph(tree: Tree, survey: Survey): Promise<Metric[]> {
  const both = (make: (name: MetricName) => Metric): Metric[] => [CYCLES, FAN_OUT].map(make);
  const modules = await modulesOf(tree);
  const moduleOf = moduleFinder(modules.folders);
  const inModules = (path: string): boolean =>
    moduleOf(path) !== undefined && tree.inScope(path) && !isFixture(path);
  const sources = [...mainStacks(await sourcesOf(tree)).values()].flat().map(({ path }) => path);
  const graph = await survey.graph();
  const parsed = new Set(graph.map(({ path }) => path));
  if (sources.filter((path) => !parsed.has(path)).length * 2 > sources.length) {
    const reason =
      "Most of the source is not TypeScript, JavaScript, Python or Go, whose imports can be read.";
    return both((name) => notMeasured(name, reason, null));
  }
  if (modules.folders.length < 2) {
    return both((name) => notApplicable(name, "The code does not fall into two or more modules."));
  }
  const files = graph.filter(({ path }) => inModules(path));
  const found = crossings(files, moduleOf);
  const doubt = reasonToDoubt(modules, found);
  if (doubt) return both((name) => notMeasured(name, ...doubt));
  const otherOf = moduleFinder(modules.others);
  const outside = sources.filter((path) => otherOf(path) !== undefined);
  const left = `No module holds ${count(outside.length, "source file")}, in ${listSome(modules.others, 3)}.`;
  const gaps = [
    ...languageGaps(sources.filter(inModules)),
    ...parseGaps(files),
    ...importGaps(files),
  ];
  const graded = (name: MetricName, reading: Reading): Metric => {
    if (reading.score > 3.5 && isUnderResolved(files)) {
      return notMeasured(
        name,
        `Too many imports could not be followed to trust a good reading. ${gaps[0]?.message}`,
        "Fix the imports that lead nowhere.",
      );
    }
    if (reading.score > 3.5 && outside.length * 2 >= sources.length) {
      return notMeasured(name, `${left} That is too much to trust a good reading.`, null);
    }
    return measured(name, {
      ...reading,
      gaps: outside.length > 0 ? [{ message: left }, ...gaps] : gaps,
    });
  };
  return [graded(CYCLES, cycles(modules, found)), graded(FAN_OUT, fanOut(modules, found))];
}

function reasonToDoubt(
  { basis, folders }: Modules,
  found: Crossing[],
): [reason: string, nextStep: string | null] | undefined {
  const layers = basis === "folders" ? folders.filter((folder) => LAYER.test(nameOf(folder))) : [];
  if (layers.length > 0) {
    return [
      `The code is grouped by layer (${listSome(layers)}), so its folders are not domains.`,
      "Group the code by domain, or split it into workspace packages.",
    ];
  }
  const connected = new Set(found.flatMap(({ from, to }) => [from, to])).size;
  if (connected * 2 >= folders.length) return undefined;
  return [
    `Imports join ${connected} of the ${folders.length} modules (${listSome(folders, 3)}), too few to judge them by.`,
    null,
  ];
}

function isUnderResolved(files: SourceFile[]): boolean {
  // An undeclared package and a computed name say nothing about the modules here.
  const lost = files
    .flatMap(({ unresolved }) => unresolved)
    .filter(({ specifier, package: name }) => name === undefined && /^[.@~#]/.test(specifier));
  const unknown = lost.length + files.filter(({ failure }) => failure).length;
  return unknown > MOST_UNRESOLVED * (unknown + sum(files.map(({ imports }) => imports.length)));
}

function cycles({ folders }: Modules, found: Crossing[]): Reading {
  const all = elementaryCycles(edgesOf(found), MOST_CYCLES).sort((a, b) => a.length - b.length);
  const byStep = groupBy(found, ({ from, to }) => `${from}\0${to}`);
  const evidence = all.map((cycle) => {
    const steps = cycle.map(
      (from, index) => byStep.get(`${from}\0${cycle[(index + 1) % cycle.length]}`) ?? [],
    );
    // The step with the fewest imports is the cheapest to cut.
    const [cut] = steps.sort((a, b) => a.length - b.length)[0] ?? [];
    return { path: cut?.path, line: cut?.line, message: [...cycle, cycle[0]].join(" → ") };
  });
  const [first] = evidence;
  return {
    score: slidingScore(all.length, 1, 3, 4),
    summary: `${all.length === MOST_CYCLES ? "At least " : ""}${count(all.length, "cycle")} among ${folders.length} modules (${listSome(folders, 3)}).`,
    evidence,
    nextStep: `Break the cycle ${first?.message}, starting at ${first?.path}:${first?.line}.`,
  };
}

function fanOut({ folders }: Modules, found: Crossing[]): Reading {
  const edges = edgesOf(found);
  const average = meanFanOut(edges, folders);
  const widest = [...edges].sort(([, a], [, b]) => b.size - a.size);
  return {
    score: slidingScore(average, 5, 10, 10),
    summary: `On average a module imports ${rounded(average, 1)} of the other ${folders.length - 1}.`,
    evidence: widest.map(([path, targets]) => ({
      path,
      message: `Imports ${listSome([...targets].sort())}.`,
    })),
    nextStep: `Bring the average under 5, starting with what ${widest[0]?.[0]} imports.`,
  };
}
