import { groupBy } from "../../domain/collections.js";
import type { Metric } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { folderOf, nameOf } from "../../domain/paths.js";
import { percent } from "../evidence.js";
import { isFixture, isOwnTest, stackOf } from "../project-files.js";
import type { Tree } from "../tree.js";
import { measured, NO_SOURCE, notApplicable } from "./metric.js";
import { type SourceFile, sourcesOf } from "./sources.js";
import type { Survey } from "./survey.js";

const NAME = { id: "breadth", name: "Test breadth" };
const AFFIX = /^test[_-]|[._-](?:test|spec)$|(?<=[a-z\d])(?:Tests?|Spec)$/g;

interface Pairing {
  test: string;
  /** The source files of its name. */
  namesakes: string[];
}

/** The share of source files that have a test of the same name. */
export async function testBreadth(tree: Tree, survey: Survey): Promise<Metric> {
  const sources = await sourcesOf(tree);
  if (sources.length === 0) return notApplicable(NAME, NO_SOURCE);
  const keyed = sources.flatMap(({ path }) =>
    stemsOf(path).map((stem) => ({ path, key: keyOf(path, stem) })),
  );
  const byKey = groupBy(keyed, ({ key }) => key);
  const pairings = tree.files
    .filter((path) => isOwnTest(tree.repo, path) && !isFixture(path))
    .map((test) => {
      const namesakes = byKey.get(keyOf(test, stemOf(test).replace(AFFIX, ""))) ?? [];
      return { test, namesakes: namesakes.map(({ path }) => path) };
    })
    .filter(({ namesakes }) => namesakes.length > 0);
  const imported = await importedNamesakes(pairings, survey);
  const named = new Set(pairings.map(closestNamesake));
  const isTested = ({ path, stack, text }: SourceFile): boolean => {
    if (stack === "Rust" && text.includes("#[cfg(test)]")) return true;
    return (stack === "JavaScript" && imported ? imported : named).has(path);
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

function stemOf(path: string): string {
  return nameOf(path).replace(/\.\w+$/, "");
}

/** A file that stands for its folder may be tested under the folder's name. */
function stemsOf(path: string): string[] {
  const stem = stemOf(path);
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

/** One test called `index` does not cover every file called `index`. */
function closestNamesake({ test, namesakes }: Pairing): string | undefined {
  const folders = new Set(folderOf(test).split("/"));
  const distance = (path: string): number => {
    const own = folderOf(path).split("/");
    return own.length - 2 * own.filter((folder) => folders.has(folder)).length;
  };
  return namesakes.toSorted((a, b) => distance(a) - distance(b))[0];
}

/** The scripts that a test of their name imports. Undefined where most such tests reach them some other way. */
async function importedNamesakes(
  pairings: Pairing[],
  survey: Survey,
): Promise<Set<string> | undefined> {
  const scripts = pairings.filter(({ test }) => stackOf(test) === "JavaScript");
  if (scripts.length === 0) return undefined;
  const imports = new Map((await survey.graph()).map((file) => [file.path, file.imports]));
  const linked = scripts
    .map(({ test, namesakes }) =>
      namesakes.filter((path) => imports.get(test)?.some(({ target }) => target === path)),
    )
    .filter((paths) => paths.length > 0);
  return 2 * linked.length >= scripts.length ? new Set(linked.flat()) : undefined;
}
