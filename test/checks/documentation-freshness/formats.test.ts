import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, expectStale, fence, found, run } from "./support.js";

test("a label of reST may stand several spaces after its dots", () =>
  expectStale(
    "docs/index.rst",
    [":ref:`ovens`", "", ":ref:`glazes` STALE", "", ":ref:`clays` STALE"],
    { "docs/conf.py": "project = 'Kiln'\n", "docs/a.rst": "..  _ovens:\n\n..   _glazes:\n" },
    { "docs/a.rst": "..  _ovens:\n" },
  ));

test("the target of a role is no part of a heading's anchor", async () => {
  const page = (...titles: string[]) =>
    titles.map((one) => `${one}\n${"=".repeat(50)}\n`).join("\n");
  await expectStale(
    "README.md",
    [
      "[a](a.rst#use-ash-glazes)",
      "[b](a.rst#buy-clay)",
      "[c](a.rst#a-pot-tag)",
      "[d](a.rst#cool-it) STALE",
    ],
    { "a.rst": page("Use ash glazes", "Buy clay", "A pot tag", "Cool it") },
    {
      "a.rst": page(
        "Use :doc:`ash <ash:index>` glazes",
        "Buy `clay <https://c.invalid>`_",
        "A ``pot <tag>``",
      ),
    },
  );
});

test("cobra's Use may be built with Sprintf", () => {
  const commands = (...uses: string[]) => ({
    "cmd/root.go": `package cmd\n${uses.map((use, at) => `var c${at} = &cobra.Command{\n\tUse: ${use},\n}\n`).join("")}`,
  });
  return expectStale(
    "README.md",
    fence("sh", "kiln fire", "kiln cool STALE"),
    {
      "go.mod": "module example.invalid/kiln\n",
      "main.go": "package main\n",
      ...commands('"kiln"', '"fire"', '"cool"'),
    },
    commands('"kiln"', 'fmt.Sprintf("fire [%s]", pots)'),
  );
});

test.each([
  ["v.AutomaticEnv()", ""],
  ["", " STALE"],
])("viper reads a key under its prefix: %s", (call, mark) =>
  expectStale(
    "README.md",
    [`Set \`KILN_MAIL_PORT\`.${mark}`, "", "Set `KILN_MAIL_HOST`. STALE"],
    {
      ".env.example": "KILN_MAIL_PORT=1\nKILN_MAIL_HOST=a\n",
      "config.go": `package main\nfunc load() {\n\tv.SetEnvPrefix("kiln")\n\tv.SetEnvKeyReplacer(dots)\n\t${call}\n\tv.SetDefault("mail.port", 1)\n}\n`,
    },
    { ".env.example": "\n" },
  ),
);

test("an import may name a module, after a function of that name is gone", () =>
  expectStale(
    "README.md",
    fence("python", "from kiln import slow_fire", "from kiln import fast_fire STALE"),
    { "kiln/__init__.py": "def slow_fire():\n    pass\ndef fast_fire():\n    pass\n" },
    { "kiln/__init__.py": "x = 1\n", "kiln/slow_fire.py": "y = 1\n" },
  ));

test("an import that only a submodule can give names that module", async () => {
  const repo = gitRepo({
    "pyproject.toml": '[project]\nname = "kiln"\n',
    "kiln/__init__.py": "x = 1\n",
    "kiln/errors/__init__.py": "x = 1\n",
    "kiln/errors/heat.py": "class TooHot(Exception):\n    pass\n",
    "README.md": fence(
      "python",
      "from kiln.errors import TooHot",
      "from kiln.errors import TooWet",
    ).join("\n"),
  });
  expect((await run(repo)).observations.map(({ remedy }) => remedy)).toEqual([
    "Import it from the module that has it: kiln/errors/heat.py defines it.",
    "Name what is meant now, or remove the mention.",
  ]);
});

test.each([
  ["There is **no `tools/fire.sh`**.", 0],
  ["There is _no_ `tools/fire.sh`.", 0],
  ["There is **now `tools/fire.sh`**.", 1],
  ["It was copied from `tools/fire.sh`.", 0],
  ["It should be copied from `tools/fire.sh`.", 1],
  ["Run `python manage.py spectacular --file tools/fire.sh`.", 0],
  ["Run `python manage.py dump --file=tools/fire.sh`.", 0],
  ["Run `python manage.py load --file tools/fire.sh`.", 1],
  ["Run `python manage.py --file tools/fire.sh export`.", 1],
])("whether a line needs a removed file: %s", async (line, count) => {
  const repo = afterDeleting(["tools/fire.sh"], {
    "CONTRIBUTING.md": `${line}\n`,
    "tools/a.sh": "",
  });
  expect(await found(repo)).toHaveLength(count);
});

test("a link with no text is invisible, unless it is an image or MyST fills it", async () => {
  const repo = afterDeleting(["pot.png", "docs/glaze.md"], {
    "README.md": "# Kiln\n\n[](#skipNext)\n\n![](pot.png)\n",
    "docs/conf.py": "extensions = ['myst_parser']\n",
    "docs/index.md": "[](glaze.md)\n",
  });
  expect((await found(repo)).sort()).toEqual(["README.md:5 pot.png", "docs/index.md:1 glaze.md"]);
});

test("a page's successor is its source, and not a build's copy of that", async () => {
  const text = (word: string) => `${word} is a page about firing pots slowly.\n`.repeat(20);
  const [source, copy] = [text("This"), `${text("This")}Built.\n`];
  const repo = gitRepo({
    "README.md": "[a](source/old.rst)\n",
    "source/old.rst": source,
    "site/old.rst.txt": copy,
  }).commit({
    "source/old.rst": null,
    "site/old.rst.txt": null,
    "source/new.rst": copy,
    "site/new.rst.txt": source,
  });
  expect((await run(repo)).observations.map(({ remedy }) => remedy)).toEqual([
    "Change it to `source/new.rst`.",
  ]);
});

test("a version may follow a link of reST", () =>
  expectStale(
    "README.rst",
    [
      "Requirements",
      "============",
      "",
      "- `Python <https://p.invalid/>`__ 3.9+ STALE",
      "- `Redis <https://r.invalid/>`__ 3.9+",
    ],
    { "pyproject.toml": '[project]\nname = "kiln"\nrequires-python = ">=3.9"\n' },
    { "pyproject.toml": '[project]\nname = "kiln"\nrequires-python = ">=3.10"\n' },
  ));

test.each([
  ["$(SPHINXBUILD) -M $@ . _build", " STALE"],
  ["$(MAKE) -C ../tools $@", ""],
])("Sphinx's rule for every name runs only builders: %s", (recipe, mark) =>
  expectStale(
    "docs/README.md",
    fence("sh", "make html", `make fire-pots${mark}`),
    {
      Makefile: "html:\n\ttrue\nfire-pots:\n\ttrue\n",
      "docs/Makefile": `%: Makefile\n\t${recipe}\n`,
    },
    { Makefile: "cool:\n\ttrue\n" },
  ),
);
