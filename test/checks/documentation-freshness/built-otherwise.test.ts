import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, found, run } from "./support.js";

test("Hugo serves an image among its pages from the top of the site", async () => {
  const page = "site/content/docs/start.md";
  await expectStale(
    page,
    ["![Kiln](/docs/kiln.png)", "", "![Oven](/docs/oven.png) STALE"],
    { "docs/kiln.png": "kiln", "docs/oven.png": "oven" },
    { "docs/kiln.png": null, "docs/oven.png": null, "site/content/docs/kiln.png": "kiln" },
  );
});

test("DocC has an address for each module", async () => {
  await expectStale(
    "Sources/Kiln/Documentation.docc/Kiln.md",
    ["See [the core](./kilncore).", "", "See [the notes](./notes.md). STALE"],
    {},
    { "a.txt": "a" },
  );
});

test.each([
  ["[mkdocstrings]", 0],
  ["[search]", 1],
])("a docstring links to a page of a site with the plugins %s", async (plugins, count) => {
  const repo = gitRepo({
    "mkdocs.yml": `site_name: Kiln\nplugins: ${plugins}\n`,
    "kiln/nn/oven.py": '"""See [the example](../../examples/fire.ipynb)."""\n',
    "examples/fire.ipynb": "{}",
    "docs/index.md": "# Kiln\n",
  }).commit({ "examples/fire.ipynb": null, "docs/examples/fire.ipynb": "{}" });
  expect(await found(repo)).toHaveLength(count);
});

test("a heading gives its id between bars", async () => {
  await expectStale(
    "README.md",
    ["## Firing the kiln ||fire||", "See [fire](#fire).", "", "See [glaze](#glaze). STALE"],
    {},
    { "a.txt": "a" },
  );
});

test("ExDoc makes anchors in its own way", async () => {
  const page = "# Gas/wood kilns\n\nSee [them](#gas-wood-kilns).\n";
  const repo = gitRepo({
    "mix.exs": 'extras: ["guides/kilns.md"]\n',
    "guides/kilns.md": page,
    "CONTRIBUTING.md": page,
  });
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:3 #gas-wood-kilns"]);
});

test("an anchor is not guessed where the site's way with punctuation is not known", async () => {
  const page = (title) =>
    `---\ntitle: Kiln\n---\n\nSee [it](#preheat).\n\n## ${title}\n\nIt warms the oven.\n`;
  const repo = gitRepo({
    "docs/docs.json": '{ "theme": "mint", "navigation": { "pages": ["api"] } }',
    "docs/api.mdx": page("preheat()"),
  }).commit({ "docs/api.mdx": page("kiln.preheat()") });
  const { observations } = await run(repo);
  expect(observations).toMatchObject([{ remedy: expect.stringMatching(/that the site gives/) }]);
  expect(observations[0].fix).toBeUndefined();
});

test("a gemspec that sets its Ruby twice allows the older", async () => {
  const needs = (...all) => all.map((one) => `s.required_ruby_version = ">= ${one}"\n`).join("");
  const repo = gitRepo({ "README.md": "Requires Ruby 3.0+.\n", "kiln.gemspec": needs("3.0") });
  const { observations } = await run(repo.commit({ "kiln.gemspec": needs("3.3", "3.2") }));
  expect(observations).toMatchObject([{ remedy: "State 3.2 as the oldest version." }]);
});

test("a comment in the manual's code names code that moved with it", async () => {
  const site = (folder) => ({
    [`${folder}/load.js`]: "/** Runs before `sortPages()`. */\nexport function load() {}\n",
    [`${folder}/sort.js`]: "export function sortPages() {}\n",
  });
  const gone = { "site/load.js": null, "site/sort.js": null };
  expect(await found(gitRepo(site("site")).commit({ ...gone, ...site("docs") }))).toEqual([]);
});

test("a subcommand that the code still has as a string is doubtful", async () => {
  const commands = (...names) => names.map((name) => `program.command("${name}");\n`).join("");
  await expectStale(
    "README.md",
    fence("sh", "kiln glaze red", "kiln stoke STALE"),
    {
      "package.json": JSON.stringify({ name: "kiln", bin: "cli.js" }),
      "cli.js": commands("fire", "glaze", "stoke"),
    },
    {
      "cli.js": commands("fire"),
      "plugins/paint.js": 'action("glaze <colour>", "stoke the fire");\n',
    },
  );
});

test("a folder of retired code may start with two underscores", async () => {
  const repo = gitRepo({ "__deprecated/README.md": "See [it](./cli.md).\n" });
  expect(await found(repo)).toEqual([]);
});
