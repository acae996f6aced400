import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, applyFixes, found, run } from "./support.js";

test.each([
  ['["guides/a/fire.md", "guides/b/cool.md"]', '%{"art" => "assets"}'],
  ['Path.wildcard("guides/**/*.md")', '"art"'],
])("ExDoc finds the guides %s by name, and copies assets", async (extras, assets) => {
  const repo = gitRepo({
    "mix.exs": `[docs: [extras: ${extras}, assets: ${assets}]]\n`,
    "guides/a/fire.md":
      "[a](cool.md) ![b](assets/kiln.svg)\n\n[c](glaze.md) ![d](assets/pot.svg)\n",
    "guides/b/cool.md": "# Cool\n",
    "art/kiln.svg": "<svg/>",
  });
  expect((await found(repo)).sort()).toEqual([
    "guides/a/fire.md:3 assets/pot.svg",
    "guides/a/fire.md:3 glaze.md",
  ]);
});

test("a site serves the Markdown in its public folder from its top", async () => {
  const repo = gitRepo({
    "docs/.vitepress/config.ts": "export default {}\n",
    "docs/index.md": "[a](/files/fire.md)\n\n[b](/files/glaze.md)\n",
    "docs/files/use.md": "# Use\n",
    "docs/public/files/fire.md": "# Fire\n",
  });
  expect(await found(repo)).toEqual(["docs/index.md:3 /files/glaze.md"]);
});

test.each([
  ["packages/fire", { "packages/fire/apm.yml": "name: fire\n" }, 1],
  [".agents/skills/fire", { "apm.lock.yaml": "files:\n- .agents/skills/fire/SKILL.md\n" }, 1],
  ["packages/fire", { "apm.yml": "name: kiln\n" }, 2],
])("a link out of the skill %s, beside %j", async (skill, files, count) => {
  const page = "[a](../../agents/potter.md)\n\n[b](notes/heat.md)\n";
  const repo = gitRepo({ ...files, [`${skill}/SKILL.md`]: page });
  expect(await found(repo.commit({ [`${skill}/SKILL.md`]: `${page}\nFire.\n` }))).toHaveLength(
    count,
  );
});

test.each([
  ["integration-test/one/output.md", 0],
  ["integration-test/README.md", 1],
  ["docs/integration-tests/one/README.md", 1],
])("a test's expected output is left alone: %s", async (path, count) => {
  const repo = afterDeleting(["src/fire.js"], { [path]: "Edit `src/fire.js`.\n", "src/a.js": "" });
  expect(await found(repo)).toHaveLength(count);
});

test("a doubled # and a link above the root are repaired", async () => {
  const others = "[c](../../oven/src/fire.js) [d](../../README.md) [e](../../../issues/1)\n";
  const repo = gitRepo({
    "mkdocs.yml": "markdown_extensions: [slugify]\nnav: [index.md]\n",
    "docs/index.md": `## Heat\n\n[a](##heat)\n\n[b](../../src/fire.js)\n\n${others}`,
    "src/fire.js": "",
    "README.md": "# Kiln\n",
  });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("docs/index.md")).toBe(
    `## Heat\n\n[a](#heat)\n\n[b](../src/fire.js)\n\n${others}`,
  );
});

test("no build makes the files that addresses on the forge name", async () => {
  const links = [..."abcdefghi"].map(
    (name) => `[a](https://github.com/acme/kiln/blob/main/rules/${name}.kt)`,
  );
  const repo = gitRepo({ "docs/index.md": links.join("\n\n") });
  repo.git("remote", "add", "origin", "https://github.com/acme/kiln.git");
  expect(await found(repo)).toHaveLength(9);
});

test.each([
  ["zensical", "use.md#heat"],
  ["mkdocs", "use.md/#heat"],
])("a slash after a page's name, where %s builds the site", async (program, address) => {
  const repo = gitRepo({
    "mkdocs.yml": "nav: [index.md]\n",
    Makefile: `site:\n\t${program} build\n`,
    "docs/index.md": "[a](use.md/#heat) [b](#tab/gas)\n",
    "docs/use.md": "## Heat\n",
  });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("docs/index.md")).toBe(`[a](${address}) [b](#tab/gas)\n`);
  expect(await found(repo)).toEqual([]);
});
