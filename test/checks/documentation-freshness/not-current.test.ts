import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, expectStale, found } from "./support.js";

const GONE = "kiln/cron.js";
const MENTION = `The loop is in \`${GONE}\`.\n`;
const pagesIn = (folder: string) =>
  Object.fromEntries(["heat", "cool", "load"].map((name) => [`${folder}/${name}.md`, "Text.\n"]));
const rule = (text: string) => ({ "AGENTS.md": `${text}\n` });

test.each([
  ["docs/v3/loop.md", { ...pagesIn("docs/v2"), ...pagesIn("docs/v3"), ...pagesIn("docs") }, 0],
  ["docs/v3/loop.md", { ...pagesIn("docs/v2"), ...pagesIn("docs/v3") }, 1],
  ["docs/loop.md", { "docs/loop.md": `# 窑炉重构总结\n\n${MENTION}` }, 0],
  ["docs/loop.md", { "docs/loop.md": `# 生成报告\n\n${MENTION}` }, 1],
  ["docs/legacy/loop.md", {}, 0],
  ["lib/legacy/AGENTS.md", {}, 1],
  ["docs/migrations/v3.md", {}, 0],
  ["docs/migrations/running.md", {}, 1],
  ["docs/shelf/loop.md", { "docs/shelf/README.md": "# Shelf (archival)\n" }, 0],
  ["docs/shelf/loop.md", { "docs/shelf/README.md": "# Archival storage\n" }, 1],
  ["docs/fr/loop.md", rule("Do not edit the generated pages in `docs/fr/`."), 0],
  ["docs/fr/loop.md", rule("`docs/fr` is generated from `docs/en`; never edit it."), 0],
  ["docs/en/loop.md", rule("`docs/fr` is generated from `docs/en`; never edit it."), 1],
  ["docs/en/loop.md", rule("Edit `docs/en`, and never edit generated pages."), 1],
  ["docs/fr/loop.md", rule("Do not edit the generated tables in `docs/fr/`."), 1],
  ["lib/clay/README.md", { "lib/clay/LICENCE": "Copyright (c) 2019 Ada Potter\n" }, 0],
  ["lib/clay/README.md", { "lib/clay/LICENCE": "Copyright (c) 2019 Kiln Works\n" }, 1],
])("%s beside %j has %i findings", async (page, others, count) => {
  const licence = "Copyright (c) 2020 Kiln Works\n";
  const repo = afterDeleting([GONE], {
    "kiln/a.js": "",
    LICENSE: licence,
    [page]: MENTION,
    ...others,
  });
  expect(await found(repo)).toHaveLength(count);
});

test.each([
  ["> Everything below describes the old scheduler.", false],
  ["The rest of this page is kept for historical reference.", false],
  ["Everything below needs a kiln.", true],
  ["## Timers (Planned)", false],
  ["## Completed", false],
  ["## Completed jobs", true],
  ["## Faster timers — SHIPPED", false],
  ["## The DONE state", true],
])("a path below %j", async (notice, isStale) => {
  const [above, below] = [
    "See `kiln/clock.js`. STALE",
    `See \`${GONE}\`.${isStale ? " STALE" : ""}`,
  ];
  await expectStale(
    "AGENTS.md",
    [above, "", "A non-existent `kiln/timer.js` fails.", "", "## More", "", notice, "", below],
    { [GONE]: "a\n", "kiln/clock.js": "b\n", "kiln/timer.js": "c\n" },
    { kiln: null },
  );
});

test.each([
  ["Write your summary to `out/SUMMARY.md`.", 0],
  ["Follow `out/SUMMARY.md`.", 1],
])("a skill says %j", async (text, count) => {
  const kept = { "out/a.txt": "", ".claude/skills/fire/SKILL.md": `${text}\n` };
  expect(await found(afterDeleting(["out/SUMMARY.md"], kept))).toHaveLength(count);
});

const bare = { "docs/a/one.md": "[Two](two) [Two](two.md)\n", "docs/a/two.md": "[1](one.md)\n" };
const mostlyWhole = { ...bare, "docs/a/all.md": "[1](one.md)\n\n[2](two.md)\n" };
const emitting = (settings: string) => ({
  "docs/.vitepress/config.mts": `export default { ${settings} };\n`,
  "docs/api.md": "[Schema](api/schema.yaml)\n",
  "server/api/schema.yaml": "a: 1\n",
});

test.each([
  [mostlyWhole, 1],
  [{ ...mostlyWhole, "docs/a/_category_.json": "{}\n" }, 0],
  [emitting(""), 1],
  [emitting('plugins: [emit("docs/api/schema.yaml")]'), 0],
  [
    { "rules/README.md": "## Example\n\n> See [it](../all/style.md).\n", "rules/all/style.md": "" },
    0,
  ],
  [
    { "rules/README.md": "## Style\n\n> See [it](../all/style.md).\n", "rules/all/style.md": "" },
    1,
  ],
])("the links of %j give %i findings", async (files, count) => {
  expect(await found(gitRepo(files))).toHaveLength(count);
});

test.each([
  [".claude/skills/fire/SKILL.md", 0],
  ["AGENTS.md", 1],
])("a namesake in another folder, for %s", async (page, count) => {
  const repo = gitRepo({
    [page]: "The mixer is `tools/glaze_mixer.py`.\n",
    "tools/heat/glaze_mixer.py": "a = 1\n",
  });
  expect(await found(repo)).toHaveLength(count);
});
