import { describe, expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, age, expectStale, fence, found, run } from "./support.js";

const GONE = "src/kiln/glaze-mixer.ts";
const MENTION = `Glazes are mixed in \`${GONE}\`.\n`;
const pages = async (files: Record<string, string>, gone = GONE) =>
  (await found(afterDeleting([gone], { "src/kiln/door.ts": "", ...files })))
    .map((one) => one.replace(/:.*/, ""))
    .sort();

describe("a page that a tool writes", () => {
  test("is on its generator's list, or has sections that it fills", async () => {
    const files = {
      "sdk/.speakeasy/gen.lock": "trackedFiles:\n  docs/ovens.md:\n    id: 1\n",
      "sdk/docs/ovens.md": MENTION,
      "sdk/docs/own.md": MENTION,
      "sdk/README.md": `<!-- Start Ovens [ovens] -->\n\n${MENTION}`,
    };
    expect(await pages(files)).toEqual(["sdk/docs/own.md"]);
  });

  test.each([
    ["schedule", "add-paths: atlas", []],
    ["schedule", "add-paths: |\n        AGENTS.md\n        atlas/", []],
    ["schedule", "run: git add atlas/ && git commit", []],
    ["schedule", "run: git add atlas/stars.md", ["atlas/kiln.md"]],
    ["push", "add-paths: atlas", ["atlas/kiln.md"]],
  ])("by a workflow on %s with %j", async (event, step, expected) => {
    const workflow = `on:\n  ${event}:\njobs:\n  a:\n    - ${step}\n`;
    const files = { ".github/workflows/atlas.yml": workflow, "atlas/kiln.md": MENTION };
    expect(await pages(files)).toEqual(expected);
  });

  test("is a starter kit's README that nobody kept up", async () => {
    const files = {
      "web/README.md": `This project was bootstrapped with make-kiln.\n\n${MENTION}`,
      "api/README.md": `This project is bootstrapped by hand.\n\n${MENTION}`,
    };
    expect(await pages(files)).toEqual(["api/README.md"]);
  });

  test("is in an installed skill", async () => {
    const files = {
      "skills-lock.json": '{ "skills": { "firing": {} } }\n',
      ".agents/skills/firing/SKILL.md": MENTION,
      ".agents/skills/cooling/SKILL.md": MENTION,
    };
    expect(await pages(files)).toEqual([".agents/skills/cooling/SKILL.md"]);
  });
});

test("a skill that names nothing else here may mean any project's settings", async () => {
  const text = "Settings are in `kiln-settings.jsonc`.\n";
  const files = {
    ".claude/skills/firing/SKILL.md": text,
    ".claude/skills/doors/SKILL.md": `${text}\nSee \`src/kiln/door.ts\`.\n`,
  };
  expect(await pages(files, "kiln-settings.jsonc")).toEqual([".claude/skills/doors/SKILL.md"]);
});

test("old copies and one issue's notes are not current", async () => {
  const kept = ["docs/backup/guide.md", "docs/issue-tracking.md", "docs/threshold.md"];
  const aside = [".claude/skills/kiln.bak/SKILL.md", "GUIDE_OLD.md", "tools/issue-412/steps.md"];
  const files = Object.fromEntries([...kept, ...aside].map((path) => [path, MENTION]));
  expect(await pages(files)).toEqual(kept);
});

describe("a passage", () => {
  test("that is dated, or tells what was not ported", () =>
    expectStale(
      "README.md",
      [
        `| 2025-03-04 | Tuned \`${GONE}\` |`,
        `| Mixing | \`${GONE}\` | STALE`,
        "",
        `The presets in \`${GONE}\` are not ported.`,
      ],
      { [GONE]: "mix();\n" },
      { [GONE]: null },
    ));

  test("of a comment that tells where its code came from", async () => {
    const files = {
      "src/a.ts": `/** Keeps the order of the legacy \`${GONE}\`. */\n`,
      "src/b.ts": `/**\n * Ported by hand from the first kiln.\n *\n * - Rates: \`${GONE}\`\n */\n`,
      "src/c.ts": `/** Reads its ports from \`${GONE}\`. */\n`,
    };
    expect(await pages(files)).toEqual(["src/c.ts"]);
  });

  test("that shows how to name things", () =>
    expectStale(
      "CONTRIBUTING.md",
      [
        "Use PascalCase for classes: `GlazeMixer`.",
        "",
        "`GlazeMixer` blends them. STALE",
        "## Naming",
        "- Classes: `GlazeMixer`",
      ],
      { "src/a.ts": "export class GlazeMixer {}\n" },
      { "src/a.ts": "export {};\n" },
    ));

  test.each([
    ["Layout", ["README.md"]],
    ["Module Example", []],
  ])("that draws a tree under %s", async (heading, expected) => {
    const tree = fence("", "src/kiln/", "├── door.ts", "└── glaze-mixer.ts").join("\n");
    expect(await pages({ "README.md": `## ${heading}\n\n${tree}\n` })).toEqual(expected);
  });
});

test.each([
  ["BaseSettings", 0],
  ["Plain", 1],
])("a variable that is a field of a class made from %s", async (parent, count) => {
  const repo = gitRepo({
    "README.md": "Set `FIRING_FOLDER` first.\n",
    "kiln/form.py": 'import os\nfolder = os.environ["FIRING_FOLDER"]\n',
    "kiln/config.py": `class Settings(${parent}):\n    firing_folder: str = "a"\n`,
  }).commit({ "kiln/form.py": "import os\n" });
  expect(await found(repo)).toHaveLength(count);
});

test("a library for a language is not the language", () =>
  expectStale(
    "CONTRIBUTING.md",
    ["It requires the Go SDK (v1.5.0+).", "", "It requires Go 1.5+. STALE"],
    { "go.mod": "module kiln\n\ngo 1.5\n" },
    { "go.mod": "module kiln\n\ngo 1.24\n" },
  ));

test.each([
  [["java-v0.1.0"], 0],
  [["java-v0.1.0", "java-v0.2.0"], 1],
  [[], 1],
])("a version that the manifest left, with the later tags %j", async (tags, count) => {
  const manifest = (version: string) => ({
    "package.json": JSON.stringify({ name: "kiln", version }),
  });
  const repo = gitRepo({
    ...manifest("0.1.0"),
    "README.md": fence("sh", "npm install kiln@0.1.0").join("\n"),
  }).commit(manifest("0.2.0"));
  age(repo, 1);
  for (const tag of tags) repo.git("tag", tag);
  expect(await found(repo)).toHaveLength(count);
});

test("links that no reader sees broken", () =>
  expectStale(
    "README.md",
    [
      "![Door][Front View]",
      "",
      "[front view]: art/front.png STALE",
      "[back view]: art/back.png",
      "",
      '<img src="art\\kiln.png">',
      "",
      "![Kiln](art\\kiln.png) STALE",
    ],
    { "art/kiln.png": "1", "art/front.png": "2", "art/back.png": "3" },
    { "art/front.png": null, "art/back.png": null },
  ));

test("a link follows a moved page only if its section did", async () => {
  const body = `# Firing\n\n${"Heat the kiln slowly.\n".repeat(20)}\n## Soaking\n`;
  const repo = gitRepo({
    "README.md": "[a](docs/advanced.md#soaking)\n\n[b](docs/advanced.md#slow-cooling)\n",
    "docs/advanced.md": `${body}\n## Slow cooling\n`,
    "docs/care.md": "# Care\n",
  }).commit({
    "docs/advanced.md": null,
    "docs/firing.md": body,
    "docs/care.md": "# Care\n\n## Slow cooling\n",
  });
  const remedies = JSON.stringify((await run(repo)).observations);
  expect(remedies).toContain("docs/firing.md#soaking");
  expect(remedies).not.toContain("docs/firing.md#slow-cooling");
});
