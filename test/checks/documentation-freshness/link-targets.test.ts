import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, applyFixes, found, run } from "./support.js";

const links = (...addresses: string[]) => addresses.map((one) => `[a](${one})`).join("\n");
const readme = { "README.md": "See [the guide](docs/guide.md)." };

test("a path on the writer's computer becomes a relative link", async () => {
  const repo = gitRepo({
    "src/kiln.ts": "",
    "app/README.md": links(
      "/Users/ada/code/pots/src/kiln.ts:12",
      "file:///home/ada/pots/src/kiln.ts",
      "/home/ada/other/src/wheel.ts",
      "/home/src/kiln.ts",
    ),
  });
  const { observations } = await run(repo);
  expect(observations.map(({ line }) => line)).toEqual([1, 2]);
  applyFixes(repo, observations);
  expect(repo.git("diff")).toContain("+[a](../src/kiln.ts#L12)\n+[a](../src/kiln.ts)");
});

test("a leading slash counts from the root in a page that the forge shows", async () => {
  const repo = gitRepo({
    "web/public/logo.png": "",
    "SECURITY.md": links("/images/form.png", "/logo.png", "/settings"),
  });
  expect(await found(repo)).toEqual(["SECURITY.md:1 /images/form.png"]);
});

test("a link to a page that git ignores is dead, unless a build makes it or it is the reader's own", async () => {
  const repo = gitRepo({
    ".gitignore": "build/\n*.local.md\n",
    Makefile: "api:\n\tdescribe > build/API.md\n",
    "README.md": links("build/STEPS.md", "build/API.md", "notes.local.md"),
  });
  expect(await found(repo)).toEqual(["README.md:1 build/STEPS.md"]);
});

test("Docsify counts a link from the top of the site", async () => {
  const repo = gitRepo({
    "docs/index.html": "window.$docsify = {}",
    "docs/_sidebar.md": links("fire/start.md"),
    "docs/fire/cones.md": "## Cones :id=heat",
    "docs/fire/start.md": links("fire/cones.md#heat", "cones.md", "fire/glaze.md"),
  });
  expect(await found(repo)).toEqual(["docs/fire/start.md:3 fire/glaze.md"]);
});

test.each([
  ["theme.config.tsx", 5, 1],
  ["theme.config.tsx", 2, 0],
  ["docusaurus.config.js", 5, 0],
])("with %s, %i working routes prove %i wrong", async (settings, count, wrong) => {
  const names = ["a", "b", "c", "d", "e"].slice(0, count);
  const repo = gitRepo({
    [`web/${settings}`]: "",
    ...Object.fromEntries(names.map((name) => [`web/docs/fire/(basics)/${name}.md`, "# A"])),
    "web/docs/index.md": links(...[...names, "none"].map((name) => `/docs/fire/${name}`)),
  });
  expect(await found(repo)).toHaveLength(wrong);
});

test("a relative route is held to a site that makes one page of each file", async () => {
  const repo = gitRepo({
    "docs/.vitepress/config.ts": "vite: { plugins: [] }",
    "docs/fire/cones.md": "# Cones",
    "docs/fire/index.md": links("cones", "glaze", "../api/kiln"),
  });
  expect(await found(repo)).toEqual(["docs/fire/index.md:2 glaze"]);
});

test("an image that the site served from its top was removed", async () => {
  const repo = afterDeleting(["docs/public/img/kiln.png"], {
    "docs/.vitepress/config.ts": "",
    "docs/index.md": links("/img/kiln.png", "/img/made.png"),
  });
  expect(await found(repo)).toEqual(["docs/index.md:1 /img/kiln.png"]);
});

test("a site under /docs does not own the rest of its host", async () => {
  const repo = gitRepo({
    "docs/docs.json": "{}",
    "docs/fire.mdx": "# Fire",
    "docs/clay.mdx": "# Clay",
    "README.md": links(
      ...["docs/fire", "docs/clay", "prices", "docs/glaze"].map((to) => `https://pots.dev/${to}`),
    ),
  });
  repo.git("remote", "add", "origin", "https://github.com/ada/pots.git");
  expect(await found(repo)).toEqual(["README.md:4 https://pots.dev/docs/glaze"]);
});

test("code in a heading is text, and code in a page adds no heading", async () => {
  const repo = gitRepo({
    "book/book.toml": "",
    "book/src/index.md": [
      "## `-d`<br>`--dry`\n\n## `--wet`\n",
      links("#-d--dry", "#wet", "#damp"),
      "\nWrite `{{#include x}}`.\n\n```rust\n{{#include ../book.toml}}\n```",
    ].join("\n"),
  });
  expect(await found(repo)).toEqual(["book/src/index.md:6 #wet", "book/src/index.md:7 #damp"]);
});

test("a comment in a heading is no part of its anchor", async () => {
  const page = `## Firing <!-- not listed -->\n\n${links("#firing", "#firing-", "#cooling")}`;
  expect(await found(gitRepo({ "README.md": page }))).toEqual(["README.md:5 #cooling"]);
});

test("a tooltip, a site's output and the source of the README are no findings", async () => {
  const repo = gitRepo({
    ...readme,
    "docs/guide.md": links("llms.txt"),
    "mkdocs.yml": "",
    "CONTRIBUTING.md": '<a href="#design-ada" title="Design">🎨</a>',
    "parts/readme-body.md": links("docs/guide.md"),
    "scripts/join.py": 'read("parts/readme-body.md")',
  });
  expect(await found(repo)).toEqual([]);
});

test("Starlight leaves a file name's punctuation and spaces out of its address", async () => {
  const repo = gitRepo({
    "astro.config.mjs": "",
    "src/content/docs/Big Kilns/cone-1.0.md": "# Cone",
    "src/content/docs/index.md": links("/big-kilns/cone-10", "/big-kilns/cone-20"),
  });
  expect(await found(repo)).toEqual(["src/content/docs/index.md:2 /big-kilns/cone-20"]);
});

test("a word in place of an address is a mistake in a site too, unless MyST reads it", async () => {
  const page = "## Cooling\n\n[a](cooling)\n[b](heat)\n\n[heat]: #cooling";
  const repo = gitRepo({
    ...{ "a/book.toml": "", "a/src/index.md": page },
    ...{ "b/conf.py": 'extensions = ["myst_parser"]', "b/index.md": "## Cooling\n\n[a](cooling)" },
  });
  expect(await found(repo)).toEqual(["a/src/index.md:3 cooling", "a/src/index.md:4 heat"]);
});
