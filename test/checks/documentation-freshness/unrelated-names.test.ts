import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, found } from "./support.js";

const PYTHON = {
  "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln.cli:main"\n',
  "kiln/__init__.py": "",
};

test.each([
  ["Node.js-4FA04E?logo=node", ""],
  ["node-14-4FA04E", " STALE"],
])("the badge %s", (badge, mark) =>
  expectStale(
    "README.md",
    [`Kiln 2 ![Node](https://img.shields.io/badge/${badge})${mark}`],
    { "package.json": '{"name":"kiln","engines":{"node":">=4"}}' },
    { "package.json": '{"name":"kiln","engines":{"node":">=22"}}' },
  ),
);

test("a sample's own variable is no option, even with no spaces around its sign", () =>
  expectStale(
    "README.md",
    fence(
      "python",
      "for row in rows:",
      "    peak_heat=max(row)",
      "fire(",
      "    soak_time=3 STALE",
      ")",
    ),
    { ...PYTHON, "kiln/oven.py": "def fire(peak_heat=1, soak_time=2):\n    pass\n" },
    { "kiln/oven.py": "def fire():\n    pass\n" },
  ));

test.each([
  ["docs/errors.go", "type coldOven struct{}", ""],
  ["docs/errors.go", "type other struct{}", " STALE"],
])("a comment in %s above `%s`", (path, declaration, mark) =>
  expectStale(
    path,
    ["package docs", "", `// The reply is a coldOven value.${mark}`, declaration],
    { "api/errors.go": "package api\n\nfunc coldOven() {}\n" },
    { "api/errors.go": "package api\n" },
  ),
);

test.each([
  ["slowcool", ""],
  ["glaze", " STALE"],
])("a comment in the package %s that says SlowCool", (folder, mark) =>
  expectStale(
    `${folder}/config.go`,
    [`package ${folder}`, "", `// Rate is the pace of SlowCool in degrees.${mark}`, "var Rate = 1"],
    { "client.go": "package kiln\n\nfunc SlowCool() {}\n" },
    { "client.go": "package kiln\n" },
  ),
);

test.each([
  ["kiln/web/view.py", "_read_dial", ""],
  ["kiln/oven/view.py", "_read_dial", " STALE"],
  ["kiln/web/view.py", "_read_upper_dial", " STALE"],
])("a docstring in %s that names the private %s", (path, name, mark) =>
  expectStale(
    path,
    [`"""The value comes through \`\`${name}\`\`."""${mark}`],
    { ...PYTHON, "kiln/oven/panel.py": `def ${name}():\n    pass\n` },
    { "kiln/oven/panel.py": "" },
  ),
);

test.each([
  ['export const help = `\n{\n  "peakHeat": 3\n}`;\n', ""],
  ['export const help = `Fire`;\nexport const defaults = {\n  "peakHeat": 3\n};\n', " STALE"],
])("a key that leaves %j", (code, mark) =>
  expectStale(
    "README.md",
    [`The result has \`peakHeat\`.${mark}`],
    { "src/oven.ts": code },
    { "src/oven.ts": "export const help = ``;\n" },
  ),
);

const commands = (...names: string[]) =>
  names.map((name) => `@app.command()\ndef ${name}():\n    pass\n`).join("");

test("a subcommand may be declared within a function", () =>
  expectStale(
    "README.md",
    fence("sh", "kiln glaze", "kiln soak STALE"),
    { ...PYTHON, "kiln/cli.py": commands("fire", "glaze", "soak") },
    {
      "kiln/cli.py": `${commands("fire")}def add(app):\n${commands("glaze").replace(/^(?=.)/gm, "    ")}`,
    },
  ));

test("a subcommand that its file still recommends may be handed on", () =>
  expectStale(
    "README.md",
    fence("sh", "kiln glaze", "kiln soak STALE", "kiln vent STALE"),
    { ...PYTHON, "kiln/cli.py": commands("fire", "glaze", "soak", "vent") },
    {
      "kiln/cli.py": `${commands("fire")}A = "Run \`kiln glaze all\` or \`kiln vents\`"\nB = "\`kiln soak\` was removed"\n`,
    },
  ));

test.each([
  [".agent/\n", ""],
  ["out/\n", " STALE"],
])("a slash command's file leaves while git ignores %j", (rules, mark) =>
  expectStale(
    "README.md",
    [`Run \`/kiln-fire\`.${mark}`],
    { ".agent/skills/kiln-fire/SKILL.md": "Fire it.\n" },
    { ".agent/skills/kiln-fire/SKILL.md": null, ".gitignore": rules },
  ),
);

test.each([
  ["Migrate v1 to v2", ""],
  ["Migrate your data", " STALE"],
])("an import on a page with the title %s", (title, mark) =>
  expectStale(
    "docs/two.md",
    ["---", `title: ${title}`, "---", "", ...fence("python", `from kiln import SlowOven${mark}`)],
    { ...PYTHON, "kiln/__init__.py": "class SlowOven:\n    pass\n" },
    { "kiln/__init__.py": "class Oven:\n    pass\n" },
  ),
);

test.each([
  ["docs/guide.md", ["NODE_HEAT", "GIT_HEAT"], 0],
  ["docs/guide.md", ["NODE_HEAT"], 1],
  ["AGENTS.md", ["NODE_HEAT", "GIT_HEAT"], 1],
])("a lost name in %s, beside the doubtful %s", async (path, others, count) => {
  const names = ["OVEN_HEAT", ...others];
  const repo = gitRepo({
    [path]: names.map((name) => `Set \`${name}\`.\n`).join("\n"),
    "oven.js": names.map((name) => `heat(process.env.${name});\n`).join(""),
  }).commit({ "oven.js": "heat();\n" });
  expect(await found(repo)).toHaveLength(count);
});
