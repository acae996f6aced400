import { format } from "prettier";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { mergedSettings } from "../../../src/triggers/init/settings.js";
import { gitRepo } from "../../support/repo.js";
import { COMMAND, GC_YML, initYes } from "../support.js";

test("Prettier leaves all that init writes as it is", async () => {
  const repo = gitRepo({ "go.mod": "module x\n", "a.sh": "set -e\n" });

  const { written } = await initYes(repo, { all: true, agent: true, pullRequests: true });

  expect(written).toHaveLength(6);
  for (const filepath of written) {
    expect(await format(repo.read(filepath), { filepath })).toBe(repo.read(filepath));
  }
});

test.each([
  '{"permissions": {"allow": ["Bash(ls)"], "deny": ["x"]}}',
  '{"env": {"A": "1"}, "enabledMcpjsonServers": ["a", "b"]}',
  '{\n"permissions": {\n"allow": ["Bash(ls)"]}}',
  '{\n"permissions": {"ask": ["Bash(rm *)"]}, "hooks": {"Stop": []}}',
])("settings that Prettier has formatted stay so: %j", async (text) => {
  const merged = mergedSettings(await format(text, { parser: "json" }));

  expect(await format(merged, { parser: "json" })).toBe(merged);
});

test("files in the team's own style are still init's to renew", async () => {
  const repo = gitRepo({ "go.mod": "module x\n" });
  await initYes(repo, { pullRequests: true });
  const before = parse(repo.read(GC_YML));
  for (const filepath of [GC_YML, COMMAND]) {
    const style = { filepath, singleQuote: true, tabWidth: 4 };
    repo.write({ [filepath]: await format(repo.read(filepath), style) });
  }

  expect(await initYes(repo, { source: undefined })).toMatchObject({ written: [], notes: [] });
  expect((await initYes(repo, { source: undefined, agent: true })).written).toEqual([GC_YML]);

  const after = parse(repo.read(GC_YML));
  expect(after.env).toEqual(before.env);
  expect(after.jobs["pull-request"]).toEqual(before.jobs["pull-request"]);
  expect(after.jobs.check.steps.slice(0, -4)).toEqual(before.jobs.check.steps.slice(0, -4));
});
