import { expect, test } from "vitest";
import { resultIn } from "../support/engine.js";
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
