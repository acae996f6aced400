import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { code, repoWithRule, resultIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { tempFolder } from "../support/repo.js";

const untrusted = { trustCommands: false };
const sayYes = { ...untrusted, askApproval: async () => true };

test("a command does not run on sight, and --yes on run does not approve it", async () => {
  const mark = `${tempFolder()}/ran`;
  const repo = repoWithRule({ Tool: code(`touch ${mark}`) });

  const { stdout } = await cli(repo, ["run", "--yes"]);

  expect(stdout).toContain("needs-approval");
  expect(stdout).toContain(`touch ${mark}`);
  expect((await cli(repo, ["approve"])).exitCode).toBe(2);
  expect((await resultIn(repo, untrusted)).reason).toBe("needs-approval");

  await cli(repo, ["approve", "Sample", "--yes"]);

  expect((await resultIn(repo, untrusted)).status).toBe("clean");
  expect(repo.git("status", "--porcelain", "--ignored")).toBe("");
  expect((await resultIn(repo.clone(), untrusted)).reason).toBe("needs-approval");
});

const manifest = (check, version = "1.0.0") => JSON.stringify({ version, scripts: { check } });
const FILES = {
  "bin/a.sh": "#!/bin/sh\n",
  "b.mjs": "",
  Makefile: "check:\n",
  "package.json": manifest("node b.mjs"),
  "data.txt": "x",
};

test.each([
  ["bin/a.sh", { "bin/a.sh": "#!/bin/sh\n: changed" }],
  ["cd bin && bash a.sh", { "bin/a.sh": ": changed" }],
  ['bash -c "timeout 5 node --no-warnings b.mjs"', { "b.mjs": "1" }],
  ['"$PWD/bin/a.sh"', { "bin/a.sh": "#!/bin/sh\n: changed" }],
  ["make check", { Makefile: "check:\n\ttrue\n" }],
  ["npm run check", { "package.json": manifest("true") }],
  ["npm run check", { "b.mjs": "1" }],
  ["true", { "HARNESS.md": harnessText({ Sample: { Tool: code("true; true") } }) }],
  ["true", { "HARNESS.md": harnessText({ Sample: { Tool: code("true"), Env: "GH_TOKEN" } }) }],
  ["true", { "HARNESS.md": harnessText({ Sample: { Tool: code("true"), Fix: code("rm x") } }) }],
])("%s asks again after %j", async (command, change) => {
  const repo = repoWithRule({ Tool: code(command) }, FILES);
  expect((await resultIn(repo, sayYes)).reason).not.toBe("needs-approval");

  expect(await resultIn(repo.write(change), untrusted)).toMatchObject({
    reason: "needs-approval",
    detail: expect.stringContaining("changed since it was approved"),
    broken: true,
  });
});

test.each([
  ["cat data.txt b.mjs", { "data.txt": "y", "b.mjs": "1" }],
  ["npm run check", { "package.json": manifest("node b.mjs", "2.0.0") }],
  ["true", { "HARNESS.md": harnessText({ Sample: { Tool: code("true"), Frequency: "monthly" } }) }],
])("%s stays approved after %j", async (command, change) => {
  const repo = repoWithRule({ Tool: code(command) }, FILES);
  await resultIn(repo, sayYes);

  expect((await resultIn(repo.write(change), untrusted)).status).toBe("clean");
});

test("state inside the repository is refused, since it could hold approvals", async () => {
  const repo = repoWithRule({ Tool: code("true") });

  expect(await cli(repo, ["run"], { env: { HARNESS_GC_HOME: repo.path(".state") } })).toMatchObject(
    { exitCode: 2, stderr: expect.stringContaining("inside the repository") },
  );
});
