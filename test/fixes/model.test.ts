import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../support/cli.js";
import { code } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { apiError, call, messagesServer, prose } from "../support/messages.js";
import { plainFolder } from "../support/repo.js";
import { commitsOf, repoWithStaleDocs } from "./support.js";

const edit = (path: string, old: string, to: string): [string, unknown] => [
  "edit_file",
  { path, old, new: to },
];
const FIXED = call(edit("docs/1.md", "It is in `lib/1.ts`.", "It is built in."));
const UNATTENDED = harnessText({
  Docs: { Tool: "builtin:documentation-freshness", "Auto-fix": "true", Fix: "agent" },
  Title: { Tool: code("sed -i s/Guide/Manual/ docs/1.md"), "Auto-fix": "true" },
});

test("fix --agent lets the model read and edit, and nothing else", async () => {
  const repo = repoWithStaleDocs(1);
  const wrong = call(
    ["read_file", { path: "docs/1.md" }],
    edit("HARNESS.md", "Docs", "x"),
    edit("../a", "", "x"),
    edit("docs/1.md", "absent", ""),
    ["bash", {}],
  );
  const server = await messagesServer(wrong, FIXED, prose("Done."));

  const { stdout } = await cli(
    repo,
    ["fix", "--agent", "--model", "a-model", "--format", "json"],
    server,
  );

  expect(
    server.requests[0]?.tools
      .map(({ name }) => name)
      .filter((name) => !/^(git|read|list|search)/.test(name)),
  ).toEqual(["edit_file"]);
  expect(server.said(1).map(({ is_error }) => is_error)).toEqual([false, true, true, true, true]);
  expect(JSON.parse(stdout).summary).toMatchObject({ autoFixed: 1, tokens: { inputTokens: 300 } });
  expect(repo.git("log", "-1", "--format=%b")).toContain("A model wrote it (a-model)");
});

test.each([
  [apiError(401, "authentication_error"), "2m", /answered 401/],
  ["hang" as const, "2s", /stopped after 2 s/],
])("a model that fails after an edit commits nothing", async (failure, limit, cause) => {
  const repo = repoWithStaleDocs(1);
  const server = await messagesServer(FIXED, failure);

  const { exitCode, stdout } = await cli(repo, ["fix", "--agent", "--timeout", limit], server);

  expect([exitCode, stdout, commitsOf(repo)]).toEqual([3, expect.stringMatching(cause), 2]);
});

test("unattended, Fix: agent commits nothing, and a rule without it asks no model", async () => {
  const server = await messagesServer(FIXED, prose("Done."));
  await cli(repoWithStaleDocs(1), ["run", "--agent", "--fix"], server);
  expect(server.requests).toEqual([]);

  const repo = repoWithStaleDocs(1).commit({ "HARNESS.md": UNATTENDED });
  const { stdout } = await cli(repo, ["run", "docs", "--agent", "--fix"], server);

  expect([stdout, commitsOf(repo)]).toEqual([expect.stringContaining("through a pull request"), 3]);
});

test("an unattended run gives each rule a patch that stands alone, and the text of its pull request", async () => {
  const repo = repoWithStaleDocs(1).commit({ "HARNESS.md": UNATTENDED });
  const out = plainFolder({ "gone.patch": "Harness-GC-Rule: gone\n", "mine.patch": "mine" });
  const server = await messagesServer(FIXED, prose("Done."));

  const { stdout } = await cli(
    repo,
    ["run", "--agent", "--trust-commands", "--patch-dir", out.root, "--format", "json"],
    server,
  );

  const report = JSON.parse(stdout);
  expect(report.results.map(({ fix }) => fix.patch)).toEqual(["docs.patch", "title.patch"]);
  expect(readdirSync(out.root)).toEqual(["docs.patch", "mine.patch", "title.patch"]);
  repo.clone().git("apply", out.path("title.patch"));
  expect((await cli(repo, ["apply", out.path("docs.patch")])).exitCode).toBe(0);
  expect(repo.git("log", "-1", "--format=%B")).toMatch(
    /^Fix 1 finding of Docs[^]*A model wrote it/,
  );

  report.results[0].findings[0].issue = 7;
  const text = await cli(repo, ["report", "-", "--pull-request", "docs"], {
    input: JSON.stringify(report),
  });
  expect(text.stdout).toMatch(
    /^Fix 1 finding of Docs\n\n[^]*docs\/1.md:5[^]*ran again[^]*A model wrote it[^]*\nCloses #7\n\n<!-- harness-gc proposes \w+ -->$/,
  );
});
