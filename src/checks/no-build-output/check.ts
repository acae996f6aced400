import { posix } from "node:path";
import { groupBy } from "../../domain/collections.js";
import type { Observation } from "../../domain/finding.js";
import { isWithin, ruleScope } from "../../domain/globs.js";
import { ran, skipped } from "../../domain/outcome.js";
import { count, listSome, shellWord } from "../../domain/text.js";
import { fileKinds, NOT_THE_PRODUCT } from "../../repo/file-kinds.js";
import { splitNul } from "../../repo/git.js";
import { isPipeline } from "../../score/ci-files.js";
import type { Check } from "../check.js";
import { noSubjects, readOrNote } from "../shared/coverage.js";
import { COMPILED, isOutputName, outputEvidence } from "./build-folders.js";
import { namedFolders } from "../shared/rule-text.js";

export const check: Check = async ({ repo, rule }) => {
  if (!repo.isGit)
    return skipped("not-applicable", "This folder is no git repository, so nothing is tracked.");
  const tracked = [...(await repo.tracked()).keys()].filter(ruleScope(rule));
  if (tracked.length === 0) return noSubjects(rule, "tracked files");
  const named = namedFolders(repo, rule).filter((folder) => !isOutputName(folder));
  const ignored = new Set(
    splitNul(await repo.git(["ls-files", "-zci", "--exclude-per-directory=.gitignore"])),
  );
  const pipelines = (await repo.files())
    .filter(isPipeline)
    .map((path) => readOrNote(repo, path, []))
    .join("\n");
  const isSample = (path: string): boolean =>
    rule.paths.length === 0 && fileKinds(repo).isAny(path, NOT_THE_PRODUCT);
  const observations: Observation[] = [];
  const [samples, sources]: [string[], string[]] = [[], []];

  // A folder that turns out to be source is searched again, below its own name.
  const search = (paths: string[], depth: number): void => {
    for (const [folder, files] of groupBy(paths, (path) => suspectFolder(path, depth, named))) {
      if (folder === undefined) {
        observations.push(
          ...compiledFiles(files.filter((path) => COMPILED.test(path) && !isSample(path))),
        );
        continue;
      }
      const isNamed = named.includes(folder);
      if (!isNamed && isSample(folder)) {
        samples.push(folder);
        continue;
      }
      const evidence = isNamed
        ? "The rule names this folder."
        : outputEvidence(repo, folder, files, { ignored, pipelines });
      if (evidence) observations.push(outputFolder(folder, files, evidence));
      else {
        sources.push(folder);
        search(files, folder.split("/").length);
      }
    }
  };
  search(tracked, 0);

  const notes = Object.entries({
    "Also looked for, from the rule's text": named,
    "Taken for source, or for a GitHub Action that must be committed": sources,
    "Left out as part of tests, examples or vendored code": samples,
  }).flatMap(([what, folders]) =>
    folders.length > 0 ? [`${what}: ${listSome(folders, 3)}.`] : [],
  );
  return ran(observations, { notes });
};

/** The outermost folder of a path, from `depth` down, that is named like output. */
function suspectFolder(path: string, depth: number, named: string[]): string | undefined {
  const steps = path.split("/").slice(0, -1);
  const at = steps.findIndex((step, index) => index >= depth && isOutputName(step));
  return (
    named.find((folder) => isWithin(path, folder)) ??
    (at < 0 ? undefined : steps.slice(0, at + 1).join("/"))
  );
}

function outputFolder(path: string, files: string[], evidence: string): Observation {
  return {
    subject: "folder",
    path,
    message: `${path}/ is generated, and git tracks ${count(files.length, "file")} in it.`,
    evidence,
    remedy: `Run \`git rm -r --cached -- ${shellWord(path)}\` and add it to .gitignore.`,
  };
}

function compiledFiles(paths: string[]): Observation[] {
  return [...groupBy(paths, (path) => posix.extname(path))].map(([extension, files]) => ({
    subject: extension,
    path: files[0],
    message: `Git tracks ${count(files.length, `compiled ${extension} file`)}.`,
    evidence: listSome(files),
    remedy: `Remove them with \`git rm --cached\` and add *${extension} to .gitignore.`,
  }));
}
