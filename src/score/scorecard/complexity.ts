import { groupBy } from "../../domain/collections.js";
import { placeOf } from "../../domain/finding.js";
import type { Metric } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import type { FunctionFacts } from "../../graph/facts.js";
import { parseGaps } from "../../graph/gaps.js";
import type { SourceFile } from "../../graph/graph.js";
import { rounded, sum } from "../evidence.js";
import type { Tree } from "../tree.js";
import { measured, NO_SOURCE, notApplicable, notMeasured } from "./metric.js";
import { linesIn, mainStacks, sourcesOf } from "./sources.js";
import type { Survey } from "./survey.js";

const NAME = { id: "complexity", name: "Complex functions" };
const LIMIT = 10;

export function densityScore(perThousandLines: number): number {
  if (perThousandLines === 0) return 5;
  if (perThousandLines <= 0.5) return 4;
  return perThousandLines <= 1 ? 3 : perThousandLines <= 2 ? 2.5 : 1.5;
}

/** Functions with a McCabe complexity over 10, for each 1,000 lines. */
export async function complexity(tree: Tree, survey: Survey): Promise<Metric> {
  const sources = [...mainStacks(await sourcesOf(tree)).values()].flat();
  if (sources.length === 0) return notApplicable(NAME, NO_SOURCE);
  const wanted = new Set(sources.map(({ path }) => path));
  const known = (await survey.graph()).filter(({ path }) => wanted.has(path));
  const parsed = known.filter(({ failure }) => !failure);
  const lines = sum(parsed.map((file) => file.lines));
  const unread = linesIn(sources) - lines;
  const gaps = parseGaps(known);
  if (unread > lines) {
    const cause = gaps[0]?.message ?? "Only TypeScript, JavaScript, Python and Go are parsed.";
    return notMeasured(
      NAME,
      `Most of the source could not be parsed. ${cause}`,
      gaps[0] ? "Fix the files that do not parse." : null,
    );
  }
  const complex = parsed
    .flatMap(complexFunctions)
    .sort((a, b) => b.complexity - a.complexity)
    .map(({ path, line, name, subject, complexity: value }) => ({
      path,
      line,
      message: `${name} has a complexity of ${value}.`,
      ...survey.standingOf({ path, subject }, "complexity-hotspots"),
    }));
  const open = complex.filter(({ allowance }) => allowance === undefined);
  const allowed = complex.filter(({ allowance }) => allowance !== undefined);
  const density = (1000 * open.length) / lines;
  const others = sources.length - known.length;
  return measured(NAME, {
    score: densityScore(density),
    summary:
      `${count(open.length, "function is", "functions are")} over a complexity of ${LIMIT}: ` +
      `${rounded(density, 2)} for each 1,000 of ${lines} lines${allowed.length > 0 ? `, besides ${allowed.length} allowed` : ""}.`,
    evidence: [...open, ...allowed],
    nextStep: `Split the function at ${placeOf(open[0] ?? {})}${open.length > 1 ? ", then the next most complex" : ""}.`,
    gaps: [
      ...(others > 0
        ? [
            {
              message: `${count(others, "file is", "files are")} in a language with no parser here.`,
            },
          ]
        : []),
      ...gaps,
      ...tree.gaps,
    ],
  });
}

/** Each has the subject that complexity-hotspots gives it, so that one allowance serves both. */
function complexFunctions({
  path,
  functions,
}: SourceFile): (FunctionFacts & { path: string; subject: string })[] {
  const complex = functions.filter((one) => one.complexity > LIMIT);
  return [...groupBy(complex, ({ name }) => name).values()].flatMap((namesakes) =>
    namesakes.map((one, index) => ({
      ...one,
      path,
      subject: index === 0 ? one.name : `${one.name} #${index + 1}`,
    })),
  );
}
