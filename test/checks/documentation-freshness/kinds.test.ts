import { describe, expect, test } from "vitest";
import { type Files, gitRepo } from "../../support/repo.js";
import { age, found, run } from "./support.js";

const fence = (language: string, ...lines: string[]) => ["```" + language, ...lines, "```"];
const json = (value: object) => JSON.stringify(value, null, 2);

/** Lines that end in STALE must be reported once `after` is committed. The others are look-alikes, and must not. */
async function expectStale(path: string, lines: string[], before: Files, after: Files) {
  const text = lines.map((line) => line.replace(/ STALE$/, "")).join("\n");
  const repo = gitRepo({ ...before, [path]: `${text}\n` }).commit(after);
  const places = (await found(repo)).map((one) => one.split(" ")[0]);
  const stale = lines.flatMap((line, at) => (line.endsWith(" STALE") ? `${path}:${at + 1}` : []));
  expect([...new Set(places)].sort()).toEqual(stale.sort());
}

describe("paths", () => {
  test("in prose, as a Go pattern and as a module's name", () =>
    expectStale(
      "README.md",
      [
        "**Timing (src/timer.rs)** STALE",
        "",
        "See [src/other.rs](https://example.test/src/other.rs), and read/write.",
        "",
        "- `shop-till` takes payment STALE",
        "- `shop-notes` is a label",
        ...fence("sh", "go vet ./mixer/... STALE", "go vet ./..."),
      ],
      {
        "src/timer.rs": "a",
        "src/other.rs": "b",
        "src/lib.rs": "c",
        "shop-till/pom.xml": "<project/>",
        "shop-notes/a.txt": "d",
        "mixer/a.go": "package mixer",
      },
      {
        "src/timer.rs": null,
        "src/other.rs": null,
        "shop-till/pom.xml": null,
        "shop-notes/a.txt": null,
        "mixer/a.go": null,
      },
    ));

  test("in a drawn tree of this repository, and not of another", () =>
    expectStale(
      "AGENTS.md",
      [
        ...fence(
          "text",
          "shop/",
          "├── src/",
          "│   ├── door.ts",
          "│   └── vent.ts  # air STALE",
          "└── tools/ STALE",
          "    └── a.sh",
        ),
        ...fence("", "my-app/", "├── pages/", "├── public/", "└── main.css"),
      ],
      { "src/door.ts": "a", "src/vent.ts": "b", "tools/a.sh": "c", "main.css": "d" },
      { "src/vent.ts": null, "tools/a.sh": null, "main.css": null },
    ));
});

test("a module that a sample imports", () =>
  expectStale(
    "README.md",
    [
      ...fence(
        "python",
        "from shop.till import Roll STALE",
        "import shop.cart",
        "import compat.old",
        "import other.till",
      ),
      ...fence("go", "import (", '  "a.test/shop/till" STALE', '  "a.test/other/till"', ")"),
      ...fence("java", "import org.shop.Till; STALE", "import org.other.Till;"),
    ],
    {
      ...{ "shop/__init__.py": "", "shop/till.py": "class Roll: pass", "shop/cart.py": "" },
      ...{ "compat/__init__.py": "sys.modules[a] = b", "compat/old.py": "" },
      ...{ "go.mod": "module a.test/shop", "till/a.go": "package till" },
      "java/org/shop/Till.java": "package org.shop;\nclass Till {}",
    },
    {
      ...{ "shop/till.py": null, "shop/pay.py": "class Roll: pass", "compat/old.py": null },
      ...{ "shop/cart.py": null, "shop/cart/__init__.py": "", till: null },
      ...{
        "java/org/shop/Till.java": null,
        "java/org/shop/pay/Till.java": "package org.shop.pay;\nclass Till {}",
      },
    },
  ));

describe("manifests", () => {
  test.each([
    [
      "Go 1.19 or newer",
      "Go 1.23+",
      "go.mod",
      "module a/b\n\ngo 1.19\n",
      "module a/b\n\ngo 1.23.4\n",
    ],
    [
      "**Node.js**: >= 18",
      "Node 20+",
      "package.json",
      json({ engines: { node: ">=18" } }),
      json({ engines: { node: "^20.19 || >=22" } }),
    ],
    [
      "Python 3.9+",
      "Python 3.10+",
      "pyproject.toml",
      '[project]\nrequires-python = ">=3.9"\n',
      '[project]\nrequires-python = ">=3.10,<4"\n',
    ],
  ])("a runtime that was left behind: %s", (old, current, file, before, after) =>
    expectStale(
      "README.md",
      ["# Requirements", `- ${old} STALE`, `- ${current}`, `- Colours work only on ${old}`],
      { [file]: before },
      { [file]: after },
    ),
  );

  test("the project's own version, and not another's, a past event or an example of pinning", () =>
    expectStale(
      "README.md",
      [
        "It calls itself `shop/2.0.0`. STALE",
        "",
        "It uses `other/2.0.0`, and never was `shop/1.5.0`.",
        "",
        "Hooks came in `shop@2.0.0`.",
        ...fence("sh", "npm install shop", "npm install shop@2.0.0"),
      ],
      { "package.json": json({ name: "shop", version: "2.0.0" }) },
      { "package.json": json({ name: "shop", version: "3.0.0" }) },
    ));

  test("a runtime of the reader's, or of another program, is not the project's", () =>
    expectStale(
      "docs/faq.md",
      [
        ...["## Which version do I need?", "", "Shop requires Python 3.9+. STALE", ""],
        ...["Tillpad requires Python 3.8+.", "", "Your code needs to be Python 3.7+.", ""],
        ...["## Can it read old versions?", "", "It reads Python 3.6+ files."],
      ],
      { "pyproject.toml": '[project]\nname = "shop"\nrequires-python = ">=3.6"\n' },
      { "pyproject.toml": '[project]\nname = "shop"\nrequires-python = ">=3.10"\n' },
    ));

  test.each([
    ["printed by some run", fence("text", "User-Agent: shop/2.0.0"), "3.0.0"],
    ["one patch behind", fence("sh", "npx shop@2.0.0"), "2.0.1"],
  ])("the project's own version is not stale when it is %s", (_, lines, version) =>
    expectStale(
      "README.md",
      lines,
      { "package.json": json({ name: "shop", version: "2.0.0" }) },
      { "package.json": json({ name: "shop", version }) },
    ),
  );

  test("the last release is right while the next is a snapshot", () => {
    const pom = (version: string) =>
      `<project><artifactId>shop</artifactId><version>${version}</version></project>`;
    return expectStale(
      "README.md",
      fence("xml", "<artifactId>shop</artifactId>", "<version>1.4.0</version>"),
      { "pom.xml": pom("1.4.0") },
      { "pom.xml": pom("1.5.0-SNAPSHOT") },
    );
  });

  test.each([
    ["gradle.properties", (version) => `GROUP=test.acme\nVERSION_NAME=${version}`],
    ["build.gradle.kts", (version) => `group = "test.acme"\nversion = "${version}"`],
  ])("the version that %s gives to a group", (path, build) =>
    expectStale(
      "README.md",
      [
        ...fence("kotlin", 'api("test.acme:shop:1.4.0") STALE', 'api("test.other:shop:1.4.0")'),
        ...fence(
          "xml",
          "<groupId>test.other</groupId>",
          "<artifactId>shop</artifactId><version>1.4.0</version>",
        ),
      ],
      { [path]: build("1.4.0") },
      { [path]: build("2.0.0") },
    ),
  );

  test("a release that was written down during the next snapshot", async () => {
    const pom = (version) => ({
      "pom.xml": `<artifactId>shop</artifactId><version>${version}</version>`,
    });
    const page = ["Get the latest release:", ...fence("xml", pom("1.4.0")["pom.xml"])].join("\n");
    const repo = gitRepo(pom("1.4.0")).commit(pom("1.5.0-SNAPSHOT")).commit({ "README.md": page });
    expect(await found(age(repo, 60).commit(pom("1.6.0-SNAPSHOT")))).toEqual(["README.md:3 1.4.0"]);
  });

  test("a dropped dependency, unless it is still used or is not listed as one", () =>
    expectStale(
      "AGENTS.md",
      [
        "## Dependencies",
        "- `clay-parser` reads recipes STALE",
        "- `left-pad` pads",
        "## Words",
        "- `debug` is a level",
      ],
      {
        "package.json": json({ dependencies: { "clay-parser": "1", "left-pad": "1", debug: "1" } }),
        "a.js": 'import "left-pad";',
      },
      { "package.json": json({}) },
    ));
});

describe("commands", () => {
  test("a flag of the project's own program", () =>
    expectStale(
      "README.md",
      [
        ...fence("sh", "shop fire --slow-cool STALE", "other --quick-heat", "shop --dry-run"),
        "Push with `--force`.",
      ],
      {
        "pyproject.toml": '[project.scripts]\nshop = "shop.cli:main"\n',
        "shop/cli.py": ["slow-cool", "quick-heat", "dry-run", "force"]
          .map((flag) => `p.add_argument("--${flag}")\n`)
          .join(""),
      },
      { "shop/cli.py": "def main(\n    dry_run: bool = False,\n): ...\n" },
    ));

  test("a subcommand that left the root, though another parent has its name", () => {
    const command = (name: string, parent: string) =>
      `var ${name}Cmd = &cobra.Command{Use: "${name}"}\nfunc init() { ${parent}Cmd.AddCommand(${name}Cmd) }\n`;
    return expectStale(
      "AGENTS.md",
      [
        "- Finish with `shop vent`. STALE",
        "- Or `shop oven vent`.",
        "- Don't add a command like `shop mend`.",
      ],
      {
        "cmd/shop/vent.go": command("vent", "root"),
        "cmd/shop/mend.go": command("mend", "root"),
        "cmd/shop/oven.go": command("oven", "root") + command("vent", "oven"),
      },
      { "cmd/shop/vent.go": null, "cmd/shop/mend.go": null },
    );
  });

  test("a slash command, unless it became a skill or the agent has it", () =>
    expectStale(
      "README.md",
      ["- `/stoke` STALE", "- `/feed`", "- `/review`", "- `/tmp`"],
      {
        ".claude/commands/stoke.md": "a",
        ".claude/commands/feed.md": "b",
        ".claude/commands/review.md": "c",
      },
      {
        ".claude/commands/stoke.md": null,
        ".claude/commands/feed.md": null,
        ".claude/commands/review.md": null,
        ".claude/skills/feed/SKILL.md": "b",
      },
    ));

  test("targets of just, Task and rake, unless an alias is left", () =>
    expectStale(
      "CONTRIBUTING.md",
      [
        "- `just glaze` STALE",
        "- `just bake`",
        "- `task docs:serve` STALE",
        "- `task fmt`",
        "- `bundle exec rake pots:fire` STALE",
        "- `rake spec`",
      ],
      {
        justfile: "glaze:\n  a\nbake:\n  b\n",
        "Taskfile.yml": "tasks:\n  docs:serve:\n    cmd: a\n  fmt:\n    cmd: b\n",
        Rakefile: "namespace :pots do\n  task :fire\nend\ntask :spec\n",
      },
      {
        justfile: "alias bake := cook\ncook:\n  b\n",
        "Taskfile.yml": "tasks:\n  format:\n    aliases: [fmt]\n",
        Rakefile: "\n",
      },
    ));

  test("a script that never existed, in an agent's instructions", () =>
    expectStale(
      "AGENTS.md",
      [
        "- Run `npm run verify`. STALE",
        "- Run `pnpm tsc`.",
        "- Never run `npm run deploy`.",
        "- Run `make lint`.",
      ],
      { "package.json": json({ scripts: { tidy: "a" } }), Makefile: "include $(SHARED)\n" },
      { "a.txt": "a" },
    ));
});

describe("names", () => {
  test("are read in seven more languages", () => {
    const sources = {
      "A.java": "public final class OvenTimer {}",
      "A.kt": "suspend fun warmBricks() {}",
      "A.cs": "    public async Task<int> ReadCone(int a) {",
      "a.rb": "  def self.open_door",
      "a.php": "<?php\n    public function shutVent() {}",
      "a.c": "static int *mix_glaze(void) {",
      "a.hpp": "#define PEAK_HEAT 9",
    };
    const names = [
      "OvenTimer",
      "warmBricks",
      "ReadCone",
      "open_door",
      "shutVent",
      "mix_glaze",
      "PEAK_HEAT",
    ];
    const emptied = Object.fromEntries(Object.keys(sources).map((path) => [path, "\n"]));
    return expectStale(
      "README.md",
      names.map((name) => `- Use \`${name}\`. STALE`),
      sources,
      emptied,
    );
  });

  test("in a sample, unless it makes the name itself or takes it from elsewhere", () =>
    expectStale(
      "README.md",
      [
        ...fence(
          "js",
          'import { createServer } from "shop"; STALE',
          'import { readCone } from "other";',
          "const warmUp = () => 1;",
          "warmUp(readCone());",
          "new OvenTimer(); STALE",
        ),
        ...fence("js", "// Before", "shutVent();"),
      ],
      {
        "package.json": json({ name: "shop" }),
        "index.js": ["createServer", "readCone", "warmUp", "OvenTimer", "shutVent"]
          .map((name) => `export function ${name}() {}\n`)
          .join(""),
      },
      { "index.js": "http.createServer();\n" },
    ));

  test("options and strings, unless they live on in another spelling", () =>
    expectStale(
      "README.md",
      [
        "- **open_door** opens it STALE",
        "- Pass `soak_time`.",
        "- It calls `their_hook`.",
        ...fence("python", "fire(peak_heat=1200) STALE"),
      ],
      {
        "oven.py": 'def fire(peak_heat=900, soak_time=1):\n    run(["open_door"], "their_hook")\n',
      },
      { "oven.py": "def fire(soakTime=1):\n    pass\n" },
    ));

  test("a script that is stale itself does not keep a name alive", () =>
    expectStale(
      "README.md",
      ["Start an `OvenTimer`. STALE"],
      { "shop/oven.py": "class OvenTimer:\n    pass\n", "tools/try.py": "shop.OvenTimer()\n" },
      { "shop/oven.py": "\n" },
    ));
});

describe("formats", () => {
  const [before, after] = [
    { "lib/a.rb": "class OvenTimer\nend\n", "b.adoc": "b", "c.rb": "c" },
    { "lib/a.rb": "\n", "b.adoc": null, "c.rb": null },
  ];

  test("AsciiDoc", () =>
    expectStale(
      "README.adoc",
      [
        "= Shop",
        "",
        "See xref:b.adoc#top[more]. STALE",
        "",
        "link:{site}/c.rb[There]",
        "// link:c.rb[]",
        "[source,ruby]",
        "----",
        "OvenTimer.new STALE",
        "----",
      ],
      before,
      after,
    ));

  test("RDoc", () =>
    expectStale(
      "README.rdoc",
      [
        "= Shop",
        "",
        "Start an +OvenTimer+. STALE",
        "",
        "* {Code}[link:c.rb] STALE",
        "* {Page}[link:Oven.html]",
      ],
      before,
      after,
    ));

  test("a format or language that is not read is a gap", async () => {
    const { gaps } = await run(
      gitRepo({ "README.md": "a", "guide.org": "b", "A.zig": "c", "B.zig": "d" }),
    );
    expect(gaps?.flatMap(({ path, message }) => (path ? message : []))).toEqual([
      "Names declared in Zig are not checked: A.zig and 1 other file.",
      "Org documents are not read: guide.org.",
    ]);
  });
});
