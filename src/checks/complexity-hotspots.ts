import { groupBy } from "../domain/collections.js";
import { isoDay } from "../domain/dates.js";
import type { Observation } from "../domain/finding.js";
import { ran } from "../domain/outcome.js";
import { count } from "../domain/text.js";
import { languageGaps, parseGaps } from "../graph/gaps.js";
import { codeGraph, type SourceFile } from "../graph/graph.js";
import { parsedLanguageOf } from "../graph/languages.js";
import { revisionsBetween } from "../repo/history/commits.js";
import type { Check } from "./check.js";
import { noSubjects, withoutHistory, readOrNote } from "./shared/coverage.js";
import { productScope } from "./shared/product-scope.js";
import { readSettings } from "./shared/trend-settings.js";

const SETTINGS = {
  complexity: { pattern: /complexity\D{0,20}(\d+)|^(?:over|above|>) ?(\d+)$/i, fallback: 10 },
  changes: {
    pattern:
      /(\d{1,9})\+? (?:or more )?(?:changes|commits|times)|(?:changes|commits)[ :=>]{1,4}(\d+)/i,
    fallback: 5,
  },
};

export const check: Check = async (context) => {
  const { repo, rule, now, stateFolder, signal } = context;
  const { values, since, period } = readSettings(
    rule,
    now,
    SETTINGS,
    "complexity 15, 5 changes in 90 days",
  );
  const inScope = productScope(repo, rule);
  const paths = (await repo.files()).filter((path) => inScope(path));
  if (!paths.some(parsedLanguageOf))
    return noSubjects(rule, "TypeScript, JavaScript, Python or Go source files");
  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, "How often files change");

  const revisions = await revisionsBetween(context, since, now);
  const busy = new Set(paths.filter((path) => (revisions.get(path) ?? 0) >= values.changes));
  const graph = await codeGraph(repo, { stateFolder, signal, include: (path) => busy.has(path) });
  const files = graph.filter(({ path }) => inScope(path, readOrNote(repo, path, [])));
  const hotspots = files
    .flatMap((file) => hotspotsIn(file, revisions.get(file.path) ?? 0, values.complexity, period))
    .sort((a, b) => b.heat - a.heat)
    .map(({ heat, ...observation }) => observation);
  return ran(hotspots, {
    gaps: [...parseGaps(files), ...languageGaps([...busy])],
    notes: [
      `Looked for complexity over ${values.complexity} in the ${count(files.length, "source file")} with ${values.changes} or more commits since ${isoDay(since)}.`,
    ],
  });
};

function hotspotsIn(
  { path, functions }: SourceFile,
  changes: number,
  limit: number,
  period: string,
): (Observation & { heat: number })[] {
  const complex = functions.filter(({ complexity }) => complexity > limit);
  return [...groupBy(complex, ({ name }) => name).values()].flatMap((namesakes) =>
    namesakes.map(({ name, line, endLine, complexity }, index) => ({
      path,
      line,
      subject: index === 0 ? name : `${name} #${index + 1}`,
      heat: complexity * changes,
      message: `${name} has a complexity of ${complexity}, in a file that changed ${count(changes, "time")} in ${period}.`,
      evidence: `Lines ${line} to ${endLine} have ${complexity} paths through them; the limit is ${limit}.`,
      remedy:
        "Move its branches into functions of their own, under tests, before it next has to change.",
    })),
  );
}
