import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, age, applyFixes, found, run, hosted } from "./support.js";

const fence = (language: string, ...lines: string[]) =>
  ["```" + language, ...lines, "```", ""].join("\n");
const json = JSON.stringify;

/** `Oven` leaves kiln/core.py for kiln/heat.py, and `core` takes its place. */
function afterMoving(page, core = "") {
  return gitRepo({
    "kiln/__init__.py": "",
    "kiln/core.py": "class Oven:\n    pass\n",
    ...page,
  }).commit({ "kiln/core.py": `SIZE = 1\n${core}`, "kiln/heat.py": "class Oven:\n    heat = 1\n" });
}

test("a dotted Python name is stale where its module lost it, though another has it", async () => {
  const repo = afterMoving({
    "README.rst": ".. autoclass:: kiln.core.Oven\n",
    "docs/README.rst":
      "Use :class:`~kiln.core.Oven`, :class:`kiln.heat.Oven` or ``kiln.core.Never``.",
    "README.md": fence("python", "from kiln.core import SIZE, Oven", "from other.core import Oven"),
  });
  expect(await found(repo)).toEqual([
    "README.md:2 Oven",
    "README.rst:1 kiln.core.Oven",
    "docs/README.rst:1 kiln.core.Oven",
  ]);
  expect((await run(repo)).observations[0]?.remedy).toContain("kiln/heat.py");
});

test.each([
  "from .heat import Oven",
  "from .heat import *",
  "from kiln.heat import *",
  "from clay import *",
  "def __getattr__(name):\n    return getattr(heat, name)",
])("a module still has a name through %j", async (core) => {
  expect(await found(afterMoving({ "README.md": "Use `kiln.core.Oven`." }, core))).toEqual([]);
});

test("a removed Python module is stale in a dotted name, unless a logger keeps that name", async () => {
  const repo = afterDeleting(["kiln/glaze.py", "kiln/server.py"], {
    "kiln/__init__.py": "",
    "kiln/log.py": 'log = getLogger("kiln.server")',
    "README.md": "Use `kiln.glaze.mix()`.\n\nIt logs to `kiln.server`, and reads `kiln.toml`.",
  });
  expect(await found(repo)).toEqual(["README.md:1 kiln.glaze.mix"]);
});

test("a dotted name that was renamed keeps its fix", async () => {
  const code = (name) => `def ${name}(pot):\n    return pot\n`;
  const repo = gitRepo({
    "kiln/__init__.py": code("fire_pot"),
    "README.md": "Call `kiln.fire_pot`.",
  }).commit({ "kiln/__init__.py": code("bake_pot") });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.git("diff")).toContain("+Call `kiln.bake_pot`.");
});

test("a parameter that Sphinx's markup declares is stale once the code has lost it", async () => {
  const repo = gitRepo({
    "kiln.py": "def fire(pot, max_heat=1, cool_time=2, fan_speed=3):\n    pass\n",
    "README.rst":
      ".. function:: fire(pot, max_heat=1, fan_speed=3)\n\n   :param int cool_time: Hours.\n   :param never_was: No.\n",
  }).commit({ "kiln.py": "def fire(pot, fan_speed=3):\n    pass\n" });
  expect(await found(repo)).toEqual(["README.rst:1 max_heat", "README.rst:3 cool_time"]);
});

test("the project's former name is stale in an import or an install, unless a package still has it", async () => {
  const repo = gitRepo({
    "package.json": json({ name: "oven" }),
    "README.md": fence("js", 'import a from "oven";', 'import b from "clay";'),
    "CONTRIBUTING.md": fence("sh", "npm install --save oven@latest"),
  }).commit({ "package.json": json({ name: "kiln" }) });
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:2 oven", "README.md:2 oven"]);
  expect(await found(repo.commit({ "packages/a/package.json": json({ name: "oven" }) }))).toEqual(
    [],
  );
});

test("a Python package that is installed under a new name may keep its import name", async () => {
  const manifest = (name) => `[project]\nname = "${name}"\n`;
  const repo = gitRepo({
    "pyproject.toml": manifest("big-oven"),
    "big_oven/__init__.py": "",
    "README.md": fence("python", "import big_oven"),
  }).commit({ "pyproject.toml": manifest("kiln") });
  expect(await found(repo)).toEqual([]);
  repo.commit({ "big_oven/__init__.py": null, "kiln/__init__.py": "" });
  expect(await found(repo)).toEqual(["README.md:2 big_oven"]);
});

test("a Go import is stale at a major version that go.mod has left", async () => {
  const mod = (own, ...others) =>
    `module x.io/a/${own}\n${others.map((one) => `require x.io/b/${one} v1.0.0\n`).join("")}`;
  const imports = ["a/kiln/heat", "a/kiln/extra", "b/clay/v2", "b/sand", "a/kiln/v2/heat"];
  const repo = gitRepo({
    "go.mod": mod("kiln", "clay/v2", "sand"),
    "extra/go.mod": mod("kiln/extra"),
    "README.md": fence("go", ...imports.map((one) => `import "x.io/${one}"`)),
  }).commit({ "go.mod": mod("kiln/v2", "clay/v3") });
  expect(await found(repo)).toEqual(["README.md:2 x.io/a/kiln/heat", "README.md:4 x.io/b/clay/v2"]);
});

test("a tool is stale for contributors once its file is gone, unless something still uses it", async () => {
  const repo = afterDeleting(["Gruntfile.js", "tox.ini", "yarn.lock"], {
    "pyproject.toml": "[tool.tox]\n",
    "CONTRIBUTING.md": `Run \`grunt test\`.\n\n${fence("sh", "tox -e py", "yarn add clay", "yarn test")}`,
    "README.md": "# Use\n\nRun `grunt kiln`.",
  });
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:1 grunt test"]);
  expect(await found(repo.commit({ "pnpm-lock.yaml": "" }))).toContain(
    "CONTRIBUTING.md:6 yarn test",
  );
});

test("a download is stale once a later release is tagged", async () => {
  const download = (name) => `https://github.com/acme/${name}/releases/download/v1.0.0/a.zip`;
  const repo = gitRepo({
    "README.md": `# Install\n\n${download("kiln")}\n\n${download("clay")}`,
    "docs/install.md": `To pin a version:\n\n${fence("sh", `curl ${download("kiln")}`)}`,
  });
  hosted(repo).git("tag", "v1.0.0");
  repo.commit({ "a.txt": "a" }).git("tag", "v1.1.0-rc.1");
  expect(await found(repo)).toEqual([]);
  repo.commit({ "a.txt": "b" }).git("tag", "v1.1.0");
  expect(await found(repo)).toEqual(["README.md:3 v1.0.0"]);
});

test("the version that a page loads from a content network is stale, though it also installs the latest", async () => {
  const manifest = (version) => json({ name: "kiln", version });
  const script = (name) => `<script src="https://cdn.jsdelivr.net/npm/${name}@1.0.0/a.js">`;
  const repo = gitRepo({
    "package.json": manifest("1.0.0"),
    "README.md": fence("html", script("clay"), script("kiln")) + fence("sh", "npm install kiln"),
  }).commit({ "package.json": manifest("1.2.0") });
  expect(await found(repo)).toEqual(["README.md:3 1.0.0"]);
});

test("an address on the default branch is followed, whatever its name, and one on another is not", async () => {
  const blob = (branch) => `https://github.com/acme/kiln/blob/${branch}/use.md`;
  const repo = afterDeleting(["use.md"], { "README.md": `${blob("v0.x")}\n\n${blob("v1.x")}` });
  hosted(repo).git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/v1.x");
  expect(await found(repo)).toEqual([`README.md:3 ${blob("v1.x")}`]);
});

test("Jekyll shows a moved page at its new path alone, unless its settings choose the addresses", async () => {
  const settings = "plugins: [jekyll-feed]\nurl: https://kiln.dev\n";
  const repo = gitRepo({
    "site/_config.yml": settings,
    "site/docs/heat.md": "# Heat\n",
    "README.md": "[a](https://kiln.dev/docs/heat.html)",
  }).commit({ "site/docs/heat.md": null, "site/docs/use/heat.md": "# Heat\n" });
  expect(await found(repo)).toEqual(["README.md:1 https://kiln.dev/docs/heat.html"]);
  repo.commit({ "site/_config.yml": `${settings}permalink: /docs/:title\n` });
  expect(await found(repo)).toEqual([]);
});

test("a page that moved into a site leaves behind its link to a file outside it", async () => {
  const page = "See [the settings](../app/kiln.toml).\n";
  const repo = gitRepo({ "app/kiln.toml": "", "docs/README.md": page }).commit({
    "docs/README.md": null,
    "docs/docs/README.md": page,
    "docs/docusaurus.config.js": "",
  });
  expect(await found(repo)).toEqual(["docs/docs/README.md:1 ../app/kiln.toml"]);
});

test.each([
  ["", ["README.md:1 Oven.fire"]],
  ["(Box)", ["README.md:1 Oven.fire"]],
  ["(Stove)", []],
  ["(clay.Base)", []],
])("a method that class Oven%s lost is stale unless it may be inherited", async (base, stale) => {
  const fire = "    def fire(self):\n        pass\n";
  const repo = gitRepo({
    "kiln/__init__.py": `class Oven${base}:\n    size = 1\n${fire}`,
    "kiln/stove.py": `class Stove:\n${fire}`,
    "kiln/box.py": "class Box(abc.ABC):\n    pass\n",
    "README.md": "Call `Oven.fire()`.\n\nOr `Stove.fire()`, `clay.Oven.fire()` or `Oven.never()`.",
  }).commit({ "kiln/__init__.py": `class Oven${base}:\n    size = 1\n` });
  expect(await found(repo)).toEqual(stale);
});

test("a Python module that became a folder of data has lost its names", async () => {
  const repo = gitRepo({
    "kiln/__init__.py": "",
    "kiln/glazes.py": "DARK_BLUE_GLAZE = 1\n",
    "README.md": fence("py", "from kiln.glazes import DARK_BLUE_GLAZE"),
  }).commit({ "kiln/glazes.py": null, "kiln/glazes/a.yaml": "", "kiln/a.py": "blue_glaze = 1" });
  expect(await found(repo)).toEqual(["README.md:2 DARK_BLUE_GLAZE"]);
});

test("a contributor's command needs its file, even if it was written after the removal", async () => {
  const page = fence("sh", "ruby test/test_heat.rb");
  const repo = age(afterDeleting(["test/test_heat.rb"], { "test/a.rb": "" }), 60);
  repo.commit({ "CONTRIBUTING.md": page, "README.md": page });
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:2 test/test_heat.rb"]);
});
