import { expect, test } from "vitest";
import { afterDeleting, found, run } from "./support.js";

const SKILL = "# Fire\n\nRun `src/kiln.ts`, and read `notes/glazes/` and `notes/log.md`.\n";
const KEPT = { "src/kiln.ts": "", "notes/README.md": "# Notes\n" };
const GONE = ["notes/glazes/red.md", "notes/log.md"];

test.each([
  ["skills/fire/SKILL.md", {}],
  ["plugins/kiln/commands/fire.md", { "plugins/kiln/.claude-plugin/plugin.json": "{}" }],
  ["agents/fire.md", { ".claude-plugin/plugin.json": "{}" }],
])("%s runs in other projects, which may have the paths that it names", async (path, more) => {
  const { observations, doubtful } = await run(
    afterDeleting(GONE, { ...KEPT, ...more, [path]: SKILL }),
  );
  expect(observations).toEqual([]);
  expect(doubtful.map(({ why }) => why)).toEqual(Array(2).fill(expect.stringMatching(/published/)));
});

test.each([".claude/skills/fire/SKILL.md", "agents/fire.md"])(
  "%s is for this repository",
  async (path) => {
    expect(await found(afterDeleting(GONE, { ...KEPT, [path]: SKILL }))).toHaveLength(2);
  },
);

test("a published skill's own parts, other parts of its plugin and source files are ours", async () => {
  const names = ["tables/cones.md", "agents/stoker.md", "src/heat-curve.ts", "web/ui/icons/a.svg"];
  const repo = afterDeleting([`skills/fire/${names[0]}`, ...names.slice(1)], {
    ...KEPT,
    "skills/fire/SKILL.md": ["src/kiln.ts", ...names].map((name) => `- See \`${name}\`\n`).join(""),
  });
  expect((await found(repo)).map((one) => one.split(" ")[1])).toEqual(names);
});

test("other pages mean the user's path too, but their links must work", async () => {
  const repo = afterDeleting(GONE, {
    ...KEPT,
    "skills/fire/SKILL.md": SKILL,
    "AGENTS.md": "The skill reads `notes/log.md`.\n",
    "README.md": "See [the log](notes/log.md).\n",
  });
  expect(await found(repo)).toEqual(["README.md:1 notes/log.md"]);
});

test("a link that is written from a project's root is not repointed at ours", async () => {
  const repo = afterDeleting(["a.txt"], {
    LICENSE: "",
    "skills/fire/SKILL.md": "End the page with [the licence](LICENSE).\n",
  });
  expect(await found(repo)).toEqual([]);
});
