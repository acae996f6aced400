import { expect, test } from "vitest";
import { check } from "../../../src/checks/command-prompt-sync/check.js";
import { runCheck } from "../../support/check.js";
import { places } from "../../support/outcome.js";
import { type Files, gitRepo } from "../../support/repo.js";

const COMMAND = ".claude/commands/ship.md";
const PROMPT = ".github/prompts/ship.prompt.md";
const TEXT = "Build it.\nTest it.\nTag it.\n";
const DECLARED = { rule: { line: 3 } };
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
  expect(places(await runCheck(check, repo, DECLARED))).toEqual(expected);
});

const STEPS =
  "Build the package, run every test, write the notes, tag the commit and push the tag.\n";
const COPIES = { [COMMAND]: STEPS, [PROMPT]: `---\nmode: agent\n---\n${STEPS}Be brief.\n` };
const NAMESAKES = { [COMMAND]: STEPS, [PROMPT]: "Ask which parcel to send, and print a label.\n" };
const OTHER_PAIR = { "commands/a.md": "a", ".github/prompts/a.prompt.md": "a" };
const REWRITE = { [COMMAND]: "Call the release script.\n" };

test.each<[string, Files[], "finding" | "doubtful" | "nothing"]>([
  ["copies that parted", [COPIES, REWRITE], "finding"],
  ["namesakes", [NAMESAKES, REWRITE], "doubtful"],
  ["a pair edited together", [NAMESAKES, { [COMMAND]: "b", [PROMPT]: "c" }, REWRITE], "finding"],
  ["a copy of a deleted command", [COPIES, OTHER_PAIR, { [COMMAND]: null }], "finding"],
  ["a namesake of a deleted command", [NAMESAKES, OTHER_PAIR, { [COMMAND]: null }], "doubtful"],
  ["a project that gave up commands", [COPIES, { [COMMAND]: null }], "doubtful"],
  [
    "a command that became a skill",
    [COPIES, OTHER_PAIR, { [COMMAND]: null, ".claude/skills/ship/SKILL.md": STEPS }],
    "nothing",
  ],
])("an undeclared rule needs evidence of a pair: %s", async (_, [first, ...rest], expected) => {
  const repo = rest.reduce((repo, files) => repo.commit(files), gitRepo(first));
  const { observations, doubtful } = await runCheck(check, repo);
  expect(observations).toHaveLength(Number(expected === "finding"));
  expect(doubtful).toHaveLength(Number(expected === "doubtful"));
});

test("so does a declared one, where most prompts have no command", async () => {
  const others = Object.fromEntries([1, 2, 3].map((n) => [`.github/prompts/${n}.prompt.md`, "a"]));
  const repo = gitRepo({ ...NAMESAKES, ...others }).commit(REWRITE);
  expect(await runCheck(check, repo, DECLARED)).toMatchObject({
    observations: [],
    doubtful: [{ covers: [{ path: PROMPT, subject: "behind" }] }],
  });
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
