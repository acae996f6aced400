import { expect, test } from "vitest";
import { check } from "../../../src/checks/command-prompt-sync/check.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { type Files, gitRepo } from "../../support/repo.js";

const COMMAND = ".claude/commands/ship.md";
const PROMPT = ".github/prompts/ship.prompt.md";
const TEXT = "Build it.\nTest it.\nTag it.\n";
const start = () => gitRepo({ [COMMAND]: TEXT, [PROMPT]: "Release it.\n" });

test.each<[string, Files[], string[]]>([
  ["nothing changed", [], []],
  ["the command changed", [{ [COMMAND]: "b\n" }], [`${PROMPT}:1`]],
  ["the prompt changed", [{ [PROMPT]: "b\n" }], [`${COMMAND}:1`]],
  ["both changed at once", [{ [COMMAND]: "b\n", [PROMPT]: "c\n" }], []],
  ["the prompt caught up", [{ [COMMAND]: "b\n" }, { [PROMPT]: "c\n" }], []],
  ["they came to agree", [{ [PROMPT]: `---\nmode: agent\n---\n${TEXT}` }], []],
  ["the prompt points to the command", [{ [PROMPT]: `Follow ${COMMAND}.` }], []],
  ["the command only moved", [{ [COMMAND]: null, "plugin/commands/ship.md": TEXT }], []],
  [
    "it changed, then moved",
    [{ [COMMAND]: "b\n" }, { [COMMAND]: null, "commands/ship.md": "b\n" }],
    [`${PROMPT}:1`],
  ],
  ["the command is gone", [{ [COMMAND]: null }], [`${PROMPT}:1`]],
  [
    "unpaired files came",
    [{ ".github/prompts/a.prompt.md": "a", "commands/b.md": "b", "docs/commands/a.md": "c" }],
    [],
  ],
])("%s", async (_, commits, expected) => {
  const repo = commits.reduce((repo, files) => repo.commit(files), start());
  expect(places(await runCheck(check, repo))).toEqual(expected);
});

test("leaves meaning to the agent, and says when it had no history", async () => {
  const repo = start().commit();
  expect(await runCheck(check, repo)).toMatchObject({
    gaps: [{ needsJudgement: true }],
    leads: [expect.stringContaining(PROMPT)],
  });
  expect(places(await runCheck(check, repo.clone({ shallow: true })))).toBe("shallow-history");
  expect(places(await runCheck(check, gitRepo({ [PROMPT]: "a" })))).toBe("not-applicable");
});
