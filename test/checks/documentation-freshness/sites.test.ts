import { expect, test } from "vitest";
import { slugsOf } from "../../../src/checks/documentation-freshness/site/slugs.js";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, applyFixes, found, run } from "./support.js";

test.each([
  ["github", ["2-café--more_x-v12", "same", "same-1"]],
  ["docusaurus", ["2-café--more_x-v12", "same", "same-1"]],
  ["starlight", ["2-café--more_x-v12", "same", "same-1"]],
  ["mdbook", ["2-café--more_x-v12", "same", "same-1"]],
  ["mkdocs", ["2-cafe-more_x-v12", "same", "same_1"]],
  ["vitepress", ["_2-cafe-more-x-v1-2", "same", "same-1"]],
  ["sphinx", ["cafe-more-x-v1-2", "same", "same-1"]],
])("the anchors that %s makes", (renderer, anchors) => {
  expect(slugsOf(["2. Café & more_x v1.2", "Same", "Same"], renderer)).toEqual(anchors);
});

test("an anchor is held to its site's generator, unless the site has its own way", async () => {
  const page = "## Café crème\n\n[a](#cafe-creme)\n\n## Queue（佇列）\n\n[b](#queue)";
  const repo = gitRepo({
    ...{ "a/astro.config.mjs": "", "a/src/content/docs/a.md": page },
    ...{ "b/mkdocs.yml": "", "b/docs/a.md": page },
    ...{ "c/.vitepress/config.ts": "anchor: { slugify }", "c/a.md": page },
  });
  expect(await found(repo)).toEqual([
    "a/src/content/docs/a.md:3 #cafe-creme",
    "a/src/content/docs/a.md:7 #queue",
  ]);
});

test("a component hides a missing anchor only where it could make it", async () => {
  const page = (body) => `import { Tip } from "ui/tip";\n\n${body}\n\n[a](#cooling)`;
  const repo = gitRepo({
    "a.mdx": page("<Tip>\nHot\n</Tip>"),
    "b.mdx": page('<Tip title="Cooling">\nHot\n</Tip>'),
    "c.mdx": page("<Tip />"),
  });
  expect(await found(repo)).toEqual(["a.mdx:7 #cooling"]);
});

test("a route whose page was removed is reported, unless something still answers it", async () => {
  const gone = ["cones", "redirected", "slugged", "old/any"];
  const repo = afterDeleting(
    gone.map((name) => `docs/fire/${name}.mdx`),
    {
      "docs/docs.json":
        '{"redirects":[{"source":"/fire/redirected"},{"source":"/fire/old/:slug*"}]}',
      "docs/other.mdx": "---\nredirect_from: /fire/slugged/index.html\n---",
      "docs/start.mdx": [...gone, "../start"].map((name) => `[a](/fire/${name})`).join("\n"),
    },
  );
  expect(await found(repo)).toEqual(["docs/start.mdx:1 /fire/cones"]);
});

test("a route that never had a page is a mistake only among plain pages", async () => {
  const repo = gitRepo({
    ...{
      "docs/.vitepress/config.ts": "",
      "docs/fire/cones.md": "# Cones",
      "docs/shop/[id].md": "",
      "docs/shop/all.md": "",
    },
    "docs/start.md":
      "[a](/fire/cones#cones) [b](/fire/racks) [c](/shop/1) [d](/api/made)\n[e](/fire/cones#sizes)",
    "README.md": "[a](/fire/cones)",
  });
  expect(await found(repo)).toEqual([
    "README.md:1 /fire/cones",
    "docs/start.md:1 /fire/racks",
    "docs/start.md:2 /fire/cones#sizes",
  ]);
});

test("the site's own address is followed to its pages, and not to another version's", async () => {
  const text = (path) =>
    `[a](https://kiln.example/${path}/#sizes) [b](https://kiln.example/v1/cones/) [c](https://other.example/cones/)`;
  const repo = gitRepo({
    "mkdocs.yml": "site_url: https://kiln.example/",
    "docs/cones.md": "## Sizes\n",
    "README.md": text("cones"),
  });
  repo.commit({ "docs/cones.md": null, "docs/fire/cones.md": "## Sizes\n" });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("README.md")).toBe(text("fire/cones"));
});

test("a badge follows its workflow", async () => {
  const badges = (name) =>
    [
      `![a](https://github.com/acme/kiln/actions/workflows/${name}/badge.svg?branch=main)`,
      `![b](https://img.shields.io/github/actions/workflow/status/acme/kiln/${name}?label=ci)`,
      "![c](https://github.com/other/kiln/actions/workflows/bake.yml/badge.svg)",
    ].join("\n");
  const repo = gitRepo({
    ".github/workflows/bake.yml": "on: push\n",
    "README.md": badges("bake.yml"),
  });
  repo.git("remote", "add", "origin", "https://github.com/acme/kiln.git");
  repo.commit({ ".github/workflows/bake.yml": null, ".github/workflows/ci.yml": "on: push\n" });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("README.md")).toBe(badges("ci.yml"));
});

test("a badge that names its workflow by title is repointed at the file once the title changes", async () => {
  const badge = (path) =>
    `![a](https://github.com/acme/kiln/${path}/badge.svg) ![b](https://github.com/acme/kiln/workflows/Lint/badge.svg)`;
  const repo = gitRepo({
    ...{
      ".github/workflows/a.yml": "name: Bake it\n",
      ".github/workflows/b.yml": "name: 'Lint'\n",
    },
    "README.md": badge("workflows/Bake%20it"),
  });
  repo.git("remote", "add", "origin", "https://github.com/acme/kiln.git");
  applyFixes(
    repo,
    (await run(repo.commit({ ".github/workflows/a.yml": "name: CI\n" }))).observations,
  );
  expect(repo.read("README.md")).toBe(badge("actions/workflows/a.yml"));
});

test("a heading that the site's build writes is not missed", async () => {
  const repo = gitRepo({
    "docs/.vitepress/config.ts": "",
    "docs/.vitepress/plugins/types.ts": "page += `## Type Declarations`;",
    "docs/a.md": "[a](#type-declarations) [b](#type)",
  });
  expect(await found(repo)).toEqual(["docs/a.md:1 #type"]);
});

test("a page that became a folder with no index is no longer served", async () => {
  const repo = afterDeleting(["docs/advanced.md"], {
    ...{
      "mkdocs.yml":
        "site_url: https://www.kiln.example/\nnav:\n  - Advanced:\n    - advanced/heat.md",
      "docs/advanced/heat.md": "",
    },
    "docs/a.md": "[a](https://www.kiln.example/advanced/#heat)",
  });
  expect(await found(repo)).toHaveLength(1);
});
