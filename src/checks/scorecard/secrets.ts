import { createRequire } from "node:module";
import { isForTests } from "../../repo/path-kinds.js";
import type { Flaw, Inspection, StandingOf } from "../../score/scorecard/survey.js";
import type { CheckContext } from "../check.js";
import { check as gitSecrets } from "../git-secrets/check.js";

const SAMPLE = /(?:^|\/)(?:seeds?[./]|(?:test|dummy|fake)[^/]*\.(?:pem|key)$)/;

/** The credentials in the working tree. History is left out, so that every depth of clone scores the same. */
export async function inspectSecrets(
  context: CheckContext,
  standingOf: StandingOf,
): Promise<Inspection> {
  const outcome = await gitSecrets({ ...context, rule: { ...context.rule, threshold: "0" } });
  if (outcome.status !== "ran")
    return { status: "not-applicable", reason: outcome.detail, nextStep: null };
  const flaws = outcome.observations.map((found): Flaw => {
    if (!isTestData(found.path ?? "")) return { ...found, ...standingOf(found, "git-secrets") };
    return { ...found, severity: "info", message: `${found.message} It is taken for test data.` };
  });
  const { version } = createRequire(import.meta.url)(
    "@secretlint/secretlint-rule-preset-recommend/package.json",
  ) as {
    version: string;
  };
  return {
    status: "ran",
    flaws,
    gaps: (outcome.gaps ?? []).filter(({ path }) => path !== undefined),
    covered: "the working tree",
    scanner: { name: "secretlint", version },
  };
}

function isTestData(path: string): boolean {
  return isForTests(path) || SAMPLE.test(path);
}
