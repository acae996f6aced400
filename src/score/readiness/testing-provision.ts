import type { Evidence } from "../../domain/score.js";
import { count, lineAt } from "../../domain/text.js";
import { nameOf } from "../../domain/paths.js";
import { hasTestName, isInTestFolder } from "../../repo/path-kinds.js";
import { isFixture, isOwnTest } from "../project-files.js";
import type { Tree } from "../tree.js";
import type { Assess } from "./assessment.js";
import { findReadme } from "./root-readme.js";

const DEDICATED = /^tests?\/|(?:^|\/)__tests__\//;

export const testingProvision: Assess = (tree) => {
  const tests = tree.files.filter(
    (path) => (isOwnTest(tree.repo, path) || DEDICATED.test(path)) && !nameOf(path).startsWith("."),
  );
  const example = tests.find((path) => hasTestName(path) && !isFixture(path)) ?? tests[0];
  const isolated =
    tests.find((path) => isInTestFolder(path) && hasTestName(path)) ??
    tests.find((path) => DEDICATED.test(path));
  const guide = testingGuide(tree);
  const found = tests.filter((path) => !isFixture(path)).length || tests.length;
  return {
    score: (example ? 0.6 : 0) + (isolated ? 0.25 : 0) + (guide ? 0.15 : 0),
    summary: example
      ? `Tests are in ${count(found, "file")}, ${isolated ? "with a folder of their own" : "beside the code"}, and are ${guide ? "" : "not "}documented.`
      : "There are no tests.",
    evidence: [
      ...(example ? [{ path: example, message: "+0.6: There are tests." }] : []),
      ...(isolated ? [{ path: isolated, message: "+0.25: Tests have their own folder." }] : []),
      ...(guide ? [guide] : []),
    ],
    nextStep: nextStep(tests, isolated !== undefined, guide !== undefined),
  };
};

function testingGuide({ files, read }: Tree): Evidence | undefined {
  const message = "+0.15: Testing is documented.";
  const page = files.find((path) => /^test.*\.mdx?$/i.test(nameOf(path)) && !isFixture(path));
  if (page !== undefined) return { path: page, message };
  const path = findReadme(files);
  const text = (path && read(path)) ?? "";
  const mention = text.search(/\btest(?:s|ing)?\b/i);
  return mention === -1 ? undefined : { path, line: lineAt(text, mention), message };
}

function nextStep(tests: string[], isIsolated: boolean, isDocumented: boolean): string | null {
  if (tests.length === 0) return "Add tests that an agent can run to check its own change.";
  if (!isDocumented) return "Say how to run the tests, in the README or a TESTING.md.";
  if (isIsolated) return null;
  // Go's unit tests must stand beside their package.
  const kind = tests.every((path) => path.endsWith(".go")) ? "end-to-end tests" : "tests";
  return `Keep ${kind} in a folder of their own, such as test/.`;
}
