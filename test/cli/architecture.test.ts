import { expect, test } from "vitest";
import { contract, core, SOURCES, ui } from "../checks/architecture/support.js";
import { cli, runJson } from "../support/cli.js";
import { harnessText } from "../support/harness.js";
import { gitRepo } from "../support/repo.js";

const REACH = 'import "../core/db.js";\n';
const architecture = (repo: { root: string }, ...args: string[]) =>
  cli(repo, ["architecture", ...args]);

test("a contract is drafted, a violation is baselined, and the baseline may then only fall", async () => {
  const repo = gitRepo(SOURCES);
  expect(await architecture(repo, "check")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("architecture init"),
  });
  expect((await architecture(repo, "init")).stdout).toContain("2 components");
  expect((await architecture(repo, "init")).exitCode).toBe(2);

  repo.write({ "src/ui/old.ts": REACH });
  expect(await architecture(repo, "check")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("src/ui/old.ts:1"),
  });
  expect((await architecture(repo, "baseline")).stdout).toContain("Violations: 1.");
  expect((await architecture(repo.commit(), "check", "--against", "HEAD")).exitCode).toBe(0);

  repo.write({ "src/ui/new.ts": REACH });
  expect(await architecture(repo, "baseline")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("src/ui/new.ts"),
  });
  expect(repo.git("diff")).toBe("");
  await architecture(repo, "baseline", "--accept-new");
  const { exitCode, stdout } = await architecture(
    repo,
    "check",
    "--against",
    "HEAD",
    "--format",
    "json",
  );
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout).results).toMatchObject([
    { status: "clean" },
    { findings: [{ kind: "weakened" }] },
  ]);
});

test("what was not checked fails only with --strict, and a misspelt key is exit 2", async () => {
  const repo = gitRepo({ ...SOURCES, ...contract(), "src/ui/a.ts": 'import "./gone";' });
  expect(await architecture(repo, "check")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining("./gone"),
  });
  expect((await architecture(repo, "check", "--strict")).exitCode).toBe(1);
  expect(await architecture(repo.write(contract({ rule: [] })), "check")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("Did you mean rules?"),
  });
});

test("the check is the declared rule, so one allowance serves both", async () => {
  const harness = harnessText({
    Boundaries: { Tool: "builtin:architecture" },
    Architecture: { Tool: "`false`" },
  });
  const repo = gitRepo({ ...SOURCES, ...contract(), "src/ui/a.ts": REACH, "HARNESS.md": harness });
  const [{ fingerprint }] = (await runJson(repo, ["boundaries"])).results[0].findings;
  await cli(repo, ["allow", fingerprint, "--reason", "Goes with the old page."]);
  expect((await architecture(repo, "check")).exitCode).toBe(0);
});

test("show gives text, JSON and Mermaid, in which an id stays text", async () => {
  const components = [{ ...ui, id: 'u"i]', requires: [] }, core];
  const repo = gitRepo({ ...SOURCES, ...contract({ components }) });
  const text = (await architecture(repo, "show", "core")).stdout;
  expect(text).toContain("Whole contract: 1 finding, 0 not checked.");
  expect(text).toContain('imported by: u"i] (1, not allowed)');
  expect(JSON.parse((await architecture(repo, "show", "--format", "json")).stdout)).toMatchObject({
    components: [{ files: 1 }, { id: "core", files: 2 }],
    dependencies: [{ to: "core", imports: 1, allowed: false }],
  });
  expect((await architecture(repo, "show", "--format", "mermaid")).stdout).toContain(
    'c0["u#34;i#93;"]\n  c1["core"]\n  c0 -.->|1 not allowed| c1',
  );
  expect((await architecture(repo, "show", "cor")).stderr).toContain("Did you mean core?");
});

test("where HARNESS.md has no such rule, it runs the stock one", async () => {
  const repo = gitRepo({ ...SOURCES, ...contract() });
  const own = await architecture(repo, "check", "--format", "json");
  const stock = await cli(repo, ["run", "architecture", "--format", "json"]);
  expect(JSON.parse(own.stdout).rules).toEqual(JSON.parse(stock.stdout).rules);
});
