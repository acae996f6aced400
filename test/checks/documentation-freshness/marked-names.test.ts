import { describe, expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, found } from "./support.js";

describe("paths", () => {
  test("two files with a slash between them are no path", async () => {
    const files = { "go.mod": "module kiln\n", "go.sum": "", "main.go": "package main\n" };
    const text = "Dependencies are in go.mod/go.sum.\n";
    expect(await found(gitRepo({ ...files, "AGENTS.md": text }))).toEqual([]);
  });

  test("a relative import on any page", () =>
    expectStale(
      "context/oven.md",
      ["@./src/oven/door.ts STALE", "", "@./src/oven/fan.ts"],
      { "src/oven/door.ts": "door\n", "src/oven/fan.ts": "fan\n" },
      { "src/oven/door.ts": null },
    ));

  test("a line of a block", () =>
    expectStale(
      "AGENTS.md",
      fence("", "src/oven/door.ts  # the door STALE", "src/oven/fan.ts", "src/oven/lamp.ts"),
      { "src/oven/door.ts": "door\n", "src/oven/fan.ts": "fan\n" },
      { "src/oven/door.ts": null },
    ));
});

describe("names", () => {
  test("the text of a link", () =>
    expectStale(
      "README.md",
      ["Call [openDoor][api] first. STALE", "", "See [shutDoor](https://example.invalid)."],
      { "src/a.ts": "export function openDoor() {}\nexport function shutDoor() {}\n" },
      { "src/a.ts": "\n" },
    ));

  test("a Ruby symbol", () =>
    expectStale(
      "README.md",
      ["Pass `:fan_speed` to it. STALE"],
      { "lib/a.rb": "def fire(fan_speed: 1)\nend\n" },
      { "lib/a.rb": "def fire\nend\n" },
    ));

  test("an entry in reStructuredText", () =>
    expectStale(
      "README.rst",
      ["``:fan_speed:`` - How fast it turns STALE"],
      { "kiln/a.py": 'SPEC = {\n    "fan_speed": int,\n}\n' },
      { "kiln/a.py": "SPEC = {}\n" },
    ));

  test("a tool whose function lives on", () =>
    expectStale(
      "README.md",
      ["### open_door STALE", "", "### fan_speed"],
      { "src/a.ts": 'server.registerTool("open_door", openDoor);\nread({ name: "fan_speed" });\n' },
      { "src/a.ts": 'server.registerTool("open", openDoor);\nread(fanSpeed);\n' },
    ));

  test("a comment in a drawn tree tells only of its own line", () =>
    expectStale(
      "README.md",
      fence("", "├── a.py  # has open_door STALE", "└── b.py  # legacy shut_door"),
      { "a.py": "def open_door(): pass\n", "b.py": "def shut_door(): pass\n" },
      { "a.py": "\n", "b.py": "\n" },
    ));

  test.each([
    ["php", "config/kiln.php", "    'fan_speed' => 1,"],
    ["lua [Setup]", "lua/kiln/config.lua", "    fan_speed = 1, -- How fast"],
  ])("a key in %s", (language, path, line) =>
    expectStale(
      "README.md",
      fence(language, `${line} STALE`),
      { [path]: `${line}\n` },
      { [path]: "\n" },
    ),
  );

  test("a PHP class that left its namespace, unless it has an alias", () =>
    expectStale(
      "README.md",
      ["Extend `Kiln\\Oven\\Door`. STALE", "", "Extend `Kiln\\Oven\\Fan` or `Kiln\\Parts\\Door`."],
      {
        "composer.json": JSON.stringify({ autoload: { "psr-4": { "Kiln\\": "src/" } } }),
        "src/Oven/Door.php": "namespace Kiln\\Oven;\nclass Door {}\n",
        "src/Oven/Fan.php": "namespace Kiln\\Oven;\nclass Fan {}\n",
      },
      {
        "src/Oven/Door.php": null,
        "src/Oven/Fan.php": null,
        "src/Parts/Door.php": "namespace Kiln\\Parts;\nclass Door {}\n",
        "src/Parts/Fan.php":
          "namespace Kiln\\Parts;\nclass Fan {}\nclass_alias(Fan::class, 'Kiln\\Oven\\Fan');\n",
      },
    ));
});

test.each([
  ["Replace `v1.0.0` with the latest release.", 0],
  ["It takes a minute.", 1],
])("a download beside: %s", async (words, count) => {
  const address = "https://github.com/acme/kiln/releases/download/v1.0.0/kiln";
  const text = ["# Install", words, "## Linux", ...fence("sh", `curl -LO ${address}`)].join("\n");
  const repo = gitRepo({ "README.md": text });
  repo.git("remote", "add", "origin", "https://github.com/acme/kiln.git");
  repo.git("tag", "v1.0.0");
  repo.commit({ "a.txt": "a\n" }).git("tag", "v1.1.0");
  expect(await found(repo)).toHaveLength(count);
});
