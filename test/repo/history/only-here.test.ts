import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const READS_HISTORY = /(?:\[|,)\s*"(?:log|rev-list|diff-tree|ls-tree|blame|cat-file|show)"\s*[,\]]/;
// These run git to make a fix or a clone, or for a model that asks. No check gets its facts from them.
const ELSEWHERE = /^(repo\/history|fixes|fleet|issues|agent\/tools|cli|report)\//;

test("only repo/history asks git about the past for a check", () => {
  const root = new URL("../../../src/", import.meta.url);
  const files = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".ts"),
  );
  const readers = files.filter((path) => {
    const text = readFileSync(new URL(path, root), "utf8");
    return /\b(?:git|gitBytes|streamGit|eachField)\(/.test(text) && READS_HISTORY.test(text);
  });
  expect(readers).toContain("repo/history/read-log.ts");
  expect(readers.filter((path) => !ELSEWHERE.test(path))).toEqual([]);
});
