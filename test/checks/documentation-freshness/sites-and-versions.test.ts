import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, expectStale, found } from "./support.js";

test.each([
  ["locales: { root: {}, it: {} }", []],
  ["title: 'Kiln'", ["src/content/docs/it/start.md:1 /it/setup/"]],
])("a removed translation, where the settings have %s", async (settings, expected) => {
  const repo = afterDeleting(["src/content/docs/it/setup.md"], {
    "astro.config.mjs": `starlight({ ${settings} })`,
    "src/content/docs/setup.md": "# Setup",
    "src/content/docs/it/start.md": "[a](/it/setup/)",
  });
  expect(await found(repo)).toEqual(expected);
});

test("an overlined title may be indented", async () => {
  const repo = gitRepo({
    "README.md": "[a](guide.rst#firing)",
    "guide.rst": "########\n Firing\n########\n",
  });
  expect(await found(repo)).toEqual([]);
});

test("a site's front page is its index before the root's README", async () => {
  const repo = gitRepo({
    "_config.yml": "url: https://kiln.example\n",
    "README.md": "[a](https://kiln.example/#firing)",
    "docs/index.md": "# Firing",
  });
  expect(await found(repo)).toEqual([]);
});

test("a template's link, and a route in an agent's writing guide", async () => {
  const repo = afterDeleting(["template/slides.md", "docs/start.mdx"], {
    "template/README.md": "[a](./slides.md)",
    "docs/docs.json": "{}",
    "docs/AGENTS.md": '<Card href="/start">',
  });
  expect(await found(repo)).toEqual([]);
});

test("a manual whose title starts with a version is no changelog", async () => {
  const repo = gitRepo({ "README.md": "# 16.0.0 API Reference\n[a](#gone)" });
  expect(await found(repo)).toEqual(["README.md:2 #gone"]);
});

test.each([
  ["'sphinx.ext.autodoc'", ["docs/index.rst:3 ovens"]],
  ["'sphinx.ext.intersphinx'", []],
  ["'sphinx_click'", []],
])("a label that never existed, with the extension %s", async (extension, expected) => {
  const repo = gitRepo({
    "docs/conf.py": `extensions = [${extension}]`,
    "docs/index.rst": ".. _oven:\n\nSee :ref:`oven`, :ref:`ovens` and :ref:`genindex`.",
  });
  expect(await found(repo)).toEqual(expected);
});

test.each([
  ["README.md", "Kiln is currently using GO v1.22.X or above for its build. STALE"],
  ["README.md", "- Install Go tools 1.22.4+ STALE"],
  ["manual/source.md", "Kiln requires Go version 1.22 or later. STALE"],
  ["AGENTS.md", "## Versions\n### `errors.Join` (Go 1.20+) and wrapping"],
])("a version of Go in %s: %s", (path, text) =>
  expectStale(
    path,
    text.split("\n"),
    { "go.mod": "module kiln\ngo 1.20\n" },
    { "go.mod": "module kiln\ngo 1.24\n" },
  ),
);

test.each([
  "Kiln is a **Python 3.7+** web server. STALE",
  "Kiln is a Python (2.7 and 3.4+) library. STALE",
])("%s", (line) => {
  const setup = (least: string) => ({
    "setup.py": `name = "kiln"\noptions = {"python_requires": ">=${least}"}\n`,
  });
  return expectStale("README.md", [line], setup("2.7"), setup("3.8"));
});

test("a script of the package that an earlier step entered", () =>
  expectStale(
    "CONTRIBUTING.md",
    ["Start with `cd web`.", "", "Then run `yarn dev:watch`. STALE"],
    { "web/package.json": '{"scripts":{"dev:watch":"vite"}}' },
    { "web/package.json": "{}" },
  ));

test("requirements that include the project itself are a plugin's", () => {
  const setup = (least: string) => ({
    "setup.py": `options = {"name": "kiln", "python_requires": ">=${least}"}\n`,
  });
  const lines = ["## Requirements", "- Python: 3.8+", "- Kiln: 21.9+"];
  return expectStale("docs/glaze/install.md", lines, setup("3.8"), setup("3.10"));
});
