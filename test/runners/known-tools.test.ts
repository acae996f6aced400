import { expect, test } from "vitest";
import { repoWithRule, resultIn } from "../support/engine.js";
import { pathWith } from "../support/repo.js";

const FILES = { "a.py": "", "b.py": "" };
const UNUSED = `echo "a.py:1: unused function 'heat' (60% confidence)"`;
const UNPARSED = `echo 'b.py:1: invalid syntax at "def ("' >&2`;

function resultOf(command, script) {
  const repo = repoWithRule({ Tool: `\`${command}\`` }, FILES);
  return resultIn(repo, { env: { PATH: pathWith({ [command.split(" ")[0]]: script }) } });
}

test.each([
  ["knip --reporter json", "echo 'Bad knip.json' >&2; exit 2"],
  ["fallow dead-code", "echo 'Bad settings' >&2; exit 2"],
  ["vulture a.py", "echo 'Unknown configuration key: x' >&2; exit 2"],
  ["vulture c.py", "echo 'Error: c.py could not be found.' >&2; exit 1"],
  ["vulture a.py b.py", `${UNPARSED}; echo 'Traceback (most recent call last):' >&2; exit 1`],
  ["jscpd .", "echo 'Duplications detection: Found 1 exact clones with 15 lines'"],
])("%s that did not do its work has no verdict", async (command, script) => {
  expect(await resultOf(command, script)).toMatchObject({ status: "unknown", reason: "crashed" });
});

test("another tool's exit code 2 is a finding, and silent clones within a threshold are clean", async () => {
  expect((await resultOf("kiln", "exit 2")).findings).toHaveLength(1);
  const counted = "echo 'Found 1 exact clones with 15 lines'";
  expect((await resultOf("jscpd . --threshold 90", counted)).status).toBe("clean");
});

test.each([
  [`${UNPARSED}; ${UNUSED}; exit 3`, ["a.py"], ["b.py"]],
  [`${UNPARSED}; exit 1`, [], ["b.py"]],
  [`echo "Error: Could not read file $PWD/b.py - " >&2; exit 1`, [], ["b.py"]],
  [`echo 'b.py:1: SyntaxWarning: invalid escape' >&2; ${UNUSED}; exit 3`, ["a.py"], []],
])("a file that vulture cannot read is not checked: %s", async (script, found, unread) => {
  const { findings, notChecked } = await resultOf("vulture a.py b.py", script);
  expect([findings, notChecked].map((list) => list.map(({ path }) => path))).toEqual([
    found,
    unread,
  ]);
});
