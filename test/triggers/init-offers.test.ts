import { expect, test } from "vitest";
import { stockRulesFor } from "../../src/triggers/init/rules.js";
import { workspaceIn } from "../support/engine.js";
import { plainFolder } from "../support/repo.js";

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
