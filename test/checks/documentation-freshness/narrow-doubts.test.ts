import { describe, expect, test } from "vitest";
import { type Files, gitRepo } from "../../support/repo.js";
import { afterDeleting, age, found } from "./support.js";

const quotes = async (repo: Parameters<typeof found>[0]) =>
  (await found(repo)).map((one) => one.replace(/^\S+ /, ""));
const inFiles = (files: Files) => quotes(gitRepo(files));

describe("a route without a page", () => {
  test.each(["nuxt.config.ts", "source.config.ts"])("beside %s", async (settings) => {
    const files = {
      [`web/${settings}`]: "export default {};\n",
      "web/content/guide/firing.md": "[a](/guide/glazing) [b](/guide/cooling) [c](/pricing)\n",
      "web/content/guide/cooling.md": "# Cooling\n",
    };
    expect(await inFiles(files)).toEqual(["/guide/glazing"]);
  });

  test("in an absent folder, where its section has a page of that name", async () => {
    const files = {
      "docs/astro.config.mjs": "starlight({});\n",
      "docs/src/content/docs/index.md": "[a](/guide/steps/cooling) [b](/guide/made/other)\n",
      "docs/src/content/docs/guide/kiln/steps/cooling.md": "# Cooling\n",
    };
    expect(await inFiles(files)).toEqual(["/guide/steps/cooling"]);
  });

  test.each([
    ["# Cooling\n", ["020-slow-cooling"]],
    ["(020-slow-cooling)=\n# Cooling\n", []],
  ])("in MyST, to %j", async (page, expected) => {
    const files = {
      "docs/conf.py": 'extensions = ["myst_parser"]\n',
      "docs/index.md": "[a](020-slow-cooling) [b](020_slow_cooling)\n",
      "docs/020_slow_cooling.md": page,
    };
    expect(await inFiles(files)).toEqual(expected);
  });
});

describe("a link that never worked", () => {
  test("is not made by Docsify because its sidebar has the name", async () => {
    const files = {
      "docs/_sidebar.md": "- [Cooling](guide/steps/cooling.md)\n",
      "docs/guide/index.md": "[a](guide/cooling.md)\n",
      "docs/guide/steps/cooling.md": "# Cooling\n",
    };
    expect(await inFiles(files)).toEqual(["guide/cooling.md"]);
  });

  test.each([
    ["Optionally, see [glazing](glazing.md).", ["glazing.md"]],
    ["To do this, see [glazing](glazing.md).", ["glazing.md"]],
    ["Create [your settings](kiln.toml).", []],
    ["See [glazing](glazing.md), coming soon.", []],
  ])("%s", async (text, expected) => {
    expect(await inFiles({ "README.md": text })).toEqual(expected);
  });

  test.each([
    [20, 9],
    [2, 0],
  ])("among links to %i pages that are there", async (working, expected) => {
    const links = (names: string[]) => names.map((name) => `[a](${name}.md)\n`).join("");
    const names = (stem: string, length: number) => Array.from({ length }, (_, at) => stem + at);
    const pages = names("page", working);
    const files = Object.fromEntries([
      ...pages.map((page) => [`docs/${page}.md`, "# Page\n"]),
      ...["clay", "glaze", "kiln"].map((one) => [
        `docs/${one}.md`,
        links([...pages, ...names(one, 3)]),
      ]),
    ]);
    expect(await inFiles(files)).toHaveLength(expected);
  });
});

test.each([
  ["docs/**", ["gone.md"]],
  ["*.md", ["gone.md"]],
  ["docs/upstream/**", []],
  ["docs/upstream/page.md", []],
])("a page under `%s linguist-vendored`", async (pattern, expected) => {
  const files = {
    ".gitattributes": `${pattern} linguist-vendored\n`,
    "docs/upstream/page.md": "[a](gone.md)\n",
  };
  expect(await inFiles(files)).toEqual(expected);
});

test.each([
  ["Chat history", ["src/oven.ts"]],
  ["History search", ["src/oven.ts"]],
  ["Version history", []],
  ["2. History", []],
])("a path under the heading %s", async (heading, expected) => {
  const kept = { "README.md": `## ${heading}\n\nSee \`src/oven.ts\`.\n` };
  expect(await quotes(afterDeleting(["src/oven.ts"], kept))).toEqual(expected);
});

test("a stated version that the manifest never allowed", async () => {
  const files = {
    "README.md": "## Requirements\n\n- Go 1.18 or later\n",
    "go.mod": "module kiln\n\ngo 1.23\n",
  };
  expect(await inFiles(files)).toEqual(["1.18"]);
});

test.each([
  ["CONTRIBUTING.md", ["env/oven.py"]],
  ["docs/usage.md", []],
])("%s names a source file after its removal", async (path, expected) => {
  const repo = age(afterDeleting(["kiln/env/oven.py"], { "kiln/main.py": "" }), 60);
  repo.commit({ [path]: "The work starts in `env/oven.py`.\n" });
  expect(await quotes(repo)).toEqual(expected);
});

test("a source file that became TypeScript, and is imported by its old name", async () => {
  const code = "export const heat = 1;\n";
  const repo = gitRepo({
    "AGENTS.md": "Heat is in `kiln/oven.js`.\n",
    "main.ts": 'import "./kiln/oven.js";\n',
    "kiln/oven.js": code,
  }).commit({ "kiln/oven.js": null, "kiln/oven.ts": code });
  expect(await quotes(age(repo, 60))).toEqual(["kiln/oven.js"]);
});

test("a variable that a bundler only passes on", async () => {
  const repo = gitRepo({
    "README.md": "Set `NEXT_PUBLIC_KILN_URL`.\n",
    "package.json": '{ "dependencies": { "next": "1" } }',
    "src/url.ts": "export const url = process.env.NEXT_PUBLIC_KILN_URL;\n",
  }).commit({ "src/url.ts": "export {};\n" });
  expect(await quotes(repo)).toEqual(["NEXT_PUBLIC_KILN_URL"]);
});

test.each([
  ["The Kiln Team", ["gone.md"]],
  ["The Lathe Team", []],
])("a folder with a licence from %s", async (holder, expected) => {
  const files = {
    "README.md": "# Kiln\n\nIt works with Lathe.\n",
    LICENSE: "Copyright (c) 2020 Ada Potter\n",
    "sdk/LICENSE": `Copyright (c) 2021 ${holder}\n`,
    "sdk/README.md": "[a](gone.md)\n",
  };
  expect(await inFiles(files)).toEqual(expected);
});
