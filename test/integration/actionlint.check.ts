import { readFileSync } from "node:fs";
import { execa } from "execa";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { harnessText } from "../support/harness.js";
import { gitRepo } from "../support/repo.js";
import { initYes, SOURCE } from "../triggers/support.js";

async function complaints(cwd: string) {
  const { stdout, shortMessage } = await execa("actionlint", { cwd, reject: false });
  return stdout || shortMessage;
}

const DEPENDENCY = {
  "package.json": JSON.stringify({ devDependencies: { "harness-gc": SOURCE } }),
};
const DAILY = { "HARNESS.md": harnessText({ A: { Frequency: "daily", Tool: "`true`" } }) };

test.each([
  ["the defaults", {}, {}],
  ["every option", DAILY, { agent: true, pullRequests: true }],
  ["a dev dependency", { ...DEPENDENCY, "pnpm-lock.yaml": "" }, { source: undefined }],
  ["every ecosystem", { "package.json": "{}", "uv.lock": "", "go.mod": "", "Cargo.lock": "" }, {}],
])("the workflow for %s passes actionlint", async (_, files, options) => {
  const repo = gitRepo(files);
  await initYes(repo, options);

  expect(await complaints(repo.root)).toBeUndefined();
});

test("this repository's workflows pass actionlint", async () => {
  expect(await complaints(process.cwd())).toBeUndefined();
});

test("the action passes actionlint, as a step and as the steps of a reusable workflow", async () => {
  const text = readFileSync("action.yml", "utf8");
  const { inputs, runs } = parse(text);
  const job = (steps: unknown[]) => ({ a: { "runs-on": "ubuntu-latest", steps } });
  const strings = Object.keys(inputs).map((name) => [name, { type: "string" }]);
  const repo = gitRepo({
    "action.yml": text,
    ".github/workflows/uses.yml": stringify({
      on: "push",
      jobs: job([{ uses: "./", with: { due: true } }]),
    }),
    ".github/workflows/steps.yml": stringify({
      on: { workflow_call: { inputs: Object.fromEntries(strings) } },
      jobs: job(runs.steps),
    }),
  });

  expect(await complaints(repo.root)).toBeUndefined();
});
