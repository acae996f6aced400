import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../domain/errors.js";
import type { Metric } from "../../domain/score.js";
import { count } from "../../domain/text.js";
import { rounded } from "../evidence.js";
import type { Tree } from "../tree.js";
import { measured, NO_SOURCE, notApplicable, notMeasured } from "./metric.js";
import { findScanner, inCopy, pathInRepo, runScanner, versionOf } from "./scanner.js";
import { sourcesOf } from "./sources.js";
import type { Survey } from "./survey.js";

const NAME = { id: "duplication", name: "Duplication" };
const ARGUMENTS = [
  ...["--config", "settings.json", "--reporters", "json", "--output", "out", "--silent"],
  ...["--absolute", "--min-tokens", "50", "--min-lines", "5"],
  // jscpd 4 passes over long files unless it is told not to.
  ...["--max-lines", "1000000", "--max-size", "32mb", "code"],
];

interface JscpdReport {
  statistics: { total: { percentage: number; lines: number } };
  duplicates: { lines: number; firstFile: Place; secondFile: Place }[];
}

interface Place {
  name: string;
  start: number;
}

export function duplicationScore(percent: number): number {
  if (percent < 1) return 5;
  if (percent < 3) return 3.5;
  return percent <= 5 ? 2.8 : percent <= 10 ? 2 : 1;
}

export async function duplication(tree: Tree, survey: Survey): Promise<Metric> {
  const sources = await sourcesOf(tree);
  if (sources.length === 0) return notApplicable(NAME, NO_SOURCE);
  const program = findScanner("jscpd", survey);
  if (program === undefined) {
    const reason = "jscpd is not installed outside this repository.";
    return notMeasured(NAME, reason, "Install jscpd: `npm install --global jscpd`.");
  }
  // A repository must not raise its own score with comments that switch the scanner off.
  const files = sources.map(({ path, text }) => ({
    path,
    text: text.replaceAll("jscpd:ignore", "jscpd"),
  }));
  try {
    return await inCopy(files, async (folder) => {
      writeFileSync(join(folder, "settings.json"), "{}");
      const version = await versionOf(program, ["--version"], folder, survey);
      await runScanner(program, ARGUMENTS, folder, survey);
      const report = readFileSync(join(folder, "out", "jscpd-report.json"), "utf8");
      const metric = graded(JSON.parse(report) as JscpdReport, folder, tree);
      survey.versions.set("jscpd", version);
      return metric;
    });
  } catch (error) {
    survey.signal.throwIfAborted();
    const reason = `jscpd failed: ${messageOf(error)}`;
    return notMeasured(NAME, reason, "Check that `jscpd --version` works, and is 4 or later.");
  }
}

function graded({ statistics, duplicates }: JscpdReport, folder: string, { gaps }: Tree): Metric {
  const { percentage, lines } = statistics.total;
  if (!Number.isFinite(percentage)) throw new Error("its report has no percentage.");
  if (lines === 0) return notApplicable(NAME, "No source file is long enough to hold a copy.");
  const evidence = duplicates
    .sort(
      (a, b) =>
        b.lines - a.lines ||
        a.firstFile.name.localeCompare(b.firstFile.name, "en") ||
        a.firstFile.start - b.firstFile.start,
    )
    .map(({ lines: length, firstFile, secondFile }) => ({
      path: pathInRepo(firstFile.name, folder),
      line: firstFile.start,
      message: `${length} lines are repeated at ${pathInRepo(secondFile.name, folder)}:${secondFile.start}.`,
    }));
  return measured(NAME, {
    score: duplicationScore(percentage),
    summary: `${rounded(percentage, 2)}% of ${lines} lines are copies, in ${count(duplicates.length, "place")}.`,
    evidence,
    nextStep: `Merge copies until they are under 1%, starting with ${evidence[0]?.path ?? "the longest"}.`,
    gaps,
  });
}
