import { expect, test } from "vitest";
import { fileKinds } from "../../../src/repo/file-kinds.js";
import { Repo } from "../../../src/repo/repo.js";
import { type Files, gitRepo } from "../../support/repo.js";
import { afterDeleting, age, found, run } from "./support.js";

const MENTION = "The oven is in `src/oven.ts`.";
const FENCE = "```";
const NAMES = ["bake", "grill", "roast", "steam", "fry"];
const pages = (folder: string, text: string): Files =>
  Object.fromEntries(NAMES.map((name) => [`${folder}/${name}.md`, text]));

/** The reasons for doubt in a repository that has no finding. */
async function doubts(repo) {
  const { observations, doubtful = [] } = await run(repo);
  expect(observations).toEqual([]);
  return doubtful.map(({ why }) => why).join("\n");
}

test.each<[string, Files]>([
  ["cross-reference", { "docs/conf.py": "", "docs/index.md": "[a](shop.frozen)" }],
  ["made for a site", { "docs/a.md": "---\ntitle: A\n---\n\n[b](./react/examples/b)" }],
  ["to the top", { "README.md": "# Shop\n\n[Back To Top](#repo-content)" }],
  [
    "a way of its own",
    {
      "docs/.vitepress/config.ts": "export default { markdown: { anchor: { slugify } } }",
      "docs/index.md": "[a](#bake)\n\n## bake [-PG]\n",
    },
  ],
])("a link may work where it is shown: %s", async (why, files) => {
  expect(await doubts(gitRepo(files))).toContain(why);
});

test.each(["guide.md", "oven.png", "setup.py"])(
  "a link to %s is no cross-reference",
  async (to) => {
    const repo = gitRepo({ "docs/conf.py": "", "docs/index.md": `[a](${to})` });
    expect(await found(repo)).toHaveLength(1);
  },
);

test("a fence that is indented four deeper does not close a block", async () => {
  const help = `${FENCE}help\n    ${FENCE}text\n    a\n    ${FENCE}\n${FENCE}`;
  expect(await found(gitRepo({ "README.md": `[a](#use)\n\n${help}\n\n## Use\n` }))).toEqual([]);
});

test("a heading that a stray fence hides is said to be hidden", async () => {
  const { observations } = await run(gitRepo({ "README.md": `[a](#use)\n\n${FENCE}\n\n## Use\n` }));
  expect(observations).toMatchObject([
    { message: expect.stringContaining("line 5"), remedy: expect.stringContaining("line 3") },
  ]);
});

test("a remedy that looks like no change says what differs", async () => {
  const repo = gitRepo({ "README.md": "[a](#cafe\u0301)\n\n## Caf\u00e9\n" });
  expect((await run(repo)).observations[0].remedy).toContain("code points");
});

test("a preview stays the latest release while the next snapshot is made", async () => {
  const properties = (version: string) => `GROUP=org.shop\nVERSION_NAME=${version}\n`;
  const repo = gitRepo({
    "gradle.properties": properties("2.0.0-alpha.1"),
    "README.md": `${FENCE}kotlin\nimplementation("org.shop:oven:2.0.0-alpha.1")\n${FENCE}\n`,
  });
  expect(await found(repo.commit({ "gradle.properties": properties("2.0.0-SNAPSHOT") }))).toEqual(
    [],
  );
  expect(await found(repo.commit({ "gradle.properties": properties("2.0.0") }))).toHaveLength(1);
});

test("a skill's copies of the site's pages are doubtful, and its own pages are not", async () => {
  const skill = { "skills/a/SKILL.md": "", ...pages("skills/a/reference", MENTION) };
  const site = { "mkdocs.yml": "", ...pages("docs", "") };
  expect(await doubts(afterDeleting(["src/oven.ts"], { ...skill, ...site }))).toContain("repeats");
  expect(await found(afterDeleting(["src/oven.ts"], skill))).toHaveLength(5);
});

test("a page among plans is doubtful", async () => {
  const files = { ...pages("docs/dev", "# Design\n\n## Goals\n"), "docs/dev/list.md": MENTION };
  expect(await doubts(afterDeleting(["src/oven.ts"], files))).toContain("reports or plans");
});

const PROGRAM = { "package.json": '{"name":"shop","bin":{"shop":"cli.js"}}' };
const USE = { ...PROGRAM, "README.md": `${FENCE}sh\nshop bake --slow\n${FENCE}\n` };

test.each<[string, Files, Files]>([
  [
    "a mock's subcommand",
    { "src/testing/mock_commands.js": 'mock.command("bake")' },
    { "src/testing/mock_commands.js": "" },
  ],
  [
    "a flag that its file still quotes",
    { "cmd/bake.go": 'package cmd\nfunc a() { flags.BoolVar(&o.S, "slow", false, "") }' },
    { "cmd/bake.go": 'package cmd\nfunc a() { add(set, "slow") }' },
  ],
  [
    "a flag that moved to a file of any name",
    { "src/cli.rs": "#[arg(long)]\nslow: bool,\n" },
    { "src/cli.rs": "", "src/heat/mod.rs": "#[arg(long)]\npub(crate) slow: Heat,\n" },
  ],
])("%s is not reported", async (_, before, after) => {
  expect(await found(gitRepo({ ...USE, ...before }).commit(after))).toEqual([]);
});

test("a heading whose section says that it is deprecated is doubtful", async () => {
  const repo = gitRepo({
    ...PROGRAM,
    "cli.js": 'program.option("--slow-heat")',
    "README.md": "## `--slow-heat`\n\n::: warning Deprecated\nUse another.\n:::\n",
  });
  expect(await doubts(repo.commit({ "cli.js": "" }))).toContain("says that it is gone");
});

test("a variable may be read by the program that its script hands over to", async () => {
  const repo = gitRepo({ "bake.sh": "echo ${OVEN_HEAT:-1}\n", "README.md": "Set `OVEN_HEAT`." });
  expect(await doubts(repo.commit({ "bake.sh": 'exec oven "$@"\n' }))).toContain("hands over");
  expect(await found(repo.commit({ "bake.sh": "echo 1\n" }))).toHaveLength(1);
});

test.each([
  ["src/api/github.rs", 0],
  ["src/list/view.rs", 1],
])("a type in a comment of %s gives %i findings", async (path, count) => {
  const repo = gitRepo({
    "src/list/types.rs": "pub struct StatusContext {}\n",
    [path]: "/// A `StatusContext` has a state.\npub fn a() {}\n",
  });
  expect(await found(repo.commit({ "src/list/types.rs": "" }))).toHaveLength(count);
});

test("one capitalised word is checked only while its removal is recent", async () => {
  const repo = gitRepo({ "src/a.js": "export class Link {}\n", "README.md": "A `Link` header." });
  expect(await found(repo.commit({ "src/a.js": "" }))).toHaveLength(1);
  expect(await found(age(repo, 60))).toEqual([]);
});

test("an amalgamation is generated", () => {
  const kinds = fileKinds(new Repo(gitRepo({ "a.md": "" }).root, true));
  const header = "// Generated: 2024-09-17\n// You probably shouldn't edit it directly.\n";
  expect(kinds.of("extras/all.cpp", header)).toBe("generated");
});

test.each<[string, Files]>([
  ["older version", { "site/latest/a.md": MENTION, "site/next/a.md": "" }],
  ["report or a plan", { "design/heat.md": MENTION }],
])("a page tells of another day: %s", async (why, files) => {
  expect(await doubts(afterDeleting(["src/oven.ts"], files))).toContain(why);
});

test.each<Files>([
  { "README.md": "[Badges](#138)" },
  { "docs/syntax-sample/markdown.md": "[a](images/a.png)" },
  { "src/it/log/src/main/doc/a.adoc": "include::something.adoc[]" },
  { "CLAUDE.md": `${FENCE}sh\nshop --from docs/needs.md\n${FENCE}\n`, "docs/a.md": "" },
])("what is made up is no finding: %j", async (files) => {
  expect(await found(gitRepo(files))).toEqual([]);
});

test("a variable that is named for a dependency is doubtful", async () => {
  const repo = gitRepo({
    "package.json": '{"name":"shop","dependencies":{"apify":"1"}}',
    "src/a.js": "run(process.env.APIFY_ORIGIN);\n",
    "README.md": "Set `APIFY_ORIGIN`.",
  });
  expect(await doubts(repo.commit({ "src/a.js": "" }))).toContain("dependency apify");
});

test("a flag that starts with no- is found in a file of any name", async () => {
  const flag = 'package a\nfunc a() { f.BoolVar(&o.S, "no-heat", false, "") }';
  const repo = gitRepo({ ...PROGRAM, "README.md": "Run `shop --no-heat`.", "cmd/a.go": flag });
  expect(await found(repo.commit({ "cmd/a.go": "", "oven/oven.go": flag }))).toEqual([]);
  expect(await found(repo.commit({ "oven/oven.go": "" }))).toHaveLength(1);
});

test("a folder that holds only a submodule is there", async () => {
  const repo = afterDeleting(["src/assets/a.json"], { "README.md": "See `src/assets/`." });
  expect(await found(repo)).toHaveLength(1);
  repo.git("update-index", "--add", "--cacheinfo", `160000,${"1".repeat(40)},src/assets/skills`);
  expect(await found(repo)).toEqual([]);
});
