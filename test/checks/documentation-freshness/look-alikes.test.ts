import { expect, test } from "vitest";
import { type Files, gitRepo } from "../../support/repo.js";
import { afterDeleting, age, found, run } from "./support.js";

const MENTION = "The oven is in `src/oven.ts`.";
const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\`\n`;
const day = (number: number) => ({ date: new Date(Date.UTC(2020, 0, number)).toISOString() });

/** The reasons for doubt in a repository that has no finding. */
async function doubts(repo) {
  const { observations, doubtful = [] } = await run(repo);
  expect(observations).toEqual([]);
  return doubtful.map(({ why }) => why).join("\n");
}

test.each<[string, Files]>([
  ["dated, planned", { "README.md": `## Fixes of 2024-03\n\n${MENTION}` }],
  ["dated, planned", { "AGENTS.md": `## Implementation plan\n\n${MENTION}` }],
  ["ticked off", { "AGENTS.md": `- [x] ${MENTION}` }],
  ["lives elsewhere", { "README.md": `## Oven\n\nIt has its own repo.\n\n### Use\n\n${MENTION}` }],
  ["tool writes it", { "docs/cli.md": `This page is automatically generated.\n\n${MENTION}` }],
  ["an evaluation", { "evals/files/README.md": MENTION }],
  ["report or a plan", { "research/heat.md": MENTION }],
  ["folder's README", { "a/README.md": "Status: superseded", "a/heat.md": MENTION }],
  ["piece of work", { "w/1-a/steps.md": MENTION, "w/2-b/steps.md": "", "w/3-c/steps.md": "" }],
])("a path is doubtful where its page says so: %s", async (why, files) => {
  expect(await doubts(afterDeleting(["src/oven.ts"], files))).toContain(why);
});

test.each<Files>([
  { "README.md": `- [x] ${MENTION}` },
  { "README.md": `## Layout (updated 2024-03)\n\n${MENTION}` },
  { "README.md": `## Grill\n\nIt has its own repo.\n\n## Oven\n\n${MENTION}` },
  { "skills/a/SKILL.md": `## Implementation plan\n\n${MENTION}` },
])("and not in %j", async (files) => {
  expect(await found(afterDeleting(["src/oven.ts"], files))).toHaveLength(1);
});

test.each<[string, Files]>([
  [".shop/a", { "README.md": "Logs are in `.shop/`." }],
  ["mkdocs.yml", { "README.md": "Edit `mkdocs.yml`.", "requirements.txt": "a\nmkdocs" }],
  ["shop.toml", { "README.md": "Your settings are in `shop.toml`." }],
])("%s may be the reader's", async (gone, files) => {
  expect(await doubts(afterDeleting([gone], files))).toContain("reader's project");
});

test.each<[string, Files]>([
  ["an example", { "README.md": "## Link syntax\n\n[a](guide.md)" }],
  ["wraps an image", { "README.md": "[![a](https://a.test/b.svg)](#badge)" }],
  ["another project's", { ".claude/skills/a/SKILL.md": "[a](forms.md)" }],
  ["search path", { "a.md": "![a](b.png)", "pics/b.png": "", Doxyfile: "IMAGE_PATH = pics" }],
  ["shown in the site", { "a.md": "[a](use.md)", "mkdocs.yml": "", "docs/use.md": "" }],
  ["gain headings", { "mkdocs.yml": "", "docs/a.md": "<!-- include b -->\n\n[a](#heat)" }],
])("a link that never worked is doubtful: %s", async (why, files) => {
  expect(await doubts(gitRepo(files))).toContain(why);
});

test("a MyST label of another page and a documented object are anchors", async () => {
  const repo = gitRepo({
    ...{ "a/conf.py": "myst_parser", "a/one.md": "(heat)=\n# One", "a/two.md": "[a](#heat)" },
    ...{ "b/mkdocs.yml": "", "b/docs/a.md": "::: shop.Till\n\n[a](#shop.Till)" },
  });
  expect(await doubts(repo)).toBe("");
});

test("a removed page that a script names may be made by the build", async () => {
  const files = { "mkdocs.yml": "", "docs/a.md": "[a](/cli/)", "docs/gen.py": 'open("cli.md")' };
  expect(await doubts(afterDeleting(["docs/cli.md"], files))).toContain("build may make it");
});

test("a file that a script writes gets no fix", async () => {
  const repo = gitRepo({ "src/oven.ts": "a", "README.md": MENTION, Makefile: "\tgen > README.md" });
  const [one] = (await run(repo.commit({ "src/oven.ts": null, "lib/oven.ts": "a" }))).observations;
  expect([one.fix, one.remedy]).toEqual([undefined, expect.stringContaining("its source")]);
});

const TILL = "class TillRoll:\n  pass";

test.each([
  ["of its own", "a.py", TILL, `\`TillRoll\`\n\n${fence("java", "public Roll TillRoll() {}")}`],
  ["a sample defined it", "shop-examples/a.py", TILL, "`TillRoll`"],
  [
    "keys beside it",
    "a.py",
    "def f(peak_heat=1):",
    fence("yaml", "peak_heat: 1\nrun_on: a\nlog_to: b"),
  ],
])("a name is doubtful: %s", async (why, path, code, page) => {
  const repo = gitRepo({ [path]: code, "README.md": page }).commit({ [path]: "" });
  expect(await doubts(repo)).toContain(why);
});

test("a name is doubtful when most of the code left with it", async () => {
  const files = [..."abcdefghij"].map((name) => `shop/${name}.py`);
  const repo = gitRepo({
    ...Object.fromEntries(files.map((file) => [file, TILL])),
    "README.md": "`TillRoll`",
  });
  expect(await doubts(repo.commit({ shop: null }))).toContain("Most of the code");
});

test.each([
  ["whole file left", 300, TILL, null],
  ["may inherit it", 300, "class Till(Base):\n  def TillRoll(self):", "class Till(Base):"],
  ["over two years", 900, TILL, ""],
])("a manual that has long kept a name is doubtful: %s", async (why, days, before, after) => {
  const repo = gitRepo({ "a.py": before, "README.md": "`TillRoll`" }, day(1));
  expect(await found(repo.commit({ "a.py": after }, day(2)))).toHaveLength(1);
  expect(await doubts(repo.commit({}, day(days)))).toContain(why);
});

test("a name that was removed long ago may be an example", async () => {
  const repo = gitRepo({ "a.py": TILL, "AGENTS.md": "Use names like `TillRoll`." });
  expect(await doubts(age(repo.commit({ "a.py": "" }), 60))).toContain("an example");
});

test("a flag lives on in a usage text, but not in a refusal", async () => {
  const flags = ["--slow-cool", "--fast-cool"];
  const repo = gitRepo({
    "cli.py": flags.map((flag) => `p.add_argument("${flag}")`).join("\n"),
    "README.md": flags.map((flag) => `\`${flag}\``).join(" "),
  }).commit({
    "cli.py": 'USAGE = """\n  --slow-cool  slowly\n"""\nfail("--fast-cool was removed")',
  });
  expect(await found(repo)).toEqual(["README.md:1 --fast-cool"]);
});

test("a slash command may have gained a prefix", async () => {
  const repo = afterDeleting([".claude/commands/tidy-up.md"], { "README.md": "`/tidy-up`" });
  repo.commit({ ".claude/commands/shop-tidy-up.md": "a" });
  expect(await doubts(repo)).toContain("may still provide it");
});

test("Go 1.21 fetches the version that a user needs", async () => {
  const repo = gitRepo({ "go.mod": "go 1.21", "README.md": "You need Go 1.21 or newer." });
  expect(await doubts(repo.commit({ "go.mod": "go 1.23" }))).toContain("fetches a newer one");
});

test("a target may stand in a variable of several lines", async () => {
  const repo = gitRepo({ Makefile: "glaze:\n\ttrue", "README.md": fence("sh", "make glaze") });
  repo.commit({ Makefile: "ALL-TOOLS = bake \\\n  glaze\n$(ALL-TOOLS):\n\ttrue" });
  expect(await found(repo)).toEqual([]);
});

test("`>` is a prompt where it opens a block, and what follows is output", async () => {
  const page = fence("sh", "> sh tools/a.sh\ncat tools/b.sh");
  const repo = afterDeleting(["tools/a.sh", "tools/b.sh"], { "README.md": page });
  expect(await found(repo)).toEqual(["README.md:2 tools/a.sh"]);
});

test.each(["@app.command\ndef glaze():", "if args[0] == 'glaze':"])(
  "a subcommand lives on as %j",
  async (code) => {
    const cli = (first) => `${first}\n  pass\n@app.command()\ndef bake():`;
    const repo = gitRepo({
      ...{ "pyproject.toml": '[project.scripts]\nshop = "cli:main"', "README.md": "`shop glaze`" },
      "cli.py": cli("@app.command()\ndef glaze():"),
    });
    expect(await found(repo.commit({ "cli.py": cli(code) }))).toEqual([]);
  },
);

test("the notes of a preview and Mintlify's updates are changelogs", async () => {
  const pages = {
    "a.md": `## 3.0.0rc1\n\n${MENTION}`,
    "b.mdx": `<Update label="3">\n\n${MENTION}`,
  };
  expect(await found(afterDeleting(["src/oven.ts"], pages))).toEqual([]);
});

test("a page declares a flag in a sample, and not in a sentence", async () => {
  const code = 'p.add_argument("--slow-cool")';
  const pages = {
    "a.md": "Pass the option `--slow-cool`.",
    "b.md": `\`--slow-cool\`\n\n${fence("py", code)}`,
  };
  const repo = gitRepo({ "cli.py": code, ...pages }).commit({ "cli.py": "" });
  expect(await found(repo)).toEqual(["a.md:1 --slow-cool"]);
});

test("a site has the pages that its build copies, and the files that are not checked out", async () => {
  const repo = afterDeleting(["docs/gifs.md"], {
    ...{ "mkdocs.yml": "", "deploy.sh": "cp gif/README.md docs/gifs.md", "docs/pics/a.png": "" },
    "docs/a.md": '[a](gifs.md) <img src="../pics/a.png">',
  });
  repo.git("update-index", "--skip-worktree", "docs/pics/a.png");
  expect(await found(repo.write({ "docs/pics/a.png": null }))).toEqual([]);
});

test("a flag of a help text is read whole, with a value or without", async () => {
  const repo = gitRepo({
    "cli.py": ["cool", "coo", "heat"].map((flag) => `p.add_argument("--${flag}")`).join("\n"),
    "README.md": fence("", "Options:\n  --cool     Slowly\n  --heat N   Fast"),
  }).commit({ "cli.py": "" });
  expect(await found(repo)).toEqual(["README.md:3 --cool", "README.md:4 --heat"]);
});

test("a name whose file was only renamed has not left for another package", async () => {
  const rest = "\n  # The body stays the same.".repeat(9);
  const repo = gitRepo({ "a.py": TILL + rest, "README.md": "`TillRoll`" }, day(1));
  repo.commit({ "a.py": null, "b.py": `class Receipt:\n  pass${rest}` }, day(2));
  expect(await found(repo.commit({}, day(300)))).toHaveLength(1);
});

test.each([
  ["readTill", "a.js", "export function readTill() {}"],
  ["form_files", "a.php", "$files = $options['form_files'];"],
  ["--slow-cool", "cli.py", 'option(\n  "slow-cool", None)'],
])("%s is gone, though a test's title has it", async (name, path, code) => {
  const repo = gitRepo({
    ...{ [path]: code, "README.md": `Use \`${name}\`.` },
    "test/a.test.js": `describe("${name}", () => {});`,
  });
  expect(await found(repo.commit({ [path]: "" }))).toHaveLength(1);
});
