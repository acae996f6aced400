import { expect, test } from "vitest";
import { check } from "../../../src/checks/coupling-trend/check.js";
import { runCheck } from "../../support/check.js";
import { gitRepo, type TestRepo } from "../../support/repo.js";

const imports = (names: string) => [...names].map((name) => `import "@/${name}/m";\n`).join("");

/** A repository from before the quarter, with modules a to h that import these others. */
function modules(edges: Record<string, string> = {}) {
  const files = [..."abcdefgh"].map((name) => [`src/${name}/m.ts`, imports(edges[name] ?? "")]);
  const tsconfig = JSON.stringify({ compilerOptions: { paths: { "@/*": ["./src/*"] } } });
  return gitRepo(
    { ...Object.fromEntries(files), "tsconfig.json": tsconfig },
    { date: "2025-12-01" },
  );
}

const thisQuarter = { date: "2026-05-01" };
const subjects = async (repo: TestRepo, rule = {}) =>
  (await runCheck(check, repo, { rule })).observations.map(({ subject }) => subject);

test("a new cycle is found at the import that closed it, and an old one is only noted", async () => {
  const repo = modules({ a: "b", c: "d", d: "c" }).commit(
    { "src/b/m.ts": `\n${imports("a")}` },
    thisQuarter,
  );
  const { observations, notes, gaps } = await runCheck(check, repo);
  expect(observations).toMatchObject([
    { path: "src/b/m.ts", line: 2, message: expect.stringContaining("src/b → src/a → src/b") },
  ]);
  expect(notes?.join()).toContain("Modules in cycles: 2 → 4");
  expect(gaps).toEqual([]);
  expect(repo.git("status", "--porcelain")).toBe("");
});

test.each([
  ["bcde", "bcdef", {}, []],
  ["bcde", "bcdefg", {}, ["fan-out: src/a"]],
  ["bcde", "bcdefg", { threshold: "fan-out 6" }, []],
  ["bcdefg", "bcdefh", {}, []],
])("fan-out from %s to %s, %j", async (before, after, rule, expected) => {
  const repo = modules({ a: before }).commit({ "src/a/m.ts": imports(after) }, thisQuarter);
  expect(await subjects(repo, rule)).toEqual(expected);
});

test("files that begin to change together are found, unless one imports the other", async () => {
  const repo = modules({ e: "f" });
  const touch = (names: string, date: string) => {
    for (let n = 0; n < 5; n++) {
      const files = [...names].map((name) => [
        `src/${name}/m.ts`,
        `${repo.read(`src/${name}/m.ts`)}//\n`,
      ]);
      repo.commit(Object.fromEntries(files), { date });
    }
  };
  touch("cd", "2026-02-01");
  for (const pair of ["abg", "cd", "ef"]) touch(pair, "2026-05-01");
  expect((await runCheck(check, repo)).observations).toMatchObject([
    { path: "src/a/m.ts", message: expect.stringContaining("with src/b/m.ts, src/g/m.ts,") },
  ]);
});

test("a module that is renamed brings its old fan-out with it", async () => {
  const repo = modules({ a: "bcdefg" });
  repo.git("mv", "src/a", "src/z");
  expect(await subjects(repo.commit({}, thisQuarter))).toEqual([]);
});

test("with no modules, files are compared", async () => {
  const repo = gitRepo({ "a.py": "import b", "b.py": "" }).commit(
    { "b.py": "import a" },
    thisQuarter,
  );
  expect(await subjects(repo)).toEqual(["cycle: b.py → a.py"]);
});

test("it is never clean where it could not look", async () => {
  const broken = modules().commit({ "src/a/m.ts": "const = ;" }, thisQuarter);
  expect((await runCheck(check, broken)).gaps).toMatchObject([{ path: "src/a/m.ts" }]);
  for (const repo of [broken.clone({ shallow: true }), gitRepo({ "a.ts": "" }, thisQuarter)]) {
    expect(await runCheck(check, repo)).toMatchObject({
      status: "unknown",
      reason: "shallow-history",
    });
  }
});

test("a cycle through a file that lies beside the modules is found", async () => {
  const repo = modules()
    .commit({ "src/app.ts": imports("a") }, { date: "2025-12-02" })
    .commit({ "src/a/m.ts": 'import "../app";' }, thisQuarter);
  expect(await subjects(repo)).toEqual(["cycle: src/a → src/app.ts"]);
});

test.each([
  ["two packages", { "site/package.json": "{}", "tools/package.json": "{}" }],
  ["the folders of lib/", { "lib/x/a.ts": "", "lib/y/a.ts": "" }],
])("a cycle is found in source that lies beside %s", async (_, beside) => {
  const files = { "site/a.ts": "", "tools/a.ts": "", "src/ui/v.ts": 'import "../core/a";' };
  const repo = gitRepo({ ...beside, ...files, "src/core/a.ts": "" }, { date: "2025-12-01" });
  repo.commit({ "src/core/a.ts": 'import "../ui/v";' }, thisQuarter);
  expect(await subjects(repo)).toEqual(["cycle: src/core → src/ui"]);
});
