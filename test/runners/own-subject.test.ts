import { expect, test } from "vitest";
import { examine } from "../../src/commands/doctor.js";
import { resultIn, workspaceIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo } from "../support/repo.js";

const OWN = "Whether the Grafana dashboards of retired services were exported to cold storage";

test.each([
  [{ "What it checks": OWN, Enforcement: "agent" }, "needs-agent"],
  [{ "What it checks": OWN, Tool: "look at the bucket" }, "no-command"],
  [{ "What it checks": OWN, Tool: "builtin:observability-archive" }, "not-applicable"],
  [{ "What it checks": "Whether snapshots over 6 months old are archived" }, "not-applicable"],
])("a stock name with %j is %s", async (fields, reason) => {
  const repo = gitRepo({ "HARNESS.md": harnessText({ "Observability archive": fields }) });
  expect((await resultIn(repo)).reason).toBe(reason);
});

test.each([
  ["Orphaned code", { "What it checks": "Whether any SQL stored procedure is never called" }, 1],
  [
    "Environment variables",
    { "What it checks": "Whether Helm values match Terraform variables" },
    1,
  ],
  ["Snapshot staleness", { "What it checks": "Whether Jest snapshots are obsolete" }, 1],
  [
    "Snapshot staleness",
    { "What it checks": "Whether the health snapshot is under 30 days old" },
    0,
  ],
  ["Documentation freshness", { "What it checks": "README.md is reviewed weekly for rot" }, 0],
  ["Orphaned code", { "What it checks": OWN, Tool: "builtin:orphaned-code" }, 0],
])("%s with %j stays bound, with %i word of what was checked", async (name, fields, times) => {
  const repo = gitRepo({
    "HARNESS.md": harnessText({ [name]: fields }),
    ".env.example": "A_B=\n",
    "a.js": "process.env.A_B;\n",
  });
  const { runner, notChecked } = await resultIn(repo);
  const { diagnoses } = await examine(await workspaceIn(repo));
  expect(runner.kind).toBe("builtin");
  for (const said of [notChecked, diagnoses])
    expect(said.filter(({ message }) => message.includes("checks only whether"))).toHaveLength(
      times,
    );
});
