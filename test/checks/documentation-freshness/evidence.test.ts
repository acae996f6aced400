import { expect, test } from "vitest";
import { type Files, gitRepo } from "../../support/repo.js";
import { afterDeleting, found, run } from "./support.js";

const json = JSON.stringify;
const lines = (word: string): string =>
  [1, 2, 3, 4].map((n) => `export const ${word}${n} = "${word.repeat(n)}";\n`).join("");

test.each<[number, object, Files]>([
  [1, {}, {}],
  [1, { devDependencies: { "@types/kiln": "1" } }, {}],
  [0, {}, { "packages/cli/package.json": json({ name: "@shop/cli", bin: { kiln: "bin.js" } }) }],
  [0, { devDependencies: { kiln: "1" } }, {}],
  [0, { devDependencies: { "@kilns/cli": "1" } }, {}],
  [0, { scripts: { release: "tsc && kiln publish" } }, {}],
])("`yarn kiln` has %i findings with %j %j", async (count, manifest, files) => {
  const repo = gitRepo({
    "package.json": json({ scripts: { kiln: "node bin.js" } }, null, 2),
    "README.md": "Run `yarn kiln`.",
    ...files,
  }).commit({ "package.json": json(manifest, null, 2) });
  expect(await found(repo)).toHaveLength(count);
});

test.each([
  ["docs/use.md", "The oven is in `src/oven.ts`.", 1],
  ["docs/use.md", "> [!WARNING]\n> This documentation is outdated.\n\nSee `src/oven.ts`.", 0],
  ["docs/documentation-style-guide.md", "- Reference real code: `src/oven.ts`", 0],
  ["docs/use.md", "- Use relative paths for code files: `src/oven.ts`", 0],
  ["docs/use.md", "- The oven: `src/oven.ts`", 1],
])("%s with %j has %i findings", async (path, text, count) => {
  expect(await found(afterDeleting(["src/oven.ts"], { [path]: text }))).toHaveLength(count);
});

test.each([
  ['write(join(cwd, ".kiln", "state.json"));', 0],
  ["bake();", 1],
])("a removed data file beside the source %j has %i findings", async (source, count) => {
  const repo = afterDeleting([".kiln/state.json"], {
    ".kiln/keep.txt": "",
    "src/kiln.ts": source,
    "guide/use.md": "The mode is in `.kiln/state.json`.",
  });
  expect(await found(repo)).toHaveLength(count);
});

test.each([
  ["oven", true],
  ["socket", false],
])("a namesake is offered only if it has the removed file's text: %s", async (word, isOffered) => {
  const repo = gitRepo({
    "src/lib/oven.ts": lines("oven"),
    "src/net/oven.ts": lines(word),
    "README.md": "See `src/lib/oven.ts`.",
  }).commit({ "src/lib/oven.ts": null });
  const { observations } = await run(repo);
  expect(observations.map(({ remedy }) => remedy?.includes("net/oven.ts"))).toEqual([isOffered]);
});

test("a link that never worked is offered no namesake from an unrelated folder", async () => {
  const repo = gitRepo({ "api/net/oven.ts": "", "ui/a.ts": "", "README.md": "[a](ui/oven.ts)" });
  expect((await run(repo)).observations[0].remedy).not.toContain("perhaps");
});

test("a folder that was rewritten under another letter style was moved", async () => {
  const repo = gitRepo({
    "src/tree-sitter/a.ts": lines("oven"),
    "README.md": "See `src/tree-sitter/`.",
  }).commit({ "src/tree-sitter/a.ts": null, "src/treeSitter/b.ts": lines("socket") });
  expect((await run(repo)).observations[0].message).toContain("is now `src/treeSitter`");
});

test("links that were written after a removal do not say that the file never existed", async () => {
  const link = "[a](src/oven.ts)";
  const repo = afterDeleting(["src/oven.ts"], { "src/a.ts": "" });
  const { observations } = await run(repo.commit({ "README.md": link, "CONTRIBUTING.md": link }));
  expect(observations[0].cause).toBe("src/oven.ts does not exist");
});
