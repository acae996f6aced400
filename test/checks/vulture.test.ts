import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resultIn } from "../support/engine.js";
import { gitRepo, pathWith } from "../support/repo.js";

/** Reports the first line of each file at or under its arguments, in vulture's words and with its exit code. */
const VULTURE = `[[ $* == *--exclude* ]] && set -- "$1"
find "$@" -name '*.py' | sed "s|^\\./||; s|$|:1: unused function 'heat' (60% confidence)|"
exit 3`;

test("vulture is given the project's own files, and none that git ignores", async () => {
  const [block] = readFileSync("rules/dead-code-vulture.md", "utf8").split("\n---\n");
  const text = "def heat(): pass\n";
  const repo = gitRepo({
    "HARNESS.md": `## Garbage Collection\n\n${block}`,
    ".gitignore": "build\n",
    "build/lib/oven.py": text,
    "gone.py": text,
    "old café.py": text,
  }).write({ "gone.py": null, "new.py": text, "env/lib/site-packages/kiln.py": text });
  const { findings } = await resultIn(repo, { env: { PATH: pathWith({ vulture: VULTURE }) } });
  expect(findings.map(({ path, line }) => `${path}:${line}`).sort()).toEqual([
    "new.py:1",
    "old café.py:1",
  ]);
});
