import { expect, test } from "vitest";
import { afterDeleting, expectStale, fence, found } from "./support.js";

test.each([
  '#[arg(\n  long,\n  conflicts_with_all = ["hot", "cold"],\n)]',
  '#[arg(help = "Skip it [default: off]", long)]\n#[serde(default)]\n/// Skips it.',
])("clap derives a flag under %j", (attribute) =>
  expectStale(
    "README.md",
    fence("sh", "kiln --no-glaze", "kiln --slow-cool STALE"),
    {
      "Cargo.toml": '[package]\nname = "kiln"\n',
      "src/cli.rs": "#[arg(long)]\npub no_glaze: bool,\n#[arg(long)]\npub slow_cool: bool,\n",
    },
    { "src/cli.rs": `${attribute}\npub no_glaze: bool,\n` },
  ),
);

test.each([
  ["acme/kiln-glaze", ""],
  ["acme/kiln", " STALE"],
  ["other/logger", " STALE"],
])("a PHP class on a page that installs %s", (name, mark) =>
  expectStale(
    "docs/glaze.md",
    [
      ...fence("sh", `composer require ${name}`),
      "",
      ...fence("php", `use Acme\\Kiln\\Glaze\\Mixer;${mark}`),
    ],
    {
      "composer.json": JSON.stringify({
        name: "acme/kiln",
        autoload: { "psr-4": { "Acme\\Kiln\\": "src" } },
      }),
      "src/Glaze/Mixer.php": "<?php\nnamespace Acme\\Kiln\\Glaze;\nclass Mixer {}\n",
    },
    { "src/Glaze/Mixer.php": null },
  ),
);

test.each([
  ["Kiln::Probes::Settings", ""],
  ["Rack::Builder", " STALE"],
])("an option of a Ruby class that now inherits from %s", (parent, mark) =>
  expectStale(
    "docs/options.md",
    [`- \`soak_interval\`: seconds between readings${mark}`],
    {
      "kiln.gemspec":
        'spec.name = "kiln"\nspec.add_dependency "kiln-probes"\nspec.add_dependency "rack"\n',
      "lib/settings.rb": "class Settings\n  attr_accessor :soak_interval\nend\n",
    },
    { "lib/settings.rb": `class Settings < ${parent}\nend\n` },
  ),
);

test("a name that only a comment at the end of a Ruby line had", () =>
  expectStale(
    "docs/options.md",
    ["- `cone_seven`: a cone", "- `cone_eight`: a cone STALE"],
    { "lib/cones.rb": 'attribute :cone # such as "cone_seven"\nmark "a # b", "cone_eight"\n' },
    { "lib/cones.rb": "attribute :cone\n" },
  ));

test("a folder whose files git ignores", async () => {
  const repo = afterDeleting(["docs/parts/runs/deep/a.md", "docs/parts/cones/b.md"], {
    "CONTRIBUTING.md": "See `docs/parts/runs/`.\n\nSee `docs/parts/cones/`.\n",
    "docs/parts/kept.md": "# Kept\n",
  }).commit({ ".gitignore": "docs/parts/runs/*.md\n" });
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:3 docs/parts/cones/"]);
});

test("a file that a skill makes when it runs", async () => {
  const repo = afterDeleting(["tally.md", "cones.md"], {
    ".claude/skills/fire/SKILL.md":
      "Keep a tally.md table.\n\nRead `tally.md`.\n\nRead `cones.md`.\n",
  });
  expect(await found(repo)).toEqual([".claude/skills/fire/SKILL.md:5 cones.md"]);
});

test("a manual's sample paths", () =>
  expectStale(
    "docs/coverage.md",
    [
      "- `tests/unit/cone_test.sh` covers `src/cone.sh`",
      "- `tests/unit/madeUpTest.sh` covers `src/made_up.sh`",
      "",
      "Tests are found by name (e.g., `tests/unit/soak_test.sh`).",
      "",
      "Given `src/cone.sh`:",
      "",
      "This is pinned by `tests/unit/soak_test.sh`. STALE",
    ],
    {
      "tests/unit/cone_test.sh": "a\n",
      "tests/unit/soak_test.sh": "d\n",
      "tests/unit/b.sh": "b\n",
      "src/cone.sh": "c\n",
    },
    { "tests/unit/soak_test.sh": null, "tests/unit/cone_test.sh": null, "src/cone.sh": null },
  ));
