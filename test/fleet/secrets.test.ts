import { expect, test } from "vitest";
import type { Scanned } from "../../src/fleet/job.js";
import { publicScan } from "../../src/fleet/public-scan.js";
import { beginAttempt } from "../../src/fleet/unfinished.js";
import { cli } from "../support/cli.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder, tempFolder } from "../support/repo.js";
import { contentsOf, fleetOf, NOW, service } from "./support.js";
import { runFleetWorkflow } from "./workflow-steps.js";

const PLACE = "deploy/vault";
const line = (last: string) => `use("ghp_${"wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINU"}${last}");\n`;

/** A fleet of one system, with a secret in a file and another in its history. */
function leakyFleet() {
  const rules = {
    "Git secrets": { Tool: "builtin:git-secrets" },
    Scorecard: { Tool: "builtin:scorecard" },
    Leaks: { Tool: "`gitleaks detect`" },
  };
  const repo = service({ "HARNESS.md": harnessText(rules), [`${PLACE}/old.txt`]: line("x") });
  const commit = repo.git("rev-parse", "--short=7", "HEAD");
  repo.commit({ [`${PLACE}/old.txt`]: null, [`${PLACE}/new.txt`]: line("y") });
  const filesThatTell = (folder: string) =>
    Object.entries(contentsOf(folder))
      .filter(([, text]) => text.includes(PLACE) || text.includes(commit))
      .map(([path]) => path);
  return { ...fleetOf({ shop: { path: repo.root } }), filesThatTell };
}

test.each([
  [false, undefined, false, false],
  [false, "private", false, false],
  [true, undefined, true, false],
  [true, "private", true, true],
])(
  "the workflow where private is %s and the stated visibility %s has places on its branch: %s, on its site: %s",
  async (isPrivate, HARNESS_GC_VISIBILITY, isOnBranch, isOnSite) => {
    const { home, filesThatTell } = leakyFleet();
    const event = plainFolder({ event: JSON.stringify({ repository: { private: isPrivate } }) });
    const origin = gitRepo();
    const env = { GITHUB_EVENT_PATH: event.path("event"), HARNESS_GC_VISIBILITY };
    const site = await runFleetWorkflow(home, origin, env);

    expect(origin.git("log", "--patch", "fleet-history").includes(PLACE)).toBe(isOnBranch);
    expect(filesThatTell(site.root).length > 0).toBe(isOnSite);
    expect(site.read("findings.csv").includes("`harness-gc run git-secrets`")).toBe(!isOnSite);
    expect(site.read("index.html")).toContain("Security has a Critical finding");
    expect(site.read("index.html")).toContain("Pass --trust-commands");
  },
);

test("a local board shows the places, and --public takes them off its pages and changes no figure", async () => {
  const { home, out, scan, filesThatTell } = leakyFleet();
  await scan();
  const figures = () => home.read("out/systems.csv") + home.read("out/history.csv");
  await cli(home, ["board", "out"]);
  expect(filesThatTell(out)).toEqual(expect.arrayContaining(["findings.csv", "systems/shop.html"]));
  const before = figures();

  await cli(home, ["board", "out", "--public"]);
  expect(filesThatTell(out)).toEqual(["results/shop/latest.json"]);
  expect(figures()).toBe(before);

  await cli(home, ["fleet", "fleet.json", "--out", "out", "--public"]);
  expect(filesThatTell(out)).toEqual([]);
});

test("what semgrep found, and a fact that quotes a credential, lose their places too", async () => {
  const { scan, latest } = leakyFleet();
  await scan();
  const whole: Scanned = latest("shop");
  const { scorecard, readiness } = whole.score;
  const security = scorecard.criteria.find(({ id }) => id === "security");
  const nextStep = "keys/prod.pem:1: Fix what detected-private-key reports.";
  const evidence = [{ path: "keys/prod.pem", line: 1, message: "detected-private-key" }];
  Object.assign(security.metrics.at(-1), { evidence, nextStep });
  security.nextStep = scorecard.nextStep = nextStep;
  readiness.checks[0].evidence.push({ path: "keys/prod.sh", message: "TOKEN=[masked] make" });

  const shown = publicScan(whole);
  expect(JSON.stringify(shown)).not.toContain("keys/prod");
  expect(shown.score.scorecard.score).toBe(scorecard.score);
  expect(publicScan(shown)).toEqual(shown);
});

test("a public run does not take up the results of a stopped private one", async () => {
  const out = tempFolder();
  const resumes = async (isPublic: boolean) => {
    const settings = { offline: true, trustCommands: false, isPublic };
    const { isResumed, end } = await beginAttempt(out, { index: 1, count: 1 }, NOW, settings);
    end(false);
    return isResumed;
  };
  expect([await resumes(false), await resumes(true), await resumes(true)]).toEqual([
    false,
    false,
    true,
  ]);
});
