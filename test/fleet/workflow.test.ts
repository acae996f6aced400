import { expect, test } from "vitest";
import { gitRepo, pathWith, plainFolder } from "../support/repo.js";
import { fleetOf, service } from "./support.js";
import { runFleetWorkflow, runStep } from "./workflow-steps.js";

test("two runs of the workflow keep a history, and publish the pages without the raw results", async () => {
  const { home } = fleetOf({ web: { path: service().root }, api: { path: service().root } });
  const origin = gitRepo();
  for (const scans of [1, 2]) {
    const site = await runFleetWorkflow(home, origin);

    expect(site.read("history.csv").match(/,scanned,/g)).toHaveLength(2 * scans);
    expect([site.has("systems/web.html"), site.has("results")]).toEqual([true, false]);
    expect(origin.git("rev-list", "--count", "fleet-history")).toBe(String(scans));
  }
});

test.each(["", "harness-gc"])("it never installs by name: %j", async (HARNESS_GC_SOURCE) => {
  const env = { HARNESS_GC_SOURCE, PATH: pathWith({ npm: "exit 0" }) };
  await expect(
    runStep("scan", "Install harness-gc", plainFolder().root, env),
  ).rejects.toMatchObject({
    stdout: expect.stringContaining("::error::Set HARNESS_GC_SOURCE"),
  });
});
