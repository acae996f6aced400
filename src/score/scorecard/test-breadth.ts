import { groupBy } from "../../domain/collections.js";
import type { Metric } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { folderOf, nameOf } from "../../graph/paths.js";
import { percent } from "../evidence.js";
import { isFixture, isTest, stackOf } from "../file-kinds.js";
import type { Tree } from "../tree.js";
import { measured, NO_SOURCE, notApplicable } from "./metric.js";
import { type SourceFile, sourcesOf } from "./sources.js";
import type { Survey } from "./survey.js";

const NAME = { id: "breadth", name: "Test breadth" };
const AFFIX = /^test[_-]|[._-](?:test|spec)$|(?<=[a-z\d])(?:Tests?|Spec)$/g;

/** The share of source files that have a test of the same name. */
export async function testBreadth(tree: Tree, survey: Survey): Promise<Metric> {
  const sources = await sourcesOf(tree);
  if (sources.length === 0) return notApplicable(NAME, NO_SOURCE);
  const tests = groupBy(
    tree.files.filter((path) => isTest(path) && !isFixture(path)),
    (path) =>
      keyOf(
        path,
        nameOf(path)
          .replace(/\.\w+$/, "")
          .replace(AFFIX, ""),
      ),
  );
  const namesakes = new Map(
    sources.map(({ path }) => [
      path,
      stemsOf(path).flatMap((stem) => tests.get(keyOf(path, stem)) ?? []),
    ]),
  );
  const imported = await importedByNamesake(sources, namesakes, survey);
  const isTested = ({ path, stack, text }: SourceFile): boolean => {
    if (stack === "Rust" && text.includes("#[cfg(test)]")) return true;
    return stack === "JavaScript" && imported
      ? imported.has(path)
      : Boolean(namesakes.get(path)?.length);
  };
  const untested = sources.filter((file) => !isTested(file)).sort((a, b) => b.lines - a.lines);
  const tested = sources.length - untested.length;
  return measured(NAME, {
    score: (5 * tested) / sources.length,
    summary: `${tested} of ${count(sources.length, "source file")} (${percent(tested, sources.length)}) have a test of the same name${imported ? " that imports them" : ""}.`,
    evidence: untested.map(({ path, lines }) => ({
      path,
      message: `${count(lines, "line")}, with no test of its own.`,
    })),
    nextStep: `Write a test for ${untested[0]?.path}, the largest file without one.`,
    gaps: tree.gaps,
  });
}

/** A file that stands for its folder may be tested under the folder's name. */
function stemsOf(path: string): string[] {
  const stem = nameOf(path).replace(/\.\w+$/, "");
  const folder = nameOf(folderOf(path));
  if (stem === "__init__") return [folder, "init"];
  return stem === "index" || stem === "mod" ? [stem, folder] : [stem];
}

function keyOf(path: string, stem: string): string {
  const stack = stackOf(path);
  // A Go test can only be of its own package.
  const place = stack === "Go" ? folderOf(path) : "";
  return [stack, place, stem.toLowerCase().replace(/[-_]/g, "")].join("\0");
}

/** The scripts that a test of their name imports. Undefined where most such tests reach them some other way. */
async function importedByNamesake(
  sources: SourceFile[],
  namesakes: Map<string, string[]>,
  survey: Survey,
): Promise<Set<string> | undefined> {
  const pairs = sources
    .filter(({ stack }) => stack === "JavaScript")
    .flatMap(({ path }) => (namesakes.get(path) ?? []).map((test) => ({ path, test })));
  if (pairs.length === 0) return undefined;
  const imports = new Map((await survey.graph()).map((file) => [file.path, file.imports]));
  const linked = pairs.filter(({ path, test }) =>
    imports.get(test)?.some(({ target }) => target === path),
  );
  const testsIn = (some: typeof pairs): number => new Set(some.map(({ test }) => test)).size;
  return 2 * testsIn(linked) >= testsIn(pairs)
    ? new Set(linked.map(({ path }) => path))
    : undefined;
}
