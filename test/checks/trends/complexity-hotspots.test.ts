import { expect, test } from "vitest";
import { check } from "../../../src/checks/complexity-hotspots.js";
import { runCheck } from "../../support/check.js";
import { gitRepo, plainFolder } from "../../support/repo.js";

const fn = (name: string, complexity: number) =>
  `function ${name}() {\n${"if (a) b();\n".repeat(complexity - 1)}}\n`;

function history() {
  const repo = gitRepo({ "old.ts": fn("old", 30) });
  for (let n = 1; n <= 5; n++)
    repo.commit({ "old.ts": `${fn("old", 30)}// ${n}` }, { date: "2026-03-31" });
  for (let n = 1; n <= 5; n++) {
    const files = {
      "hot.ts": `${fn("ten", 10)}${fn("eleven", 11)}// ${n}`,
      "hot.test.ts": `${fn("tested", 30)}// ${n}`,
      "made.ts": `// @generated\n${fn("made", 30)}// ${n}`,
      "broken.py": `def f(: # ${n}`,
      "warm.ts": `${fn("warm", 30)}// ${Math.min(n, 4)}`,
    };
    repo.commit(files, { date: "2026-04-01" });
  }
  return repo;
}
const repo = history();

test.each([
  [{}, ["eleven"]],
  [{ threshold: "9" }, ["eleven", "ten"]],
  [{ threshold: "complexity 11, 4 changes" }, ["warm"]],
  [{ threshold: "91 days" }, ["old", "eleven"]],
  [
    { whatItChecks: "Complexity above 20 in files with at least 4 commits in 6 months" },
    ["old", "warm"],
  ],
  [{ exclude: ["hot.ts"] }, []],
])("%j finds %j", async (rule, expected) => {
  const { observations } = await runCheck(check, repo, { rule });
  expect(observations.map(({ subject }) => subject)).toEqual(expected);
});

test("a finding has its line and both numbers, and a busy file that does not parse is not checked", async () => {
  expect(await runCheck(check, repo)).toMatchObject({
    observations: [
      { path: "hot.ts", line: 12, message: expect.stringMatching(/of 11, .* 5 times in 90 days/) },
    ],
    gaps: [{ path: "broken.py" }],
  });
});

test("a file keeps its history when it is renamed", async () => {
  const renamed = repo.clone();
  renamed.git("mv", "hot.ts", "moved.ts");
  const { observations } = await runCheck(check, renamed.commit({}, { date: "2026-05-01" }));
  expect(observations).toMatchObject([
    { path: "moved.ts", message: expect.stringContaining("5 times") },
  ]);
});

test("it is never clean where it could not look", async () => {
  expect(await runCheck(check, repo.clone({ shallow: true }))).toMatchObject({
    reason: "shallow-history",
  });
  expect(await runCheck(check, plainFolder({ "a.ts": "" }))).toMatchObject({
    reason: "shallow-history",
  });
  expect(await runCheck(check, gitRepo({ "a.rs": "" }))).toMatchObject({
    reason: "not-applicable",
  });
  await expect(runCheck(check, repo, { rule: { threshold: "high" } })).rejects.toThrow(
    "sets nothing",
  );
});
