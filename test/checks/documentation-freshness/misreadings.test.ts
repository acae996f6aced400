import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, expectStale, fence, found } from "./support.js";

test.each([
  ["make wipe  - Fully drain the tank", false],
  ["make wipe — will drain the tank", false],
  ["make wipe (will drain the tank)", false],
  ["make wipe # will drain the tank", false],
  ["make -j4 wipe drain", true],
  ["make drain - Empty the tank", true],
])("a description names no target: %s", (line, isStale) =>
  expectStale(
    "CONTRIBUTING.md",
    fence("sh", isStale ? `${line} STALE` : line),
    { Makefile: "wipe:\n\ttrue\ndrain:\n\ttrue\n" },
    { Makefile: "wipe:\n\ttrue\n" },
  ),
);

test("a further docs plugin of Docusaurus serves its folder under its own address", () =>
  expectStale(
    "site/docs/intro.md",
    ["[a](/kits/glazes/ash)", "[b](/kits/glazes/ash#mixing)", "[c](/kits/glazes/salt) STALE"],
    {
      "site/docusaurus.config.ts": `export default { onBrokenLinks: 'warn', plugins: [
        ['@docusaurus/plugin-content-docs', { path: './glazes', routeBasePath: 'kits/glazes' }],
      ] };`,
      "site/docs/kits/glazes/ash.md": "# Ash\n\n## Mixing\n",
      "site/docs/kits/glazes/salt.md": "# Salt\n",
    },
    {
      "site/docs/kits": null,
      "site/glazes/ash.md": "# Ash\n\n## Mixing\n",
    },
  ));

test("a directive with options may make headings, and a container makes none", async () => {
  const repo = gitRepo({
    "mkdocs.yml": "site_name: Kiln\n",
    "docs/index.md": "[a](cli.md#kiln-fire)\n[b](tabs.md#kiln-fire)\n",
    "docs/cli.md": "# CLI\n\n::: command-pages\n    :module: kiln.cli\n",
    "docs/tabs.md": "# Tabs\n\n::: code-group\nSome text.\n:::\n",
  });
  expect(await found(repo)).toEqual(["docs/index.md:2 tabs.md#kiln-fire"]);
});

test("a removed path that a template still ships may be the reader's", async () => {
  const repo = afterDeleting(["shelf/log.md", "shelf/list.md", "bin/fill.sh"], {
    "templates/studio/shelf/log.md": "",
    "templates/studio/bin/fill.sh": "",
    "other/shelf/list.md": "",
    "AGENTS.md": "Read `shelf/log.md`.\n\nRead `shelf/list.md`.\n\nRun `bash bin/fill.sh`.\n",
  });
  expect(await found(repo)).toEqual(["AGENTS.md:3 shelf/list.md", "AGENTS.md:5 bin/fill.sh"]);
});

test.each([
  ["No `conf/cones.json` — each page stands alone.", 0],
  ["- No `conf/cones.json` is needed.", 0],
  ["No `conf/cones.json` entry may be empty.", 1],
  ["No step skips `conf/cones.json`.", 1],
])("a line may itself say that a file is absent: %s", async (line, count) => {
  const repo = afterDeleting(["conf/cones.json"], { "AGENTS.md": `${line}\n` });
  expect(await found(repo)).toHaveLength(count);
});

test.each([
  ["The tool under `mixer/` is a package that\nrequires Python 3.10+.", 0],
  ["The tool under `press/` requires Python 3.10+.", 1],
  ["- `mixer/` holds the tool\n- Requires Python 3.10+", 1],
])("a runtime may be that of a package that the sentence names: %s", async (text, count) => {
  const manifest = (name, least) => `[project]\nname = "${name}"\nrequires-python = ">=${least}"\n`;
  const repo = gitRepo({
    "pyproject.toml": manifest("kiln", "3.12"),
    "mixer/pyproject.toml": manifest("mixer", "3.10"),
    "press/pyproject.toml": manifest("press", "3.12"),
    "AGENTS.md": `## Requirements\n\n${text}\n`,
  });
  expect(await found(repo)).toHaveLength(count);
});

test.each([
  [["def wait(", "    batch_label: str,", "):", "    return poll(batch_label)"]],
  [["def wait(batch_label: str):", "    return Firing(", "        batch_label=batch_label) STALE"]],
  [
    [
      "def wait(batch_label: str):",
      '    """',
      "    batch_label: What to poll",
      '    """',
      "    poll(batch_label)",
    ],
  ],
  [["def fire(batch_label: str): STALE", '    """', "    batch_label: What to fire", '    """']],
  [["def fire(batch_label: str): ... STALE"]],
])("a parameter that a sample declares and uses is its own: %j", (lines) =>
  expectStale(
    "README.md",
    fence("python", ...lines),
    { "kiln/firing.py": "class Firing:\n    batch_label: str\n    heat: int\n" },
    { "kiln/firing.py": "class Firing:\n    heat: int\n" },
  ),
);

test("a made-up host lacks no scheme", async () => {
  const repo = gitRepo({
    "README.md": "[a](link-to-the-clip.com)\n[b](put-your-host.com)\n[c](kiln-link.com)\n",
  });
  expect(await found(repo)).toEqual(["README.md:3 kiln-link.com"]);
});

test("a dated item of news is a record, but for an image or a link that can be repaired", () =>
  expectStale(
    "README.md",
    [
      "## News",
      "- March 3, 2021: see [the guide](guides/ash.md).",
      "- **[2021/04/05]** We added `guides/tin.md`.",
      "- 2021年5月6日：[指南](guides/lead.md)",
      "- June 7, 2021: see [the guide](guides/clay.md). STALE",
      "- June 9, 2021: ![A pot](guides/pot.png) STALE",
      "- See [the guide](guides/salt.md). STALE",
      "## Decisions",
      "- July 8, 2021: [Use soda](guides/soda.md) STALE",
    ],
    Object.fromEntries(
      ["ash", "tin", "lead", "clay", "salt", "soda"].map((one) => [`guides/${one}.md`, one]),
    ),
    { guides: null, "manual/clay.md": "clay" },
  ));
