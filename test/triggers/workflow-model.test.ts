import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { repoWithStaleDocs } from "../fixes/support.js";
import { startGitHub } from "../support/github/index.js";
import { harnessText } from "../support/harness.js";
import { call, messagesServer, prose } from "../support/messages.js";
import { runnerPath, runWorkflow } from "./actions.js";
import { GC_YML, initYes } from "./support.js";

const RELEASED = readFileSync(
  new URL("../fixtures/gc-by-b24bb5a.yml.txt", import.meta.url),
  "utf8",
);
const HARNESS = harnessText({
  Docs: { Tool: "builtin:documentation-freshness", "Auto-fix": "true", Fix: "agent" },
});
const EDIT = { path: "docs/1.md", old: "It is in `lib/1.ts`.", new: "It is built in." };

test.each([
  ["as b24bb5a wrote it", false, "harness-gc/fixes"],
  ["once init has renewed it", true, "harness-gc/fix/docs"],
])("a model's fix goes only to a pull request, with the workflow %s", async (_, renew, branch) => {
  const github = await startGitHub();
  const model = await messagesServer(call(["edit_file", EDIT]), prose("Done."));
  const repo = repoWithStaleDocs(1).commit({ "HARNESS.md": HARNESS, [GC_YML]: RELEASED });
  if (renew) {
    await initYes(repo);
    repo.commit();
  }
  const main = repo.git("rev-parse", "main");
  const PATH = runnerPath();

  const { jobs } = await runWorkflow(repo, { env: { ...model.env, ...github.env, PATH } });

  expect(Object.values(jobs).flatMap(({ passed, log }) => (passed ? [] : log))).toEqual([]);
  expect(github.state.pulls.map(({ head }) => head)).toEqual([branch]);
  expect(repo.git("log", "-1", "--format=%b", branch)).toContain("A model wrote it");
  expect(repo.git("rev-parse", "main")).toBe(main);
});
