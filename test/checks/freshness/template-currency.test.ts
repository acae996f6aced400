import { expect, test } from "vitest";
import { check } from "../../../src/checks/template-currency.js";
import { parseHarness } from "../../../src/harness/parse.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { type Files, plainFolder } from "../../support/repo.js";

const harness = parseHarness("# Harness\n\n<!-- template-version: 0.10.0 -->\n", "HARNESS.md");
const plugin = (folder: string, version: string, name = "ai-literacy-superpowers") => ({
  [`${folder}/.claude-plugin/plugin.json`]: JSON.stringify({ name, version }),
});
const run = async (files: Files, overrides = {}) =>
  places(await runCheck(check, plainFolder(files), { harness, env: {}, ...overrides }));

test("compares with the template's plugin, not with any other", async () => {
  const other = plugin("a", "9.0.0", "other");
  expect(await run({ ...other, ...plugin("b", "0.10.0") })).toEqual([]);
  expect(await run({ ...other, ...plugin("b", "0.11.0") })).toEqual(["HARNESS.md:3"]);
  expect(await run(other)).toBe("tool-missing");
  expect(await run({ ...other, "a/templates/HARNESS.md": "" })).toEqual(["HARNESS.md:3"]);
  expect(await run(other, { rule: { paths: ["a"] } })).toEqual(["HARNESS.md:3"]);
});

test("finds the newest installed release", async () => {
  const cache = ".claude/plugins/cache/market/ai-literacy-superpowers";
  const home = plainFolder({
    ...plugin(`${cache}/0.9.0`, "0.9.0"),
    ...plugin(`${cache}/0.10.0`, "0.10.0"),
  });
  expect(await run({}, { env: { HOME: home.root } })).toEqual([]);
  const CLAUDE_PLUGIN_ROOT = plainFolder(plugin(".", "1.0.0")).root;
  expect(await run({}, { env: { CLAUDE_PLUGIN_ROOT } })).toEqual(["HARNESS.md:3"]);
});

test("needs a marker, and a manifest that can be read", async () => {
  expect(await run(plugin("a", "1.0.0"), { harness: undefined })).toBe("not-applicable");
  const damaged = { "plugin.json": "{\n,", "templates/HARNESS.md": "" };
  await expect(run(damaged)).rejects.toThrow("plugin.json:2");
});
