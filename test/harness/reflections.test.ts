import fc from "fast-check";
import { expect, test } from "vitest";
import { parseReflections } from "../../src/harness/reflection-entries.js";
import { loadReflections } from "../../src/harness/reflections.js";
import { openRepo } from "../../src/repo/repo.js";
import { type Files, plainFolder } from "../support/repo.js";

const parse = (text: string) => parseReflections(text, "REFLECTION_LOG.md");
const load = async (files: Files) => loadReflections(await openRepo(plainFolder(files).root));
const entry = (date: string, task: string, more = "") =>
  `- **Date**: ${date}\n- **Task**: ${task}\n- **Surprise**: ${task} went wrong\n${more}`;

test.each([
  "- **Date**: 2026-03-04\n- **Task**: Ship it\n- **Surprise**: The cache\n  was cold\n",
  "* **Task:** Ship it\n* **DATE:** 2026/3/4\n* **Surprise:** The cache was cold\n",
  "Date: 2026-03-04\nTask: Ship it\nSurprise: The cache was cold\n",
  "## 2026-03-04 — Ship it\n- **Surprise**: The cache was cold\n",
  "## March 4th, 2026 — Ship it\n- **Surprise**: The cache was cold\n",
  "Date: 4 Mar 2026\nTask: Ship it\nSurprise: The cache was cold\n",
  "## [2026-03-04] Ship it\n\n**What was surprising:** The cache\nwas cold\n\n**Next:** warm it\n",
  "## Ship it (2026-03-04)\n\n### Surprise\n\nThe cache was cold\n\n### Proposal\n\nWarm it\n",
  "## Ship it\n\n- **Date**: 2026-03-04\n- **Surprise**: The cache was cold\n",
])("reads %j", (text) => {
  expect(parse(`# Reflection Log\n\n${text}`).entries).toMatchObject([
    { date: "2026-03-04", title: "Ship it", surprise: "The cache was cold", promoted: false },
  ]);
});

test("placeholders, comments and fenced examples are no entries", () => {
  const text = [
    `## Entry format\n\n${entry("YYYY-MM-DD", "What")}`,
    `<!--\n${entry("2026-01-01", "Commented")}-->`,
    `\`\`\`md\n${entry("2026-01-02", "Fenced")}\`\`\``,
    `---\n\n${entry("2026-01-03", "Add a `<!--` marker")}`,
    entry("2026-01-04", "Real"),
    "<!-- Template:\n\n## YYYY-MM-DD -- title\n-->",
  ].join("\n");
  const { entries, problems } = parse(text);
  expect(entries.map(({ date }) => date)).toEqual(["2026-01-03", "2026-01-04"]);
  expect(entries[1]).toMatchObject({ line: 23, text: entry("2026-01-04", "Real").trim() });
  expect(problems).toEqual([]);
});

test.each([
  ["- **Promoted**: 2026-04-01 → AGENTS.md", true],
  ["**Promoted to AGENTS.md:** yes", true],
  ["**Promoted to AGENTS.md:** no", false],
  ["- **Promoted**: not yet", false],
  ["- **Promoted**:", false],
])("%s", (line, promoted) => {
  expect(parse(entry("2026-01-01", "A", line)).entries[0]?.promoted).toBe(promoted);
});

test("an entry whose date cannot be read is pointed out", () => {
  expect(parse(`# Log\n---\n${entry("2026-02-30", "A")}`)).toEqual({
    entries: [],
    problems: [{ path: "REFLECTION_LOG.md", line: 3, message: expect.stringContaining("date") }],
  });
});

test("entries are sorted, and a fragment is not counted again in the log", async () => {
  const log = [entry("2026-03-01", "C"), entry("2026-02-01", "B"), entry("2025-01-01", "A")];
  const { entries } = await load({
    "REFLECTION_LOG.md": Buffer.from(
      `\ufeff${log.join("\n---\n").replaceAll("\n", "\r\n")}`,
      "utf16le",
    ),
    "reflections/active/2026-02-01-b.md": entry("2026-02-01", "B", "- **Signal**: failure\n"),
    "reflections/active/2026-04-01-d.md": "- **Surprise**: Dated by its name\n- **Task**: D\n",
    "reflections/archive/2025.md": `# 2025\n\n---\n\n${entry("2025-01-01", "A")}`,
  });
  expect(entries.map(({ title, path }) => [title, path])).toEqual([
    ["A", "reflections/archive/2025.md"],
    ["B", "reflections/active/2026-02-01-b.md"],
    ["C", "REFLECTION_LOG.md"],
    ["D", "reflections/active/2026-04-01-d.md"],
  ]);
});

test("any mix of lines gives entries that stand where they say", () => {
  const pieces = ["---", "<!--", "-->", "```", "## 2026-01-01 x", "### y", "Date: 2026-01-02"];
  const line = fc.oneof(fc.constantFrom(...pieces, "- **Surprise**: z"), fc.string());
  fc.assert(
    fc.property(fc.array(line, { size: "medium" }), (lines) => {
      for (const { line, text } of parse(lines.join("\n")).entries) {
        expect(
          lines
            .slice(line - 1)
            .join("\n")
            .startsWith(text),
        ).toBe(true);
      }
    }),
  );
});
