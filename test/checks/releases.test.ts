import { expect, test } from "vitest";
import { check as manifests } from "../../src/checks/plugin-manifest-currency/check.js";
import { check as archival } from "../../src/checks/reflection-log-archival-of-promoted-entries.js";
import { check as tags } from "../../src/checks/release-tag-completeness/check.js";
import { fingerprint } from "../../src/domain/finding.js";
import { runCheck } from "../support/check.js";
import { resultIn } from "../support/engine.js";
import { harnessText } from "../support/harness.js";
import { lengthenHistory } from "../support/long-history.js";
import { places } from "../support/outcome.js";
import { gitRepo, plainFolder } from "../support/repo.js";

const CHANGELOG = `# Changelog
## 2.0.0
## [1.3.0] - 2026-03-01
## 1.2.1 (unreleased)
## v1.2.0-rc.1
\`\`\`
## 9.9.9
\`\`\`
1.1
---
## 1.0.0
`;

test("a released version needs a tag, under any prefix", async () => {
  const repo = gitRepo({ "CHANGELOG.md": CHANGELOG });
  expect(places(await runCheck(tags, repo.clone()))).toBe("nothing-to-check");
  for (const tag of ["app@1.2.0rc1", "v1.1.0", "v1.0.0", "v11.0.0"]) repo.git("tag", tag);
  const outcome = await runCheck(tags, repo);
  expect(places(outcome)).toEqual(["CHANGELOG.md:3"]);
  expect(outcome.doubtful).toMatchObject([{ line: 2 }]);
  expect(places(await runCheck(tags, repo.clone({ shallow: true })))).toBe("shallow-history");
});

test.each([
  ["among the five newest", "2026-03-01", [9, 8, 7, 6, 4, 3, 2, 1], ["CHANGELOG.md:5"]],
  ["before those", "2026-03-01", [9, 8, 7, 6, 5, 3, 2, 1], []],
  ["over a year old", "2024-12-01", [9, 8, 7, 6, 4, 3, 2, 1], []],
  ["from before the project tagged", "2026-03-01", [9, 8], []],
  ["after the project stopped tagging", "2026-03-01", [6, 5, 4, 3, 2, 1], []],
  ["the last two", "2025-12-01", [7, 6, 5, 4, 3, 2, 1], ["CHANGELOG.md:1", "CHANGELOG.md:2"]],
  ["beside another", "2026-03-01", [9, 6, 5, 4, 3, 2, 1], []],
  ["the newest, some weeks on", "2025-12-01", [8, 7, 6, 5, 4, 3, 2, 1], ["CHANGELOG.md:1"]],
  ["the newest, days before the last commit", "2025-12-30", [8, 7, 6, 5, 4, 3, 2, 1], []],
])("a release without a tag, %s", async (_, day, tagged, expected) => {
  const headings = [9, 8, 7, 6, 5, 4, 3, 2, 1].map((minor) => `## 1.${minor}.0 - ${day}\n`);
  const repo = gitRepo({ "CHANGELOG.md": headings.slice(4).join("") }, { date: "2025-12-01" });
  repo.commit({ "CHANGELOG.md": headings.join("") }, { date: "2025-12-01" });
  lengthenHistory(repo.root);
  for (const minor of tagged) repo.git("tag", `v1.${minor}.0`);
  expect(places(await runCheck(tags, repo))).toEqual(expected);
});

test("a gap means nothing where many releases have no tag", async () => {
  const headings = [9, 8, 7, 6, 5, 4, 3, 2, 1].map((minor) => `## 1.${minor}.0 - 2026-03-01\n`);
  const repo = gitRepo({ "CHANGELOG.md": headings.slice(1).join("") }, { date: "2025-12-01" });
  lengthenHistory(repo.commit({ "CHANGELOG.md": headings.join("") }, { date: "2025-12-01" }).root);
  for (const minor of [9, 7, 6, 5, 1]) repo.git("tag", `v1.${minor}.0`);
  expect(places(await runCheck(tags, repo))).toEqual([]);
  for (const minor of [4, 3]) repo.git("tag", `v1.${minor}.0`);
  expect(places(await runCheck(tags, repo.commit({})))).toEqual(["CHANGELOG.md:2"]);
});

test.each([
  ["1.4.0", ["CHANGELOG.md:2"]],
  ["1.3.0", []],
])("an untagged 1.4.0, written with the manifest at %s", async (version, expected) => {
  const upTo = (last, stated = `1.${last}.0`) => ({
    "CHANGELOG.md": [5, 4, 3, 2, 1]
      .slice(5 - last)
      .map((it) => `## 1.${it}.0 - 2026-01-01\n`)
      .join(""),
    "package.json": JSON.stringify({ version: stated }),
  });
  const repo = gitRepo(upTo(3)).commit(upTo(4, version)).commit(upTo(5));
  lengthenHistory(repo.root);
  for (const minor of [1, 2, 3, 5]) repo.git("tag", `v1.${minor}.0`);
  expect(places(await runCheck(tags, repo))).toEqual(expected);
});

test("in a short history, a version counts before the first tag and however old", async () => {
  const repo = gitRepo({ "CHANGELOG.md": "## 1.3.0\n## 1.2.0 - 2024-02-01\n## 1.1.0\n## 1.0.0\n" });
  for (const tag of ["v1.3.0", "v1.1.0"]) repo.git("tag", tag);
  expect(places(await runCheck(tags, repo))).toEqual(["CHANGELOG.md:2", "CHANGELOG.md:4"]);
});

test.each([
  ["1.1.0", "2026-02-01", ["CHANGELOG.md:1"]],
  ["1.1.0", "2026-06-29", []],
  ["1.0.0", "2026-02-01", []],
])("an undated 1.1.0, with the manifest at %s since %s", async (version, date, expected) => {
  const repo = gitRepo({ "CHANGELOG.md": "## 1.0.0\n" });
  repo.git("tag", "v1.0.0");
  repo.commit(
    { "CHANGELOG.md": "## 1.1.0\n## 1.0.0\n", "package.json": JSON.stringify({ version }) },
    { date },
  );
  expect(places(await runCheck(tags, repo))).toEqual(expected);
});

test("a version that was written down with the next has no commit to tag", async () => {
  const repo = gitRepo({ "CHANGELOG.md": "## 1.0.0\n" });
  repo.git("tag", "v1.0.0");
  repo.commit({ "CHANGELOG.md": "## 1.2.0\n## 1.1.0\n## 1.0.0\n" }).git("tag", "v1.2.0");
  expect(await runCheck(tags, repo)).toMatchObject({ observations: [], doubtful: [{ line: 2 }] });
});

test("in a clone, the tag of a release that the newest commit wrote may be on the way", async () => {
  const old = "## 1.0.0 - 2026-01-01\n";
  const repo = gitRepo({ "CHANGELOG.md": old });
  repo.git("tag", "v1.0.0");
  repo.commit({ "CHANGELOG.md": `## 1.1.0 - 2026-03-01\n${old}` });
  expect(places(await runCheck(tags, repo.clone()))).toEqual([]);
  expect(places(await runCheck(tags, repo.commit().clone()))).toEqual(["CHANGELOG.md:1"]);
});

test("the heading of a series is no release, and a prerelease keeps its number", async () => {
  const repo = gitRepo({
    "CHANGELOG.rst": "2.0.0-beta-10\n---\n\n1.1\n===\n\n1.1.1\n---\nFixed.\n\n1.0.0\n---\n",
  });
  for (const tag of ["v2.0.0-beta-10", "v1.1.1", "v1.0.0"]) repo.git("tag", tag);
  expect(await runCheck(tags, repo)).toMatchObject({ observations: [], doubtful: [] });
});

test("the template's tag command needs no approval, and keeps its fingerprints", async () => {
  const Tool = `for v in $(grep -oP '(?<=^## )\\d+\\.\\d+\\.\\d+' CHANGELOG.md); do git tag -l "v$v" | grep -q "v$v" || echo "MISSING: v$v"; done`;
  const repo = gitRepo({
    "HARNESS.md": harnessText({ "Release tag completeness": { Tool } }),
    "CHANGELOG.md": "## 1.0.0\n",
  });
  expect((await resultIn(repo, { trustCommands: false })).findings).toMatchObject([
    {
      line: 1,
      fingerprint: fingerprint("release-tag-completeness", undefined, "MISSING: v1.0.0 #1"),
    },
  ]);
});

test("a plugin's counts, places and listed version are compared with what is there", async () => {
  const json = (value) => JSON.stringify(value, null, 2);
  const description = "3 skills, 1 review agents, over 9 agents and 40 commands";
  const repo = plainFolder({
    "p/.claude-plugin/plugin.json": json({ version: "1.1.0", description, hooks: "./gone.json" }),
    ".claude-plugin/marketplace.json": json({
      plugins: [{ source: "./p", version: "1.0.0" }, { source: "./q" }],
    }),
    "p/skills/a/SKILL.md": "",
    "p/agents/a.md": "",
    "p/agents/b.md": "",
  });
  expect(
    (await runCheck(manifests, repo)).observations.map(({ line, subject }) => `${line} ${subject}`),
  ).toEqual(["5 p version", "8 q source", "4 p ./gone.json", "3 p skills", "3 p commands"]);
});

test.each([
  ["2 skills", []],
  ["3 skills", []],
  ["1 skills for tests and 1 skills for docs", []],
  ["Launches 5 agents", []],
  ["4 skills", ["p skills"]],
  ["1 skill, two agents and 5 commands", ["p skills", "p agents", "p commands"]],
  ["A skill with 5 commands", []],
  ["A skill with 5 commands, and 4 agents", ["p agents"]],
  ["7 CLI commands and 2 skills for 9 agents", []],
  ["All in 1 skill file", []],
])("a plugin that says %j", async (description, subjects) => {
  const repo = plainFolder({
    "p/.claude-plugin/plugin.json": JSON.stringify({ description }),
    "p/skills/a/SKILL.md": "",
    "p/skills/b/SKILL.md": "",
    "p/skills/b/assets/SKILL.md": "",
    "p/agents/a.md": "",
  });
  const { observations } = await runCheck(manifests, repo);
  expect(observations.map(({ subject }) => subject)).toEqual(subjects);
});

test("a marketplace that came along with a listed plugin is doubtful", async () => {
  const listing = (...sources) =>
    JSON.stringify({ plugins: sources.map((source) => ({ source })) });
  const repo = plainFolder({
    ".claude-plugin/marketplace.json": listing("./p"),
    "p/.claude-plugin/marketplace.json": listing("./a", "./b"),
  });
  expect(await runCheck(manifests, repo)).toMatchObject({
    observations: [],
    doubtful: [{ count: 2 }],
  });
});

test.each([
  ["its entry's source", [{ source: "./.claude-plugin" }], { ".claude-plugin/a/SKILL.md": "" }, []],
  ["the root", [{ source: "./" }], { ".claude-plugin/a/SKILL.md": "" }, [" ./a"]],
  ["another copy", [{ name: "p", source: "./p" }], { "p/a/SKILL.md": "" }, []],
  ["a build", [{ source: "./" }, { source: "./out" }], { ".gitignore": "a/\nout/\n" }, []],
  [
    "a folder that it shares",
    [
      { name: "p", source: "./", version: "1" },
      { name: "q", source: "./", version: "2" },
    ],
    { "a/SKILL.md": "" },
    [],
  ],
])("a plugin that is installed from %s", async (_, plugins, files, subjects) => {
  const repo = gitRepo({
    ".claude-plugin/plugin.json": JSON.stringify({ name: "p", version: "1", skills: ["./a"] }),
    ".claude-plugin/marketplace.json": JSON.stringify({ plugins }),
    ...files,
  });
  const { observations } = await runCheck(manifests, repo);
  expect(observations.map(({ subject }) => subject)).toEqual(subjects);
});

const entry = (day, promoted) =>
  `- **Date**: 2026-01-0${day}\n- **Task**: Task ${day}\n- **Surprise**: Thing ${day}\n- **Promoted**: ${promoted}\n`;
const ENTRIES = [
  entry(1, '2026-02-01 → AGENTS.md STYLE: "Pin the clock"'),
  entry(2, "2026-02-01 → aged-out"),
  entry(3, '2026-02-01 → AGENTS.md: "never written"'),
];

test.each(["\n", "\r\n"])(
  "verified reflections move to the archive, and the rest stay (%j)",
  async (ending) => {
    const log = (entries) =>
      `# Log\n${entries.map((it) => `\n---\n\n${it}`).join("")}`.replaceAll("\n", ending);
    const rule = { Tool: "archive-promoted-reflections", "Auto-fix": "true" };
    const repo = gitRepo({
      "HARNESS.md": harnessText({ "Reflection log archival of promoted entries": rule }),
      "AGENTS.md": "Always pin the\nclock.\n",
      "REFLECTION_LOG.md": log(ENTRIES),
      "reflections/active/2026-01-01-a.md": ENTRIES[0],
    });
    expect((await runCheck(archival, repo)).doubtful).toMatchObject([
      { why: expect.stringContaining("does not hold") },
    ]);
    const result = await resultIn(repo, { trustCommands: false, fix: { apply: true, yes: true } });
    expect(result.fix).toMatchObject({ state: "applied" });
    expect(repo.has("reflections/active/2026-01-01-a.md")).toBe(false);
    expect(repo.read("REFLECTION_LOG.md")).toBe(log([ENTRIES[2]]));
    for (const moved of ENTRIES.slice(0, 2))
      expect(repo.read("reflections/archive/2026.md")).toContain(moved);
  },
);

test("a plain line with a version and a written date is a release", async () => {
  const repo = gitRepo({
    "CHANGELOG.md":
      "v1.2.0 - March 21, 2026\n\n1.5.0 was planned for May 1, 2026\n\nv1.1.0 - 2 March 2026\n\n1.0.0 (2026-01-01)\n",
  });
  for (const tag of ["v1.1.0", "v1.0.0"]) repo.git("tag", tag);
  expect(await runCheck(tags, repo)).toMatchObject({ observations: [{ line: 1 }], doubtful: [] });
});

test("a dated heading may name the project before the version", async () => {
  const repo = gitRepo({
    "CHANGELOG.md":
      "## Upcoming 1.3.0 (2026-04-01)\n## 12 March 2026: app 1.2.0\n# Changelog for app 1.1.0 (2026-02-01)\n### Python 3.14\n",
  });
  repo.git("tag", "v1.1.0");
  expect(await runCheck(tags, repo)).toMatchObject({ observations: [{ line: 2 }], doubtful: [] });
});

test("where a workflow makes the tags, a gap between two may be a release that failed", async () => {
  const repo = gitRepo({ "CHANGELOG.md": "## 1.0.0\n" });
  repo.git("tag", "v1.0.0");
  repo.commit({ "CHANGELOG.md": "## 1.1.0\n## 1.0.0\n" });
  repo.commit({ "CHANGELOG.md": "## 1.2.0\n## 1.1.0\n## 1.0.0\n" }).git("tag", "v1.2.0");
  expect(places(await runCheck(tags, repo))).toEqual(["CHANGELOG.md:2"]);
  repo.commit({ ".github/workflows/publish.yml": 'run: git tag "v$VERSION"\n' });
  expect(await runCheck(tags, repo)).toMatchObject({ observations: [], doubtful: [{ line: 2 }] });
});

test("a manifest's version is its own, not that of a tool's table above it", async () => {
  const repo = gitRepo({ "CHANGELOG.md": "## 1.0.0\n" });
  repo.git("tag", "v1.0.0");
  repo.commit({
    "CHANGELOG.md": "## 1.1.0\n## 1.0.0\n",
    "pyproject.toml": '[tool.kiln]\nversion = "7.0"\n[project]\nversion = "1.1.0"\n',
  });
  expect(places(await runCheck(tags, repo))).toEqual(["CHANGELOG.md:1"]);
});
