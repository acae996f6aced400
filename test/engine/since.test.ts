import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { publish } from "../../src/engine/publish.js";
import { markdownReport } from "../../src/report/markdown.js";
import { parseSavedReport } from "../../src/report/saved-report.js";
import { textReport } from "../../src/report/text.js";
import { cli } from "../support/cli.js";
import { code, repoWithRule, resultIn, runIn, workspaceIn } from "../support/engine.js";
import { plainFolder } from "../support/repo.js";

const DOCS = { Tool: "builtin:documentation-freshness" };
const PROSE = "A line that stays as it is.\n\n".repeat(10);
const since = "main";

function onBranch(fields: object, files = {}) {
  const repo = repoWithRule({ ...fields }, files);
  repo.git("checkout", "-qb", "work");
  return repo;
}

const paths = ({ findings }: { findings: { path?: string }[] }) => findings.map(({ path }) => path);

describe("what is new", () => {
  test("is committed, uncommitted or untracked, and what has gone is counted", async () => {
    const files = { "old.md": "[a](a.md)\n", "fixed.md": "[b](b.md)\n", "edited.md": "" };
    const repo = onBranch(DOCS, files)
      .commit({ "committed.md": "[c](c.md)\n", "fixed.md": "" })
      .write({ "edited.md": "[d](d.md)\n", "new.md": "[e](e.md)\n", "old.md": "\n\n[a](a.md)\n" });
    const before = repo.git("status", "--porcelain");

    for (const report of [await runIn(repo, { since }), await runIn(repo, { since })]) {
      expect(paths(report.results[0]!)).toEqual(["committed.md", "edited.md", "new.md"]);
      const saved = parseSavedReport(JSON.stringify(report), "report.json");
      expect(saved.results[0]!.resolved).toBe(1);
      for (const shown of [textReport(saved), markdownReport(saved)])
        expect(shown).toMatch(/3 new findings, 1 resolved[^]*1 older finding left out/);
    }
    expect(repo.git("status", "--porcelain")).toBe(before);
  });

  test("is measured from the merge base, not from where the ref is now", async () => {
    const repo = onBranch(DOCS, { "old.md": "[a](a.md)\n" }).commit({ "x.txt": "" });
    repo.git("checkout", "-q", "main");
    repo.commit({ "old.md": "" }).git("checkout", "-q", "work");

    expect(await resultIn(repo, { since })).toMatchObject({ status: "clean", resolved: 0 });
  });

  test.each(["committed", "staged", "untracked"])("follows a rename that is %s", async (how) => {
    const text = `${PROSE}[a](a.md)\n`;
    const repo = onBranch(DOCS, { "old.md": text });
    repo.write({ "old.md": null, "docs/moved.md": `${text}\n[b](b.md)\n` });
    if (how === "staged") repo.git("add", "-A");
    if (how === "committed") repo.commit();

    const { findings, resolved } = await resultIn(repo, { since });

    expect([findings.map(({ quote }) => quote), resolved]).toEqual([["b.md"], 0]);
  });

  test("is everything where the base had nothing to check", async () => {
    const repo = onBranch({ Tool: "builtin:shell-syntax" }).write({ "a.sh": "fi\n" });

    expect(await resultIn(repo, { since })).toMatchObject({
      findings: [{ path: "a.sh" }],
      notChecked: [],
      resolved: 0,
    });
  });

  test("is all that --fix fixes", async () => {
    const link = "[a](guide.md)\n";
    const repo = onBranch({ ...DOCS, "Auto-fix": "true" }, { "guide.md": PROSE, "old.md": link });
    repo.commit({ "guide.md": null, "manual.md": PROSE }).git("branch", "-f", "main");
    repo.commit({ "new.md": "[m](manual.md)\n" }).commit({ "manual.md": null, "b.md": PROSE });

    await runIn(repo, { since, fix: { apply: true, yes: true } });

    expect([repo.read("old.md"), repo.read("new.md")]).toEqual([link, "[m](b.md)\n"]);
  });
});

describe("a command", () => {
  test("runs at the base too, with the installed packages", async () => {
    const lint = "#!/bin/sh\n! grep -Hn bad *.txt | sed 's/:bad/:1: bad word/' | grep .\n";
    const files = { ".gitignore": "node_modules\n", "node_modules/lint": lint, "a.txt": "bad\n" };
    const repo = onBranch({ Tool: code("./node_modules/lint") }, files).write({ "b.txt": "bad\n" });

    expect(paths(await resultIn(repo, { since }))).toEqual(["b.txt"]);
  });

  test("that fails on both sides with no place is not simply clean", async () => {
    const repo = onBranch({ Tool: code("false") }).write({ "a.txt": "" });

    expect((await resultIn(repo, { since })).notChecked[0]!.message).toMatch(/at the base too/);
  });

  test("does not run a script of the base that nobody approved, and says so", async () => {
    const mark = plainFolder();
    const script = `#!/bin/sh\ntouch ${mark.path("ran")}\n`;
    const repo = onBranch({ Tool: code("./check.sh") }, { "check.sh": script });
    await cli(repo.commit({ "check.sh": "#!/bin/sh\nexit 1\n" }), ["approve", "--yes"]);

    const result = await resultIn(repo, { since, trustCommands: false });

    expect([result.status, result.resolved, mark.has("ran")]).toEqual([
      "findings",
      undefined,
      false,
    ]);
    expect(result.notChecked[0]!.message).toMatch(/base could not be checked.*may not be new/);
  });
});

test("a base that cannot be checked out is said to be unchecked", async () => {
  const repo = onBranch({ Tool: "builtin:shell-syntax" }, { "a.sh": "fi\n", "gone.txt": "gone\n" });
  const blob = repo.git("rev-parse", "HEAD:gone.txt");
  repo.commit({ "gone.txt": null });
  rmSync(repo.path(`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));

  const result = await resultIn(repo, { since });

  expect([paths(result), result.resolved]).toEqual([["a.sh"], undefined]);
  expect(result.notChecked[0]!.message).toMatch(/may not be new/);
});

test("a base that cannot be found has a remedy", async () => {
  const repo = onBranch(DOCS).commit({ "a.md": "" });
  const shallow = repo.clone({ shallow: true });
  const refused = (where: { root: string }, ref: string, remedy: RegExp) =>
    expect(runIn(where, { since: ref })).rejects.toMatchObject({
      remedy: expect.stringMatching(remedy),
    });

  for (const ref of ["mian", "", "--all", "main..work"]) await refused(repo, ref, /spelling/);
  await refused(repo.clone(), "main", /origin\/main/);
  await refused(plainFolder(), "main", /git repository/);
  await refused(shallow, "main", /fetch-depth: 0/);
  shallow.git("fetch", "-q", "--depth=1", "origin", "main:main");
  await refused(shallow, "main", /^Run `git fetch --unshallow`/);
});

test("it is never filed or counted in the schedule", async () => {
  const repo = onBranch(DOCS);

  for (const flag of ["--issues", "--due"])
    expect((await cli(repo, ["run", "--since", "main", flag])).exitCode).toBe(2);
  await expect(publish(await runIn(repo, { since }), await workspaceIn(repo))).rejects.toThrow(
    /--since/,
  );
});
