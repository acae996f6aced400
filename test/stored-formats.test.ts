// The fixture holds what a build of b24bb5a wrote, byte for byte. Never write it again with a later build.
import { execFileSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { expect, test } from "vitest";
import { publish } from "../src/engine/publish.js";
import { parseSavedReport } from "../src/report/saved-report.js";
import { stateFolder } from "../src/state/home.js";
import { takeTurn } from "../src/triggers/hook/turn.js";
import { cli } from "./support/cli.js";
import { runIn, workspaceIn } from "./support/engine.js";
import { startGitHub } from "./support/github/index.js";
import { gitRepo, plainFolder, TestRepo } from "./support/repo.js";

const stored = JSON.parse(
  readFileSync(new URL("fixtures/stored-by-b24bb5a.json", import.meta.url), "utf8"),
);
const NOW = ["--now", "2026-06-30"];

/** The repository and its state, with the last commit, a fix, or just before it. */
function restored({ withFix = false } = {}) {
  const repo = gitRepo();
  execFileSync("git", ["fast-import", "--quiet", "--force"], {
    cwd: repo.root,
    input: stored.history,
    stdio: "pipe",
  });
  repo.git("reset", "-q", "--hard", withFix ? "main" : "main^");
  const state = new TestRepo(stateFolder(realpathSync(repo.root), process.env)).write(stored.state);
  if (!withFix) state.write({ "last-fixes.json": null });
  return { repo, state };
}

const verdicts = ({ results }) =>
  results.map(({ rule, status, findings }) => [
    rule,
    status,
    findings.map(({ fingerprint, allowed }) => [fingerprint, allowed]),
  ]);

test("approvals, allowances, attestations, the contract, its baseline and a snapshot give the same verdicts", async () => {
  const report = await runIn(restored().repo, { trustCommands: false });
  // The model answered for the last rule after that report was made.
  expect(verdicts(report).slice(0, -1)).toEqual(verdicts(JSON.parse(stored.report)).slice(0, -1));
});

test("the record of runs still says what is due", async () => {
  const { results } = await runIn(restored().repo, { due: true });
  expect(results.filter(({ reason }) => reason !== "not-due").map(({ rule }) => rule)).toEqual([
    "claims",
  ]);
});

test("a finding of the last run can be allowed, and a model's finding is remembered", async () => {
  const { repo } = restored();
  const [todo] = JSON.parse(stored.report).results[1].findings;
  await cli(repo, ["allow", todo.fingerprint, "--reason", "Later", ...NOW]);

  const { allowances } = JSON.parse(repo.read(".harness-gc/allowances.json"));
  expect(allowances.map(({ reason }) => reason).sort()).toEqual(["Later", "Planned"]);
  expect((await cli(repo, ["brief", "claims", ...NOW])).stdout).toContain(
    "The code retries five times.",
  );
});

test("the hook goes on from its place in the rotation", async () => {
  const { repo, state } = restored();

  await takeTurn({ directory: repo.root, env: process.env, now: new Date("2026-06-30") }, () => {});

  const [before, after] = [stored.state["rotation.json"], state.read("rotation.json")].map((text) =>
    JSON.parse(text),
  );
  expect(after.tried.slice(0, -1)).toEqual(before.tried);
  expect(after.told).toMatchObject(before.told);
});

test("a fix in the journal can be undone", async () => {
  const { repo } = restored({ withFix: true });
  expect((await cli(repo, ["undo", "--yes"])).exitCode).toBe(0);
  expect([repo.read("notes.txt"), repo.git("status", "--porcelain")]).toEqual(["DRAFT\n", ""]);
});

test("a fix that was interrupted is rolled back", async () => {
  const { repo, state } = restored();
  state.write({ "fix-in-progress.json": stored.interruptedFix });
  repo.write({ "notes.txt": "Final\n" });
  await cli(repo, ["undo", "--yes"]);

  expect([repo.read("notes.txt"), state.has("fix-in-progress.json")]).toEqual(["DRAFT\n", false]);
});

test("a saved report opens whole", () => {
  expect(parseSavedReport(stored.report, "report.json")).toMatchObject(JSON.parse(stored.report));
});

test("a saved report's failure to file issues is known by its wording", () => {
  const failures = ["A fix failed.", "Issues could not be filed. GitHub answered 502."];
  const saved = JSON.stringify({ ...JSON.parse(stored.report), failures });
  expect(parseSavedReport(saved, "report.json").issueFailures).toEqual(failures.slice(1));
});

test("issues and the dashboard are known by their markers", async () => {
  const github = await startGitHub({ issues: structuredClone(stored.issues) });
  const { repo } = await workspaceIn(restored().repo);
  const saved = parseSavedReport(stored.report, "report.json");
  const report = await publish(saved, { repo, env: github.env });

  const numbers = ({ results }) =>
    results.flatMap(({ findings }) => findings.map(({ issue }) => issue));
  expect(numbers(report)).toEqual(numbers(saved));
  expect(report.publication?.dashboard).toBe(4);
  expect(github.state.issues.map(({ state }) => state)).toEqual(["open", "open", "open", "open"]);
});

test("a fleet's results make a board", async () => {
  const out = plainFolder(stored.fleet);
  expect(await cli(out, ["board", ".", ...NOW])).toMatchObject({ exitCode: 0, stderr: "" });
  expect(out.read("findings.csv")).toContain("TODO: add a footer");
});

test("init takes the files that it wrote for its own", async () => {
  const { repo } = restored();
  const { exitCode } = await cli(repo, ["init", "--yes", ...NOW]);

  expect(exitCode).toBe(0);
  expect(repo.read(".github/workflows/gc.yml")).toContain("example.com/acme/harness-gc.git");
  expect(JSON.parse(repo.read(".claude/settings.json")).hooks.Stop).toHaveLength(1);
});
