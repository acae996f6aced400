import { expect, test } from "vitest";
import { stockRulesFor } from "../../src/triggers/init/rules.js";
import { workspaceIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { gitRepo, plainFolder } from "../support/repo.js";
import { initYes, open } from "./support.js";

const offered = async (files) => (await stockRulesFor(await workspaceIn(plainFolder(files)))).ids;

test.each([
  ["a.rs", ["stale-todos"]],
  ["a_test.go", ["stale-todos", "orphaned-code", "skipped-tests", "lint-suppressions"]],
  ["web/.env.example", ["environment-variables"]],
  ["CHANGELOG.md", ["release-tag-completeness"]],
  [".claude-plugin/plugin.json", ["plugin-manifest-currency"]],
  ["REFLECTION_LOG.md", ["reflection-log-archival-of-promoted-entries"]],
])("for %s, init also offers %j", async (file, ids) => {
  expect(await offered({ [file]: "- **Date**: 2026-01-01\n- **Promoted**: aged-out\n" })).toEqual([
    ...(await offered({})),
    ...ids,
  ]);
});

const manifest = (json) => ({ "package.json": JSON.stringify(json) });
const KNIP = { devDependencies: { knip: "5" }, scripts: { unused: "knip" } };

test.each([
  [manifest(KNIP), ["dead-code"]],
  [
    manifest({ devDependencies: { fallow: "2" }, jscpd: {} }),
    ["dead-code-fallow", "duplicate-code"],
  ],
  [{ ".fallowrc.json": "{}", ".jscpd.json": "{}" }, ["dead-code-fallow", "duplicate-code"]],
  [{ "pyproject.toml": "[tool.vulture]\n" }, ["dead-code-vulture"]],
  [{ "requirements-dev.txt": "vulture==2.14\n" }, ["dead-code-vulture"]],
  [{ "requirements.txt": "# vulture\n", "web/.jscpd.json": "{}", "package.json": "{" }, []],
  [{ ...manifest(KNIP), "HARNESS.md": harnessText({ Unused: { Tool: "`npm run unused`" } }) }, []],
])("for the tools of %j, init offers %j", async (files, expected) => {
  const { ids } = await stockRulesFor(await open(gitRepo(files)));
  expect(ids.filter((id) => /^(?:dead|duplicate)-code/.test(id))).toEqual(expected);
});

test("init says that a tool's rule needs approval, and offers it once", async () => {
  const repo = gitRepo({ ".jscpd.json": "{}", "fallow.toml": "" });
  const { notes } = await initYes(repo);
  expect(notes.join("\n")).toContain("harness-gc approve dead-code-fallow duplicate-code");
  expect((await initYes(repo)).toPaste).toBeUndefined();
});
