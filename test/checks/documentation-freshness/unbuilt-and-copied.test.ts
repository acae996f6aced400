import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, expectStale, fence, found } from "./support.js";

const pathsOf = async (repo) => (await found(repo)).map((one) => one.split(":")[0]).sort();

test("mdBook builds the pages of its summary, and their parts", async () => {
  const stale = "See `src/heat_curve.rs`.\n";
  const repo = afterDeleting(["src/heat_curve.rs"], {
    "src/lib.rs": "",
    "book/book.toml": "[book]\n",
    "book/src/SUMMARY.md": "- [Fire](./fire.md)\n",
    "book/src/fire.md": `${stale}\n{{#include parts/cones.md}}\n`,
    "book/src/parts/cones.md": stale,
    "book/src/smoke.md": stale,
  });
  expect(await pathsOf(repo)).toEqual(["book/src/fire.md", "book/src/parts/cones.md"]);
});

test("a copy of the README is doubtful, before and after the README is fixed", async () => {
  const steps = Array.from({ length: 12 }, (_, at) => `Step ${at}.\n\n`).join("");
  const stale = "See `src/heat_curve.ts`.\n";
  const repo = afterDeleting(["src/heat_curve.ts"], {
    "src/a.ts": "",
    "README.md": steps + stale,
    "packages/kiln/README.md": steps + stale,
    "packages/glaze/README.md": stale,
  });
  expect(await pathsOf(repo)).toEqual(["README.md", "packages/glaze/README.md"]);
  // A fix that brought a new finding would be rolled back.
  expect(await pathsOf(repo.commit({ "README.md": steps }))).toEqual(["packages/glaze/README.md"]);
});

test.each([
  ['["sphinx.ext.autosectionlabel"]', 0],
  ["[]", 1],
])("a label is gone and a title has its words, with the extensions %s", async (list, count) => {
  const page = "Cones\n=====\n";
  const repo = gitRepo({
    "docs/conf.py": `extensions = ${list}\n`,
    "docs/index.rst": "Kiln\n====\n\nSee :ref:`cones`.\n",
    "docs/cones.rst": `.. _cones:\n\n${page}`,
  }).commit({ "docs/cones.rst": page });
  expect(await found(repo)).toHaveLength(count);
});

test("the value of a runner's own flag is not the program", async () => {
  await expectStale(
    "README.md",
    fence("sh", "npx --prefix web/kiln stoker --with-glaze", "npx --yes kiln --with-glaze STALE"),
    {
      "package.json": JSON.stringify({ name: "kiln", bin: "cli.js" }),
      "cli.js": 'program.option("--with-glaze");\n',
    },
    { "cli.js": 'program.option("--hot");\n' },
  );
});

test("a Go comment's name differs only in letter case", async () => {
  const code = (name) =>
    `package kiln\n\n// Fire returns a heatUrl for the oven.\nfunc Fire() {}\n\ntype ${name} struct{}\n`;
  const renamed = (name) =>
    gitRepo({ "kiln.go": code("heatUrl") }).commit({ "kiln.go": code(name) });
  expect(await found(renamed("heatURL"))).toEqual([]);
  expect(await found(renamed("oven"))).toHaveLength(1);
});
