import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, age, applyFixes, found, run, hosted } from "./support.js";

test("a route into an ignored folder is a build's", async () => {
  const repo = gitRepo({
    ".gitignore": "docs/src/api/core\n",
    "docs/.vitepress/config.ts": "export default { srcDir: 'src' }",
    "docs/src/api/extra/Tray.md": "[a](/api/core/Tray.md)\n[b](/api/other/Tray.md)",
  });
  expect(await found(repo)).toEqual(["docs/src/api/extra/Tray.md:2 /api/other/Tray.md"]);
});

test("a link that is read on the forge needs its extension", async () => {
  const repo = gitRepo({
    "errors/cold.md": "[a](./hot#why)",
    "errors/hot.md": "## Why",
    "docs/a.md": "[a](b)",
    "docs/b.md": "",
    "wiki/a.md": "[a](b)",
    "wiki/b.md": "",
  });
  expect(await found(repo)).toEqual(["errors/cold.md:1 ./hot#why"]);
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("errors/cold.md")).toBe("[a](./hot.md#why)");
});

test("a link's label needs a definition", async () => {
  const text =
    "[Glazes][glaze]\n[Cones][Cone  List] grid[row][col] `[ab][cd]`\n\n[cone list]: #top";
  const repo = gitRepo({
    "README.md": text,
    "mkdocs.yml": "plugins: [autorefs]",
    "docs/a.md": text,
    "NOTES.md": "Tag it [urgent][kiln].",
  });
  expect(await found(repo)).toEqual(["README.md:1 glaze"]);
});

test("an address with a space is no link, unless the site allows it", async () => {
  const text = '## Slow firing\n[a](#slow firing)\n[b](Cone list.md)\n[c](#top "A title")';
  const repo = gitRepo({
    ...{ "README.md": text, "Cone list.md": "" },
    ...{ "mkdocs.yml": "", "docs/a.md": text },
  });
  expect(await found(repo)).toEqual(["README.md:2 #slow firing", "README.md:3 Cone list.md"]);
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("README.md")).toContain("[a](#slow-firing)\n[b](Cone%20list.md)");
});

test("Antora's resource ids count from their module", async () => {
  const pages = "docs/modules/ROOT/pages";
  const repo = gitRepo({
    "docs/antora.yml": "name: kiln",
    "docs/modules/ROOT/examples/cone.yaml": "",
    [`${pages}/use/glaze.adoc`]: "= Glaze\n:page-aliases: paint.adoc\n\n[[x]]",
    [`${pages}/use/fire.adoc`]: [
      "xref:glaze.adoc[a]",
      "xref:use/glaze.adoc#x[a] xref:./glaze.adoc[a] xref:ROOT:paint.adoc[a]",
      "xref:other:ROOT:far.adoc[a] xref:absent:far.adoc[a] xref:section[a] [[section]]",
      "\n----\ninclude::example$cone.yaml[]\ninclude::example$tray.yaml[]\n----",
    ].join("\n"),
  });
  expect(await found(repo)).toEqual([
    `${pages}/use/fire.adoc:1 glaze.adoc`,
    `${pages}/use/fire.adoc:7 example$tray.yaml`,
  ]);
});

test("where pages are found by name, a name that none has is a mistake, and several are a build's", async () => {
  const names = [..."abcdefghi"].map((letter) => `${letter}-page.md`);
  const repo = gitRepo({
    "mkdocs.yml": "",
    ...Object.fromEntries(names.map((name) => [`docs/far/${name}`, ""])),
    ...Object.fromEntries(names.map((name) => [`docs/near/to-${name}`, `[a](${name})`])),
    "docs/near/start.md": "[a](lost.md)",
  });
  expect(await found(repo)).toEqual(["docs/near/start.md:1 lost.md"]);
  repo.commit({ "docs/near/start.md": "[a](made-a.md)\n[b](made-b.md)\n[c](made-c.md)" });
  expect(await found(repo)).toEqual([]);
});

test("a page's real path is no placeholder", async () => {
  const repo = gitRepo({
    "guide/file.md": "",
    "guide/start.md": "[a](guide/file.md)\n[b](other/file.md)",
  });
  expect(await found(repo)).toEqual(["guide/start.md:1 guide/file.md"]);
});

test("a badge that was written after its workflow left is reported", async () => {
  const badge = "https://github.com/acme/kiln/workflows/Bake/badge.svg";
  const repo = gitRepo({ ".github/workflows/a.yml": "name: Bake\n" })
    .commit({ ".github/workflows/a.yml": "name: Fire\n" })
    .commit({ "README.md": `![a](${badge})` });
  expect(await found(hosted(age(repo, 60)))).toEqual([`README.md:1 ${badge}`]);
});

test("a site's host may lack the ending of the project's name", async () => {
  const repo = afterDeleting(["doc/use/cones.md"], {
    "doc/.vitepress/config.ts": "",
    "doc/use/glaze.md": "",
    "README.md": "[a](https://kiln.acme.test/use/glaze)\n[b](https://kiln.acme.test/use/cones)",
  });
  expect(await found(hosted(repo, "kiln.nvim"))).toEqual([
    "README.md:2 https://kiln.acme.test/use/cones",
  ]);
});

test("an image without a description shows, even inside a link", async () => {
  const repo = afterDeleting(["kiln.png"], {
    "README.md": "[![](kiln.png)](https://kiln.example)\n",
  });
  expect(await found(repo)).toEqual(["README.md:1 kiln.png"]);
});
