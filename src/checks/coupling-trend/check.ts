import { isoDay } from "../../domain/dates.js";
import { ruleScope } from "../../domain/globs.js";
import { type Gap, ran, unknown } from "../../domain/outcome.js";
import { count } from "../../domain/text.js";
import { changesBetween } from "../../graph/changes.js";
import { importGaps, languageGaps, parseGaps } from "../../graph/gaps.js";
import { codeGraph } from "../../graph/graph.js";
import { parsedLanguageOf } from "../../graph/languages.js";
import { findModules, moduleFinder } from "../../graph/modules.js";
import { graphAt, underPresentNames } from "../../graph/past.js";
import { shortHash } from "../../repo/history.js";
import { readLog } from "../../repo/history/read-log.js";
import type { Check } from "../check.js";
import { noSubjects, withoutHistory, readOrNote } from "../shared/coverage.js";
import { productScope } from "../shared/product-scope.js";
import { newlyCoupled } from "./coupled-files.js";
import { readSettings } from "../shared/trend-settings.js";
import { structuralDrift } from "../shared/structure.js";

const SETTINGS = { fanOut: { pattern: /fan[- ]?out\D{0,20}(\d+)/i, fallback: 5 } };

export const check: Check = async (context) => {
  const { repo, rule, now, stateFolder, signal } = context;
  const { values, since, period } = readSettings(rule, now, SETTINGS, "fan-out 8, 90 days");
  const inScope = ruleScope(rule);
  const isProduct = productScope(repo, rule);
  const include = (path: string): boolean => isProduct(path);
  const paths = (await repo.files()).filter(include);
  if (!paths.some(parsedLanguageOf))
    return noSubjects(rule, "TypeScript, JavaScript, Python or Go source files");
  const history = await repo.history();
  if (history !== "full") return withoutHistory(history, "The trend in coupling");
  const base = (await readLog(context)).at(since)?.hash;
  if (base === undefined) {
    return unknown(
      "shallow-history",
      `There is no commit from before ${isoDay(since)} to compare with.`,
      `Wait until the repository is ${period} old, or set a shorter Threshold, such as 30 days.`,
    );
  }

  const options = { stateFolder, signal, include };
  const files = await codeGraph(repo, options);
  const earlier = await underPresentNames(context, base, await graphAt(context, base, options));
  const modules = await findModules(repo, inScope);
  const folders = [...modules.folders, ...modules.others];
  const moduleOf = moduleFinder(folders);
  const structure = structuralDrift(earlier, files, {
    folders,
    moduleOf,
    maxFanOut: values.fanOut,
    since,
  });
  const written = files.filter(({ path }) => isProduct(path, readOrNote(repo, path, [])));
  const coupling = newlyCoupled(written, moduleOf, {
    previous: await changesBetween(context, new Date(2 * since.getTime() - now.getTime()), since),
    current: await changesBetween(context, since, now),
    period,
  });
  const unreadThen = parseGaps(earlier).map(({ path, message }): Gap => ({
    path,
    message: `At ${shortHash(base)}, ${message}`,
  }));
  return ran([...structure.observations, ...coupling.observations], {
    gaps: [...parseGaps(files), ...unreadThen, ...importGaps(files), ...languageGaps(paths)],
    notes: [
      `Compared ${count(files.length, "source file")} with commit ${shortHash(base)}, the last before ${isoDay(since)}.`,
      structure.note,
      coupling.note,
    ],
  });
};
