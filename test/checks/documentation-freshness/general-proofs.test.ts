import { describe, expect, test } from "vitest";
import { type Files, gitRepo } from "../../support/repo.js";
import { age, expectStale, fence, found } from "./support.js";

describe("options, however the code spells them", () => {
  test.each([
    ["kiln/oven.py", "def fire(self,\n         soak_time=5):\n    pass\n", "soak_time"],
    ["pkg/config.go", "const defaults = `\n  soakTime: 5\n`\n", "soakTime"],
    ["lib/oven.js", "wait(options.soakTime);\n", "soakTime"],
    ["lib/oven.rb", "wait(opts[:soak_time])\n", "soak_time"],
  ])("%s", (path, code, name) =>
    expectStale(
      "README.md",
      [`Set \`${name}\` to wait. STALE`, "", "Set `cool_time` to cool."],
      { [path]: code },
      { [path]: "\n" },
    ),
  );

  test.each([
    "### soak_time STALE",
    "| soak_time | How long to wait | STALE",
    "- oven.soak_time(5): waits STALE",
    "The word soak_time is in a sentence.",
  ])("%s", (line) =>
    expectStale(
      "README.md",
      [line],
      { "oven.py": "def soak_time(n):\n    pass\n" },
      { "oven.py": "\n" },
    ),
  );

  test("a setting in a block that names no language", () =>
    expectStale(
      "README.rst",
      ["Set it up::", "", "    KILN_BACKENDS = {} STALE", "    MY_BACKENDS = {}"],
      { "kiln.py": 'load(getattr(settings, "KILN_BACKENDS"))\n' },
      { "kiln.py": "\n" },
    ));

  test("but not the keys of another tool's settings", () =>
    expectStale(
      "README.md",
      ["List it in `install_requires`."],
      { "setup.py": "setup(\n    install_requires=[],\n)\n" },
      { "setup.py": null },
    ));
});

describe("Python samples", () => {
  const oven = (body: string): Files => ({
    "kiln/__init__.py": "from .oven import Oven\n",
    "kiln/oven.py": `class Oven:\n${body}\n`,
    "kiln/door.py": "class Door:\n    def run(self, heat):\n        pass\n",
  });
  const before = {
    ...oven("    def __init__(self, heat):\n        pass\n    def run(self):\n        pass"),
    "kiln/glaze.py": "class Glaze:\n    pass\n",
  };
  const after = { ...oven("    def bake(self):\n        pass"), "kiln/glaze.py": null };

  test.each([
    [["from kiln import Oven", "oven = Oven()", "oven.run() STALE", "door.run()"]],
    [["oven = Oven(", "    heat=Door(heat=1), STALE", ")"]],
    [["from bakery import Oven", "oven = Oven(heat=1)", "oven.run()"]],
    [['STEPS = ["kiln.glaze:Glaze"] STALE', 'OTHERS = ["bakery.glaze.Glaze", "kiln.glaze"]']],
  ])("%s", (lines) => expectStale("README.md", fence("python", ...lines), before, after));

  test.each([
    ["oven.fire(key=1) STALE", "    def fire(self, name):\n        key = name"],
    ["oven.fire(key=1)", "    def fire(self, **rest):\n        pass"],
    ["oven.fire(key=1)", "    @renamed(old)\n    def fire(self, name):\n        pass"],
  ])("%s after %s", (line, now) =>
    expectStale(
      "README.md",
      fence("python", "oven = Oven()", line),
      oven("    def fire(self, key):\n        pass"),
      oven(now),
    ),
  );

  test("a class that takes any keyword may still take one that it does not name", () =>
    expectStale(
      "README.md",
      fence("python", "Oven(heat=1)"),
      before,
      oven("    def __init__(self, **options):\n        pass"),
    ));

  test.each([
    "[Glaze](https://kiln.readthedocs.io/en/latest/api/kiln.glaze.html) STALE",
    "[Glaze](https://kiln.readthedocs.io/en/1.0/api/kiln.glaze.html)",
  ])("%s", (line) => expectStale("README.md", [line], before, after));
});

describe("what a command selects from the settings", () => {
  const cargo = '[package]\nname = "kiln"\n[features]\n';
  const python = '[project]\nname = "kiln"\n[project.optional-dependencies]\n';

  test.each([
    ["tox -e py39-black STALE", "tox.ini", "[testenv:black]\n", "[testenv:ruff]\n"],
    ["tox -e black", "tox.ini", "[testenv:black]\n", "[testenv:{black,ruff}]\n"],
    ["nox -s lint STALE", "noxfile.py", "def lint(session):\n", "def check(session):\n"],
    ["cargo install kiln --features json STALE", "Cargo.toml", `${cargo}json = []\n`, cargo],
    ["cargo install oven --features json", "Cargo.toml", `${cargo}json = []\n`, cargo],
    ['pip install "kiln[gas]" STALE', "pyproject.toml", `${python}gas = []\n`, python],
    ["pip install oven[gas]", "pyproject.toml", `${python}gas = []\n`, python],
  ])("%s", (command, path, before, after) =>
    expectStale("CONTRIBUTING.md", fence("sh", command), { [path]: before }, { [path]: after }),
  );
});

describe("oldest versions", () => {
  const setup = (python: string, django: string): Files => ({
    "setup.cfg": `[metadata]\nname = kiln\n[options]\npython_requires = >=${python}\ninstall_requires =\n    Django>=${django}\n`,
  });

  test.each([
    ["It is compatible with Django 2.2, 3.2 and 4.0. STALE"],
    ["Kiln requires Django>=2.2. STALE"],
    ["![Python](https://img.shields.io/badge/python-3.5%2B-blue) STALE"],
    ["## Requirements", "- Django 2.2 STALE"],
    ["## Benchmarks", "- Django 2.2"],
    ["It requires Django 3.2+ and Flask 1.0+."],
    ["Async views are supported in Django 2.2+."],
    ["On Django 2.2 or later, it supports async views."],
  ])("%s", (...lines) => expectStale("README.md", lines, setup("3.5", "2.2"), setup("3.9", "3.2")));
});

describe("the project's own version", () => {
  const release = (version: string): Files => ({
    "kiln/__init__.py": `__version__ = "${version}"\n`,
  });
  const project = { "setup.py": 'setup(name="kiln")\n', ...release("1.0.0") };

  test("is read from the code where the manifest has none", () =>
    expectStale("README.md", ["Latest release: 1.0.0 STALE"], project, release("2.0.0")));

  test("in any wording, on a line that was raised with earlier releases", async () => {
    const page = (version: string): string =>
      `This is Kiln v${version}.\n\nKiln 1.1.0 brought glazes.\n`;
    const repo = gitRepo({ ...project, "README.md": page("1.0.0") });
    for (const one of ["1.0.1", "1.0.2", "1.1.0"])
      repo.commit({ ...release(one), "README.md": page(one) });
    repo.commit(release("1.1.1"));
    expect(await found(repo)).toEqual(["README.md:1 1.1.0"]);
  });
});

describe("addresses", () => {
  test.each([
    ["docs/source/use/a.md", "[Glaze](../make/glaze/) STALE"],
    ["docs/source/use/a.md", "[Heat](/make/oven/#heat) STALE"],
    ["docs/source/use/a.md", '[Heat]({{< relref "/make/oven#heat" >}}) STALE'],
    ["docs/source/use/a.md", "[Door](/make/oven/#door) and [a page of the host's](/pricing/)"],
  ])("in a manual that is built elsewhere: %s %s", (path, line) =>
    expectStale(
      path,
      [line],
      {
        "docs/source/make/glaze.md": "# Glaze\n",
        "docs/source/make/oven.md": "## Heat\n## Door\n",
      },
      { "docs/source/make/glaze.md": null, "docs/source/make/oven.md": "## Door\n" },
    ),
  );

  test("a heading that moves into an included page is still there", () =>
    expectStale(
      "docs/index.md",
      ["[A](./cli.md#heat)", "", "[B](./cli.md#cool) STALE"],
      {
        "docs/.vitepress/config.ts": "\n",
        "docs/cli.md": "<!--@include: ./part.md-->\n\n## Heat\n## Cool\n",
      },
      { "docs/cli.md": "<!--@include: ./part.md-->\n", "docs/part.md": "## Heat\n" },
    ));

  test("MkDocs takes a heading's attributes off before it makes the anchor", () =>
    expectStale(
      "docs/index.md",
      ["## Android {: android}", "## Apple {: .wide #ios }", "[A](#android) [B](#ios)"],
      { "mkdocs.yml": "site_name: Kiln\n" },
      { "a.txt": "\n" },
    ));
});

describe("paths", () => {
  test.each(["See CREDITS.md for a list. STALE", "It draws with Chart.js."])("%s", (line) =>
    expectStale(
      "README.md",
      [line],
      { "CREDITS.md": "A\n", "Chart.js": "b\n" },
      { "CREDITS.md": null, "Chart.js": null },
    ),
  );

  test("a contributor's command has to run, whenever it was written", async () => {
    const repo = age(
      gitRepo({ "dev-needs.txt": "a\n" }).commit({ "dev-needs.txt": null, "a.py": "\n" }),
      60,
    );
    repo.commit({ "CONTRIBUTING.md": fence("sh", "pip install -r dev-needs.txt").join("\n") });
    expect(await found(repo)).toEqual(["CONTRIBUTING.md:2 dev-needs.txt"]);
  });
});

describe("what shows that a name lives on", () => {
  const code = { "src/oven.js": "export class Oven {\n  soakForHours() {\n  }\n}\n" };

  test("a manual's own menu does not", () =>
    expectStale(
      "README.md",
      ["Call `soakForHours()`. STALE"],
      { ...code, "docs/menu.js": 'export default ["soakForHours"];\n' },
      { "src/oven.js": "\n" },
    ));

  test("nor does an instance's name, before a method of three words", () =>
    expectStale("README.md", ["Call `it.soakForHours()`. STALE"], code, { "src/oven.js": "\n" }));

  test("a file that is named for a subcommand, and listed, does", () =>
    expectStale(
      "README.md",
      fence("sh", "kiln fire", "kiln cool STALE"),
      {
        "setup.py": 'setup(name="kiln", scripts=["kiln = kiln.cli:main"])\n',
        "kiln/cli/main.py": 'add_parser("fire")\nadd_parser("cool")\nadd_parser("soak")\n',
      },
      {
        "kiln/cli/main.py": 'add_parser("soak")\n',
        "kiln/cli/kiln_fire.py": "def main(): pass\n",
        "kiln/cli/__init__.py": 'ALL = {"fire": 1}\n',
        "kiln/cli/cool.py": "\n",
      },
    ));
});

test.each<[string, string, string, Files]>([
  ["a page that is built now", "docs/a.md", "[API](api.html)", { "docs/api.html": "<p>\n" }],
  ["a program that is built now", "demo/README.md", "Run `../demo/demo`.", { "demo/demo": "\0" }],
  ["an entry of the API", "README.md", "[Oven](#kiln.Oven)", { "a.txt": "\n" }],
  [
    "a section that another repository publishes",
    "docs/a.md",
    "[B](/gas/b/)",
    { "docs/gas/b.md": "# B\n" },
  ],
])("%s is no finding", (_, path, text, gone) =>
  expectStale(path, [text], gone, Object.fromEntries(Object.keys(gone).map((one) => [one, null]))),
);
