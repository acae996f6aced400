import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, found, hosted } from "./support.js";

const lines = async (repo) => (await found(repo)).map((one) => one.split(" ")[0]);

test("an underlined AsciiDoc title opens no listing, and a listing's reference is text", async () => {
  const manual =
    "Firing\n------\n\n<<_firing>>\n\n<<_cooling>>\n\nRun:\n------\n<<_heat>>\n------\n";
  const repo = gitRepo({
    "README.adoc": manual,
    "docs/antora.yml": "name: kiln",
    "docs/modules/ROOT/pages/index.adoc": "----\nxref:b.adoc[b]\n----\n\nxref:c.adoc[c]\n",
  });
  expect(await lines(repo)).toEqual(["README.adoc:6", "docs/modules/ROOT/pages/index.adoc:5"]);
});

test.each([
  'const srcDir = "src";\nexport default { srcDir };',
  'const TOP = "src";\nexport default { srcDir: TOP };',
])("a setting is followed through a constant: %s", async (config) => {
  const repo = gitRepo({
    "site/.vitepress/config.ts": config,
    "site/src/guide/heat.md": "",
    "site/src/index.md": "[a](/guide/heat)\n[b](/guide/cool)",
  });
  expect(await lines(repo)).toEqual(["site/src/index.md:2"]);
});

test("the buttons of a front page are links", async () => {
  const page = "---\nhero:\n  actions:\n    - link: /guide/heat\n    - link: /guide/cool\n---\n";
  const repo = afterDeleting(["docs/guide/cool.md"], {
    "docs/.vitepress/config.ts": "export default {}",
    "docs/guide/heat.md": "",
    "docs/index.md": page,
  });
  expect(await lines(repo)).toEqual(["docs/index.md:5"]);
});

test("a page is sought under mike's aliases, and a menu's longer path does not serve it", async () => {
  const settings =
    "site_url: https://kiln.dev\nplugins: [mike]\nnav:\n  - 'Glaze': glaze/glaze.md\n";
  const repo = afterDeleting(["docs/glaze.md"], {
    "mkdocs.yml": settings,
    "deploy.sh": "mike deploy --push 2.0 edge",
    "docs/index.md": "",
    "docs/glaze/glaze.md": "",
    "README.md": "[a](https://kiln.dev/edge)\n[b](https://kiln.dev/edge/glaze/)",
  });
  expect(await lines(repo)).toEqual(["README.md:2"]);
  repo.write({ "mkdocs.yml": `${settings}redirect_maps:\n  glaze.md: glaze/glaze.md` });
  expect(await lines(repo)).toEqual([]);
});

test("settings for languages do not make a page in another section a translation", async () => {
  const repo = afterDeleting(["site/docs/glaze.md"], {
    "site/docusaurus.config.js": "export default { i18n: { locales: ['en'] } }",
    "site/docs/craft/glaze.md": "",
    "site/docs/index.md": "[a](/docs/glaze)\n[b](/docs/craft/glaze)",
  });
  expect(await lines(repo)).toEqual(["site/docs/index.md:1"]);
});

test("a site without pages gets them from a build", async () => {
  const repo = afterDeleting(["docs/cli/index.md"], {
    "docs/_config.yml": "title: Kiln",
    "README.md": "[a](https://acme.github.io/kiln/cli)",
  });
  expect(await lines(hosted(repo))).toEqual([]);
});

test("a route does not lead to a copy of its page outside the site", async () => {
  const repo = gitRepo({
    "website/rspress.config.ts": "",
    "website/docs/2.x/docs/heat.mdx": "## Heat up {#up}",
    "website/docs/2.x/docs/index.mdx": "[a](/docs/heat#up)",
    "docs/heat.md": "## Heat up",
  });
  expect(await lines(repo)).toEqual([]);
});

test("a menu's entry in another folder does not show that a build makes a page", async () => {
  const repo = gitRepo({
    "mkdocs.yml": "nav:\n  - start/index.md\n  - use/heat.md\n  - start/cool.md",
    "docs/use/heat.md": "",
    "docs/start/index.md": "[a](./heat.md)\n[b](./cool.md)",
  });
  expect(await lines(repo)).toEqual(["docs/start/index.md:1"]);
});

test("images that work from a page's address in MkDocs hide no mistake", async () => {
  const names = [..."abcdefgh"];
  const repo = gitRepo({
    "mkdocs.yml": "",
    ...Object.fromEntries(names.map((name) => [`docs/img/${name}.png`, ""])),
    ...Object.fromEntries(
      names.map((name) => [`docs/${name}.md`, `<img src="../img/${name}.png">`]),
    ),
    "docs/index.md": "![a](img/none.png)",
  });
  expect(await lines(repo)).toEqual(["docs/index.md:1"]);
});

test("an anchor may be in another part of the page that includes the link", async () => {
  const repo = gitRepo({
    "mkdocs.yml": "",
    "docs/index.md": "{% include 'common/heat.md' %}\n\n{% include 'common/cool.md' %}",
    "docs/common/heat.md": "[a](#cooling)\n[b](#glazing)",
    "docs/common/cool.md": "## Cooling",
  });
  expect(await lines(repo)).toEqual(["docs/common/heat.md:2"]);
});

test("a link without an extension has the anchors of a site that we do not know", async () => {
  const repo = gitRepo({
    "docs/env.md": "## KILN_HOME\n\n## Ofen[[oven]]",
    "docs/index.md": "[a](env#kilnhome)\n[b](env.md#oven)\n[c](env.md#kilnhome)\n[d](env#heat)",
  });
  expect(await lines(repo)).toEqual(["docs/index.md:3", "docs/index.md:4"]);
});

test("a shortcode that wraps text adds no heading, and a lone one may", async () => {
  const repo = gitRepo({
    "docs/hugo.toml": "",
    "docs/content/heat.md": "{{< hint >}}\n[a](#cooling)\n{{< /hint >}}",
    "docs/content/cool.md": "{{< readfile >}}\n\n[a](#heating)",
  });
  expect(await lines(repo)).toEqual(["docs/content/heat.md:2"]);
});

test("no build gives the anchors that a README seeks in a file", async () => {
  const page = [..."abcde"].map((name) => `[a](docs/use.md#step-${name})`).join("\n");
  expect(await lines(gitRepo({ "README.md": page, "docs/use.md": "# Use" }))).toHaveLength(5);
});

test("a misplaced HTML file or source file is dead, and built HTML may not be", async () => {
  const repo = gitRepo({
    "README.md": "[a](src/core/panel.html)\n[b](out/report.html)",
    "src/panel.html": "",
    "docs/index.md": "[a](/src/modles/oven.rb)\n[b](/other/oven.rb)",
  });
  expect(await lines(repo)).toEqual(["README.md:1", "docs/index.md:1"]);
});

test("a workflow's badge shows a former owner, and an address of a file is no example", async () => {
  const page = [
    "![ci](https://github.com/ann/kiln/actions/workflows/ci.yml/badge.svg)",
    "For example: [a](https://github.com/ann/kiln/blob/main/src/oven.go)",
    "[b](https://github.com/bob/kiln/blob/main/src/oven.go)",
  ];
  const repo = gitRepo({ "README.md": page.join("\n\n"), ".github/workflows/ci.yml": "" });
  expect(await lines(hosted(repo))).toEqual(["README.md:3"]);
  expect(
    await lines(repo.write({ "README.md": `${page.join("\n\n")}\n\nA fork of ann's.` })),
  ).toEqual([]);
});

test("a service's badge is stale once its settings are removed", async () => {
  const page = [
    "[![a](https://travis-ci.org/acme/kiln.svg?branch=main)](https://travis-ci.org/acme/kiln)",
    "![b](https://travis-ci.org/acme/oven.svg)",
    "![c](https://circleci.com/gh/acme/kiln.svg)",
  ];
  const kept = { "README.md": page.join("\n"), ".circleci/config.yml": "" };
  expect(await lines(hosted(afterDeleting([".travis.yml", "circle.yml"], kept)))).toEqual([
    "README.md:1",
  ]);
});

test("several links without an extension show a site, for the links within its pages too", async () => {
  const repo = gitRepo({ "docs/env.md": "## KILN_HOME\n\n[a](#kilnhome)" });
  expect(await lines(repo)).toEqual(["docs/env.md:3"]);
  expect(await lines(repo.write({ "docs/index.md": "[a](env#kilnhome)\n".repeat(3) }))).toEqual([]);
});

test("a site's address is not taken from a type's field", async () => {
  const repo = afterDeleting(["docs/guide/cool.md"], {
    "docs/.vitepress/Card.vue": "interface Card {\n  url: string;\n}",
    "docs/.vitepress/config.ts": "export default { sitemap: { hostname: 'https://oven.dev' } }",
    "docs/index.md": "",
    "README.md": "[a](https://oven.dev/guide/cool)",
  });
  expect(await lines(repo)).toEqual(["README.md:1"]);
});

test("a page that opens by saying not to edit it is generated", async () => {
  const page = "# Heat\n\n[a](#cooling)";
  const repo = gitRepo({
    "README.md": "[a](docs/heat.md) [b](docs/cool.md)",
    "docs/heat.md": `<!-- Do not edit this file! -->\n${page}`,
    "docs/cool.md": page,
  });
  expect(await lines(repo)).toEqual(["docs/cool.md:3"]);
});

test("the address at which a file is edited needs that file", async () => {
  const page = ["heat", "cool"].map(
    (one) => `[a](https://github.com/acme/kiln/edit/main/${one}.md)`,
  );
  const repo = afterDeleting(["cool.md"], { "README.md": page.join("\n"), "heat.md": "" });
  expect(await lines(hosted(repo))).toEqual(["README.md:2"]);
});
