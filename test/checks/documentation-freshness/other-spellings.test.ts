import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, found } from "./support.js";

const goFlags = (...names: string[]) =>
  `package main\n${names.map((name) => `var _ = flag.Bool("${name}", false, "")\n`).join("")}`;

test("a Go program's flag with one dash", () =>
  expectStale(
    "README.md",
    [
      ...fence("sh", "kiln fire -soak=5 STALE", "kiln -heat -never", "go test -race", "tar -race"),
      ...fence("", "Usage of kiln:", "  -glaze string STALE", "    \tThe glaze", "  -heat=1: Heat"),
      ...fence("", "Changes:", "  -race=1: gone"),
    ],
    { "go.mod": "module example.com/kiln\n", "fire.go": goFlags("soak", "heat", "race", "glaze") },
    { "fire.go": goFlags("heat") },
  ));

test("but not another language's", () =>
  expectStale(
    "README.md",
    fence("sh", "kiln -soak"),
    { "go.mod": "module example.com/kiln\n", "cli.py": 'p.add_argument("--soak")\n' },
    { "cli.py": "\n" },
  ));

test("a name that a module lost before its package moved into src", async () => {
  const kept = "def fire():\n    pass\n";
  const repo = gitRepo({
    "kiln/__init__.py": "",
    "kiln/oven.py": `${kept}def soak():\n    pass\n`,
    "README.md": fence("python", "from kiln.oven import fire, soak").join("\n"),
  })
    .commit({ "kiln/oven.py": kept, "kiln/timer.py": "def soak():\n    return 1\n" })
    .commit({
      ...{ "kiln/__init__.py": null, "kiln/oven.py": null, "kiln/timer.py": null },
      "src/kiln/__init__.py": "",
      "src/kiln/oven.py": kept,
      "src/kiln/timer.py": "def soak():\n    return 1\n",
    });
  expect(await found(repo)).toEqual(["README.md:2 soak"]);
});

test.each([
  "Currently Python 3.7-3.9 is supported and tested by Kiln. STALE",
  "Python 3.7, 3.8 and 3.9 are supported. STALE",
  "- [Python](https://python.org), 3.7 or higher STALE",
  "Python 3.8-3.9 is supported.",
  "Python 3.6 and 3.7 are supported by the old releases.",
  "In Kiln 1.x, Python 3.7-3.9 is supported.",
  "Python 3.6 and 3.7 are not supported.",
])("%s", (line) =>
  expectStale(
    "README.md",
    ["## Requirements", "", line],
    { "pyproject.toml": '[project]\nname = "kiln"\nrequires-python = ">=3.6"\n' },
    { "pyproject.toml": '[project]\nname = "kiln"\nrequires-python = ">=3.8"\n' },
  ),
);

test("a link's label, written as its address", async () => {
  const text = "[Learn](course) and [more](address)\n\n[course]: https://example.com/course\n";
  expect(await found(gitRepo({ "README.md": text }))).toEqual(["README.md:1 course"]);
});

test("a Sphinx page, written from the top of the site without a slash", async () => {
  const repo = gitRepo({
    "docs/conf.py": "project = 'kiln'\n",
    "docs/index.rst": ":doc:`topics/fire`\n\n.. include:: topics/part.rst\n",
    "docs/topics/part.rst": ":doc:`topics/fire`\n",
    "docs/topics/fire.rst": "Fire\n====\n",
    "docs/topics/index.rst": ":doc:`topics/fire`\n\n:doc:`fire` :doc:`/topics/fire` :doc:`other`\n",
  });
  expect(await found(repo)).toEqual(["docs/topics/index.rst:1 topics/fire"]);
});
