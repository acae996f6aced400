import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, found, head, run } from "./support.js";

test("a link to a missing file needs no history", async () => {
  const repo = gitRepo({
    "src/pay.ts": "",
    "docs/Guide.md": "",
    "docs/a.md": [
      '[a](gone.md "Title") ![b](img/gone.png)',
      '<img alt="c" src="logo.svg">',
      "[d](./src/pay.ts) [e](guide.md) [f]",
      "",
      "[f]: <no such.md>",
    ].join("\n"),
  });
  const { observations } = await run(repo);
  expect(observations.map(({ line, quote }) => `${line} ${quote}`)).toEqual([
    ...[
      "1 gone.md",
      "1 img/gone.png",
      "2 logo.svg",
      "3 ./src/pay.ts",
      "3 guide.md",
      "5 no such.md",
    ],
  ]);
  expect(observations[3].remedy).toContain("`../src/pay.ts`");
  expect(observations.map(({ fix }) => fix !== undefined)).toEqual([
    false,
    false,
    false,
    true,
    true,
    false,
  ]);
});

test("links that work, or that are not this repository's to resolve, are passed over", async () => {
  const repo = gitRepo({
    ".gitignore": "docs/api/\n",
    "a b.md": "",
    "docs/guide.md": "",
    "docs/.vitepress/config.ts": "",
    "docs/index.md": "[a](/guide/api) [b](./guide) [c](guide.html) [d](api/made.md) [e](./other)",
    "templates/README.md": "[a](NOTES.md)",
    "README.md": [
      "[a](a%20b.md) [b](<a b.md>) [c](docs) [d](docs/guide.md?plain=1) [e](/docs/guide.md)",
      "[f](https://example.invalid/x.md) [g](mailto:a@example.invalid) [h](../../issues)",
      "[i](url) [j](path/to/file.md) [k]({{ base }}/x.md) [l](/guide/api) `[m](gone.md)` \\[n](gone.md)",
      "",
      "    [o](gone.md)",
      "",
      "[^1]: gone.md",
    ].join("\n"),
  });
  expect(await found(repo)).toEqual([]);
});

test("a link from the root, by Cursor's scheme or by web address is stale once git shows it", async () => {
  const repo = afterDeleting(["src/pay.ts"], {
    "docs/a.md": "[a](/src/pay.ts)",
    ".cursor/rules/b.mdc": "[b](mdc:src/pay.ts)",
    "c.md": "[c](https://github.com/acme/shop/blob/main/src/pay.ts)",
    "d.md": "[d](https://github.com/acme/shop/blob/v1.0/src/pay.ts)",
  });
  repo.git("remote", "add", "origin", "git@github.com:acme/shop.git");
  const { observations } = await run(repo);
  expect(observations.map(({ path }) => path)).toEqual([
    ".cursor/rules/b.mdc",
    "c.md",
    "docs/a.md",
  ]);
});

test("anchors follow GitHub's rules, and those set by hand", async () => {
  const page = [
    "# `run(a, b)` & _more_",
    "## Twice\n## Twice",
    "Setext [title](a.md)\n---",
    '<a id="By-Hand"></a>',
    "## Custom {#own-id}",
    "## Überblick",
    "```\n# In code\n```",
  ].join("\n\n");
  const good = [
    "runa-b--more",
    "twice-1",
    "setext-title",
    "by-hand",
    "own-id",
    "%C3%BCberblick",
    "L10",
  ];
  const links = [...good, "twice-2", "in-code"]
    .map((anchor) => `[x](page.md#${anchor})`)
    .join("\n");
  const repo = gitRepo({ "page.md": page, "a.md": links });
  expect(await found(repo)).toEqual(["a.md:8 page.md#twice-2", "a.md:9 page.md#in-code"]);
});

test("a site may punctuate its anchors in its own way", async () => {
  const page = "## Build & run\n\n[a](#build-run)";
  const repo = gitRepo({ "mkdocs.yml": "", "docs/a.md": page, "README.md": page });
  const { observations } = await run(repo);
  expect(observations).toMatchObject([
    { path: "README.md", remedy: "Change it to `#build--run`." },
  ]);
});

test("a removed heading is reported with its commit", async () => {
  const repo = gitRepo({ "a.md": "[x](b.md#install)", "b.md": "## Install\n" });
  const { observations } = await run(repo.commit({ "b.md": "## Set up\n" }));
  expect(observations[0].message).toBe(
    `The heading \`#install\` was removed from b.md in ${head(repo)}.`,
  );
});

test("reStructuredText: literals, roles, directives, links, labels and shell blocks", async () => {
  const page = [
    "Title\n=====",
    "``pkg/a.py``, :file:`pkg/b.py`, :doc:`setup`, :ref:`see <old-label>`, :ref:`kept`, :ref:`python:x`",
    "`Text <gone.txt>`_ and `site <https://example.invalid>`_",
    ".. literalinclude:: /sample.py",
    ".. image:: gone.png",
    ".. code-block:: console\n\n   $ python pkg/c.py",
    "Output::\n\n   ``pkg/d.py``",
    ".. a comment on ``pkg/d.py``",
  ].join("\n\n");
  const gone = ["pkg/a.py", "pkg/b.py", "pkg/c.py", "pkg/d.py", "docs/setup.rst"];
  const repo = afterDeleting(gone, {
    "docs/conf.py": "",
    "docs/sample.py": "",
    "docs/index.rst": page,
    "docs/labels.rst": ".. _old-label:\n.. _kept:\n",
  }).commit({ "docs/labels.rst": ".. _`kept`:\n" });
  expect((await found(repo)).map((one) => one.replace("docs/index.rst:", "")).sort()).toEqual([
    ...[
      "10 gone.png",
      "14 pkg/c.py",
      "4 old-label",
      "4 pkg/a.py",
      "4 pkg/b.py",
      "4 setup",
      "6 gone.txt",
    ],
  ]);
});
