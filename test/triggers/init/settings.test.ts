import fc from "fast-check";
import { expect, test } from "vitest";
import { mergedSettings } from "../../../src/triggers/init/settings.js";
import { gitRepo } from "../../support/repo.js";
import { initYes, SETTINGS } from "../support.js";

const THEIRS = {
  model: "théirs",
  permissions: { allow: ["Bash(ls *)"], ask: ["Edit(/HARNESS.md)"] },
  hooks: { Stop: [{ hooks: [{ type: "command", command: "./notify.sh" }] }] },
};

test("keeps every setting, and adds nothing twice", () => {
  const others = fc.dictionary(fc.stringMatching(/^x\w{0,8}$/), fc.jsonValue({ maxDepth: 2 }));
  const indents = fc.constantFrom("", "  ", "    ", "\t");
  fc.assert(
    fc.property(others, indents, (more, indent) => {
      const text = JSON.stringify({ ...more, ...THEIRS }, null, indent);
      const merged = mergedSettings(text);

      const { permissions, hooks, ...rest } = JSON.parse(merged);
      expect(JSON.stringify(rest)).toBe(JSON.stringify({ ...more, model: THEIRS.model }));
      expect(permissions.allow).toEqual(THEIRS.permissions.allow);
      expect(permissions.ask).toEqual([...new Set(permissions.ask)]);
      expect(hooks.Stop).toEqual([THEIRS.hooks.Stop[0], expect.anything()]);
      expect(mergedSettings(merged)).toBe(merged);
    }),
  );
});

test("keeps the file's own layout, line endings and byte-order mark", async () => {
  const start = '\ufeff{\r\n\t"env": {"A": "1",   "B": 1.0},\r\n';
  const repo = gitRepo({ [SETTINGS]: `${start}\t"model": "x"\r\n}\r\n` });

  await initYes(repo);

  expect(repo.read(SETTINGS).slice(0, start.length)).toBe(start);
  expect(repo.read(SETTINGS)).not.toMatch(/[^\r]\n|^ /m);
});

test("renews its own old hook, and adds none beside the user's own or the plugin", () => {
  const current = mergedSettings("");
  const own = { hooks: { Stop: [{ hooks: [{ command: "npx --no harness-gc hook" }] }] } };
  const plugin = { enabledPlugins: { "harness-gc@harness-gc": true } };

  expect(mergedSettings(current.replace(/template \d+/, "template 0"))).toBe(current);
  expect(JSON.parse(mergedSettings(JSON.stringify(own))).hooks).toEqual(own.hooks);
  expect(JSON.parse(mergedSettings(JSON.stringify(plugin))).hooks).toBeUndefined();
});

test.each([
  ['{\n  "a": 1,\n}', ":3: This is not valid JSON"],
  ["[]", ":1: This is not a JSON object"],
  ['{\n"hooks": {"Stop": {}}}', ":2: hooks.Stop is not a JSON array"],
  ['{"permissions": null}', ":1: permissions is not a JSON object"],
])("refuses %j before anything is written", async (text, message) => {
  const repo = gitRepo({ [SETTINGS]: text });

  await expect(initYes(repo)).rejects.toThrow(SETTINGS + message);
  expect(repo.git("status", "--porcelain")).toBe("");
});
