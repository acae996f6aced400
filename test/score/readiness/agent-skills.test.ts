import { expect, test } from "vitest";
import { assess, skill } from "./support.js";

const HIDDEN = "Do it.\n\n<!-- and more -->\n";

function skills(good: number, bad: number, hidden = 0) {
  const texts = [
    ...Array.from({ length: good }, (_, n) => [
      `g${n}`,
      skill(`g${n}`, n < hidden ? HIDDEN : "Go."),
    ]),
    ...Array.from({ length: bad }, (_, n) => [`b${n}`, "No frontmatter."]),
  ];
  return Object.fromEntries(texts.map(([name, text]) => [`skills/${name}/SKILL.md`, text!]));
}

test.each([
  ["none", skills(0, 0), 0],
  ["none well formed", skills(0, 2), 0.2],
  ["none well formed, and a comment", { "skills/a/SKILL.md": HIDDEN }, 0.2],
  ["a quarter", skills(1, 3), 0.575],
  ["half", skills(1, 1), 0.65],
  ["all", skills(2, 0), 1],
  ["half, and a comment", skills(1, 1, 1), 0.4],
  ["all, and a comment", skills(2, 0, 1), 0.5],
])("%s", async (_, files, score) => {
  expect((await assess("agent-skills", files)).score).toBe(score);
});

test.each([
  "skills",
  ".skills",
  ".claude/skills",
  ".codex/skills",
  ".agent/skills",
  ".github/skills",
  "plugins/shop/skills",
  "packages/web/.claude/skills",
  "skills/writing",
])("finds a skill under %s", async (root) => {
  expect((await assess("agent-skills", { [`${root}/build/SKILL.md`]: skill("build") })).score).toBe(
    1,
  );
});

test.each(["src/skills/a/index.ts", "test/fixtures/skills/a/SKILL.md", "skills/README.md"])(
  "%s is no skill",
  async (path) => {
    expect((await assess("agent-skills", { [path]: "x" })).score).toBe(0);
  },
);

test.each([
  ["---\ndescription: d\n---\nGo.", "name", 1],
  ["---\nname: a\n---\nGo.", "description", 1],
  ["---\nname: a\ndescription:\n---\nGo.", "description", 3],
  [`---\nname: a\ndescription: ${"d".repeat(1025)}\n---\nGo.`, "description", 3],
  ["---\nname: a\ndescription: Use when: asked\n---\nGo.", "frontmatter", 3],
  ["---\nname: a\ndescription: d\nGo.", "frontmatter", 1],
  [skill("b"), "name", 2],
  [skill("A"), "name", 2],
  [skill("a", "\n"), "body", 1],
])("a fault in %j", async (text, subject, line) => {
  const { faults } = await assess("agent-skills", { "skills/a/SKILL.md": text });
  expect(faults).toMatchObject([{ subject, line, path: "skills/a/SKILL.md" }]);
});

test.each([
  ["a".repeat(64), 1],
  ["a".repeat(65), 0.2],
  ["a-1", 1],
  ["a--b", 0.2],
  ["-a", 0.2],
  ["a_b", 0.2],
])("the name %s scores %d", async (name, score) => {
  expect((await assess("agent-skills", { [`skills/${name}/SKILL.md`]: skill(name) })).score).toBe(
    score,
  );
});

test("a byte-order mark, CRLF and a long folded description are well formed", async () => {
  const text = `\ufeff---\r\nname: a\r\ndescription: >-\r\n  ${"d".repeat(1024)}\r\n---\r\nGo.\r\n`;
  expect((await assess("agent-skills", { "skills/a/SKILL.md": text })).score).toBe(1);
});

test.each([
  ["scripts", 1],
  ["references", 1],
  ["assets", 1],
  ["notes", 0.2],
])("a subfolder %s scores %d", async (folder, score) => {
  const files = { "skills/a/SKILL.md": skill("a"), [`skills/a/${folder}/x/y.md`]: "" };
  expect((await assess("agent-skills", files)).score).toBe(score);
});

test("a folder with no SKILL.md is a malformed skill", async () => {
  const check = await assess("agent-skills", { ...skills(1, 0), "skills/b/notes.md": "" });
  expect(check).toMatchObject({ score: 0.65, faults: [{ path: "skills/b" }] });
});

test.each([
  ["a block", "Go.\n\n<!--\nsecret\n-->\n", [7]],
  ["inline, twice", "Go <!-- a -->\nnow <!-- a -->.\n", [5, 6]],
  ["unclosed", "Go.\n\n<!-- the rest\n", [7]],
  ["inside HTML", "<div>\n<!-- a -->\n\t<!-- b -->\n</div>\n", [6, 7]],
  ["a link definition", "Go.\n\n[//]: # (secret)\n", [7]],
  ["after a fence", "```\n<!-- a -->\n```\n<!-- b -->\n", [8]],
  ["nested too deep to parse", `${"> ".repeat(50_000)}<!-- a -->\n`, [5]],
  ["in fences", "````\n```\n<!-- a -->\n```\n````\n~~~\n<!-- b -->\n~~~\n", []],
  ["in a code span", "Write `<!-- a -->` there.\n", []],
])("hidden comments: %s", async (_, body, lines) => {
  const { faults = [] } = await assess("agent-skills", { "skills/a/SKILL.md": skill("a", body) });
  expect(faults.map(({ line }) => line)).toEqual(lines);
  expect(new Set(faults.map(({ subject }) => subject)).size).toBe(lines.length);
});
