import { expect, test } from "vitest";
import { filesAt } from "../readiness/support.js";
import { measure, workflow } from "./support.js";

const scoreOf = async (metric: string, files: Record<string, string>) =>
  (await measure("deployment", { "a.js": "1;", ...files })).by[metric]?.score;

test.each([
  ...["RollingUpdate", "maxSurge", "maxUnavailable"].map(
    (word) => ["progressive-delivery", word, 3.5] as const,
  ),
  ...[
    "canary",
    "blueGreen",
    "argoproj.io",
    "Flagger",
    "Spinnaker",
    "CodeDeploy",
    "trafficRouting",
  ].map((word) => ["progressive-delivery", word, 5] as const),
  ...["livenessProbe", "readinessProbe", "healthcheck"].map(
    (word) => ["rollback", word, 3.5] as const,
  ),
  ...[
    "helm upgrade --atomic",
    "auto-rollback",
    "rollback-on-failure",
    "progressDeadlineSeconds",
    "AnalysisTemplate",
  ].map((word) => ["rollback", word, 5] as const),
  ...["preview", "ephemeral", "required status checks", "staging production"].map(
    (word) => ["pipeline-safety", word, 5] as const,
  ),
  ["pipeline-safety", "staging", 3.5],
  ["progressive-delivery", "# canary", 0],
  ["rollback", "git push --atomic", 0],
])("%s with %s scores %d", async (metric, word, score) => {
  expect(await scoreOf(metric, { "ops/web.yaml": `apiVersion: v1\nkind: Thing\n${word}\n` })).toBe(
    score,
  );
});

test.each([
  ["on: pull_request", 0],
  ["on: [push]", 3.5],
  ["on:\n  push:", 3.5],
  ["on: workflow_dispatch", 3.5],
  ["on:\n  merge_group:", 5],
])("a pipeline with %j scores %d", async (text, score) => {
  expect(await scoreOf("pipeline-safety", { ".github/workflows/ci.yml": text })).toBe(score);
});

test("words outside deployment earn nothing", async () => {
  const files = {
    "a.js": "canary();",
    ".github/workflows/README.md": "Deploy a canary.",
    "examples/k8s/a.yaml": "canary",
    ...workflow("npm i next@canary && vite preview"),
  };
  expect((await measure("deployment", files)).metrics.map(({ score }) => score)).toEqual([
    0, 0, 0, 5,
  ]);
});

test.each([
  ["apps/a/package.json", 5],
  ["apps/a/package.json apps/b/go.mod Dockerfile", 2],
  ["apps/a/package.json apps/b/go.mod apps/a/Dockerfile apps/b/Dockerfile", 5],
])("independence with %s scores %d", async (paths, score) => {
  expect(await scoreOf("independent-deployment", filesAt(paths))).toBe(score);
});

test("with nothing to deploy it is withheld", async () => {
  expect((await measure("deployment", { "a.md": "x" })).score).toBeNull();
});
