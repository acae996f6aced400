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

const manifest = json({ name: "shop", dependencies: { "kiln-kit": "1" } });

test.each<[string, string, number]>([
  ["README.md", "Call `seedUsers()`.", 1],
  ["README.md", 'Call `seedUsers()`.\n\n```js\nimport { seedUsers } from "kiln-kit";\n```', 0],
  [".agents/skills/seeds/SKILL.md", "Call `seedUsers()`.", 0],
  [".agents/skills/seeds/SKILL.md", "Call `seedUsers()`. See `src/seed.ts`.", 1],
  ["db/fill.ts", "/** Runs before `seedUsers()`. */\nexport function fill() {}", 1],
  ["db/migrations/001_fill.ts", "/** Runs before `seedUsers()`. */\nexport function fill() {}", 0],
])("a removed function in %s with %j has %i findings", async (path, text, count) => {
  const repo = gitRepo({
    "package.json": manifest,
    "src/seed.ts": "export function seedUsers() {}\n",
    [path]: text,
  }).commit({ "src/seed.ts": "export const size = 1;\n" });
  expect(await found(repo)).toHaveLength(count);
});

test("a variable that left only a sample of settings may be a dependency's", async () => {
  const repo = gitRepo({
    "package.json": manifest,
    ".env.example": "KILN_KIT_MAX_TASKS=1\nOVEN_MAX_HEAT=1\n",
    "README.md": "Set `KILN_KIT_MAX_TASKS` and `OVEN_MAX_HEAT`.",
  }).commit({ ".env.example": "PORT=1\n" });
  expect(await found(repo)).toEqual(["README.md:1 OVEN_MAX_HEAT"]);
});

test.each([
  ["docs/a.md", "[a](#port-number)\n\n## Options\n\n### port\n", 1],
  ["docs/a.md", "[a](#Options-port)\n\n## Options\n\n### port\n", 0],
  ["docs/a.md", "---\nfurther_reading: []\n---\n\n[a](#further-reading)\n", 0],
  ["docs/llms-full.md", "[a](#port-number)\n", 0],
])("an anchor in %s with %j has %i findings", async (path, text, count) => {
  expect(await found(gitRepo({ [path]: text }))).toHaveLength(count);
});

test("the guide to an earlier version may link to a heading that is gone", async () => {
  const link = "[a](api.md#oven)\n";
  const repo = gitRepo({
    "docs/api.md": "# API\n\n## Oven\n",
    "docs/migrating-to-5.md": link,
    "docs/use.md": link,
  }).commit({ "docs/api.md": "# API\n" });
  expect(await found(repo)).toEqual(["docs/use.md:1 api.md#oven"]);
});

test("a drawn folder that became a module of that name is no finding", async () => {
  const repo = afterDeleting(["app/types/a.ts", "app/oven/a.ts"], {
    "app/types.ts": "",
    "app/cart/a.ts": "",
    "CONTRIBUTING.md": "```\napp\n├── cart\n├── oven\n└── types\n```\n",
  });
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:4 oven"]);
});

test("a bare command in one plugin does not mean what another plugin lost", async () => {
  const repo = afterDeleting(["plugins/pay/commands/explain-error.md"], {
    "plugins/pay/skills/a/SKILL.md": "Run `/explain-error`.",
    "plugins/web/skills/b/SKILL.md": "Run `/explain-error`.",
  });
  expect(await found(repo)).toEqual(["plugins/pay/skills/a/SKILL.md:1 /explain-error"]);
});

test("a flag that a parser derives from a struct's field is still there", async () => {
  const flags = ["force", "json", "no-input", "out-dir", "turbo"];
  const repo = gitRepo({
    "go.mod": "module example.com/kiln\n",
    "cmd/kiln/main.go": `package main\n${flags.map((name) => `cmd.Flags().Bool("${name}", false, "")\n`).join("")}`,
    "README.md": flags.map((name) => `Run \`kiln --${name}\`.\n`).join("\n"),
  }).commit({
    "cmd/kiln/main.go":
      'package main\ntype Root struct {\n\tForce bool `help:"a"`\n\tJSON bool `help:"b"`\n\tNoInput bool `help:"c"`\n\tTo string `name:"out-dir" help:"d"`\n\tTurbo bool `json:"t"`\n}\n',
  });
  expect(await found(repo)).toEqual(["README.md:9 --turbo"]);
});
