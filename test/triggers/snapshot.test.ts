import { readdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { takeSnapshot } from "../../src/triggers/snapshot/snapshot.js";
import { cli, runJson } from "../support/cli.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, tempFolder } from "../support/repo.js";
import { open } from "./support.js";

const RULES = {
  "Snapshot staleness": { Tool: "file date check" },
  "Shell | syntax": { Tool: "builtin:shell-syntax" },
};
const TODAY = "observability/snapshots/2027-01-04-snapshot.md";

test("is the remedy for Snapshot staleness, and runs no unapproved command", async () => {
  const repo = gitRepo({ "HARNESS.md": harnessText({ ...RULES, Touch: { Tool: "`touch ran`" } }) });
  const now = ["--now", "2027-01-04"];

  expect((await cli(repo, ["snapshot", "--dry-run", ...now])).stdout).toContain("| Touch |");
  expect(repo.has(TODAY)).toBe(false);
  expect((await cli(repo, ["snapshot", "--yes", ...now])).stdout).toContain(TODAY);

  expect(repo.read(TODAY)).toContain("| Snapshot staleness | clean | 0 |");
  expect(repo.read(TODAY)).toContain("| Touch | unknown (needs-approval) | – |");
  expect((await runJson(repo, now)).results[0].status).toBe("clean");
});

test("tells the change since the last one", async () => {
  const stale = RULES["Snapshot staleness"];
  const repo = gitRepo({ "HARNESS.md": harnessText({ ...RULES, Old: stale }), "a.sh": "fi\n" });
  await takeSnapshot(await open(repo, "2026-12-01"));
  const added = { Tool: "builtin:shell-strict-mode" };
  repo.commit({
    "HARNESS.md": harnessText({ ...RULES, New: added }),
    "b.sh": "fi\n",
    "c.sh": "fi\n",
  });

  const { text } = await takeSnapshot(await open(repo, "2027-01-04"));

  expect(text).toContain("since the snapshot of 2026-12-01. No longer declared: old.");
  expect(text).toContain("| Snapshot staleness | clean | 0 | none |");
  expect(text).toContain("| Shell \\| syntax | findings | 3 | +2, was 1 finding |");
  expect(text).toMatch(/\| New \|.*\| new rule \|/);
});

test("keeps what someone else wrote in today's file, however often it runs", async () => {
  const repo = gitRepo({ "HARNESS.md": harnessText(RULES), [TODAY]: "# Ours\n\nNotes.\n" });

  await takeSnapshot(await open(repo, "2027-01-04"));
  const once = repo.write({ [TODAY]: `${repo.read(TODAY)}\nMore notes.\n` }).read(TODAY);
  await takeSnapshot(await open(repo, "2027-01-04"));

  expect(once).toMatch(/^# Ours\n\nNotes\.\n\n<!--/);
  expect(repo.read(TODAY).replace(" with uncommitted changes", "")).toBe(once);
});

test("goes to the folder that the rule names, and never out of the repository", async () => {
  const rule = { "Snapshot staleness": { Paths: "`docs/health/`" } };
  const named = gitRepo({ "HARNESS.md": harnessText(rule) });
  const linked = gitRepo({ "HARNESS.md": harnessText(RULES) });
  const outside = tempFolder();
  symlinkSync(outside, linked.path("observability"));

  const { path } = await takeSnapshot(await open(named, "2027-01-04"));

  expect(path).toBe("docs/health/2027-01-04-snapshot.md");
  await expect(takeSnapshot(await open(linked))).rejects.toThrow("not a folder inside");
  expect(readdirSync(outside)).toEqual([]);
});
