import { expect, test } from "vitest";
import { check } from "../../../src/checks/deps-pinned.js";
import { runCheck } from "../../support/check.js";
import { gitRepo } from "../../support/repo.js";

const app = (dependencies: object) => ({ "package.json": JSON.stringify({ dependencies }) });
const lock = {
  "package-lock.json": JSON.stringify({ packages: { "node_modules/a": { version: "1.0.0" } } }),
};
const goMod = { "go.mod": "module app\nrequire x.test/a v1.0.0" };

test.each([
  ["ranges with no lockfile", app({ a: "^1.0.0", b: "*" }), ["no-lockfile package.json:1"]],
  ["ranges with a lockfile", { ...app({ a: "^1.0.0" }), ...lock }, []],
  [
    "a lockfile that lags",
    { ...app({ a: "^1.0.0", b: "^1.0.0" }), ...lock },
    ["not-locked package.json:1"],
  ],
  [
    "a range raised past its lockfile",
    { ...app({ a: "^2.0.0" }), ...lock },
    ["not-locked package.json:1"],
  ],
  ["a tag, which rules nothing out", { ...app({ a: "latest" }), ...lock }, []],
  [
    "an overridden range",
    { ...app({ a: "^2.0.0" }), ...lock, "pnpm-workspace.yaml": "overrides:\n  a: 1.0.0" },
    [],
  ],
  [
    "a Python range raised past its lockfile",
    {
      "pyproject.toml": '[project]\ndependencies = ["a>=2", "b>=1"]',
      "uv.lock": ["a", "b"]
        .map((name) => `[[package]]\nname = "${name}"\nversion = "1.0"\n`)
        .join(""),
    },
    ["not-locked pyproject.toml:2"],
  ],
  [
    "constraints",
    { "requirements.txt": "-c pins.txt\na\nb", "pins.txt": "a==1.0" },
    ["unpinned requirements.txt:3"],
  ],
  ["exact versions, commits and paths", app({ a: "1.0.0", b: "corp/b#0123abc", c: "file:c" }), []],
  ["a branch", app({ b: "corp/b#main" }), ["no-lockfile package.json:1"]],
  [
    "requirements",
    { "requirements.txt": "a==1.0\nb>=1\nc\n-e ." },
    ["unpinned requirements.txt:2", "unpinned requirements.txt:3"],
  ],
  [
    "ranges that a compiled file pins",
    { "pyproject.toml": '[project]\ndependencies = ["a>=1"]', "requirements.txt": "a==1.0" },
    [],
  ],
  [
    "a Cargo version, which is a range",
    { "Cargo.toml": '[dependencies]\na = "1.0.0"' },
    ["no-lockfile Cargo.toml:2"],
  ],
  ["go.mod alone", goMod, ["no-lockfile go.mod:2"]],
  ["go.mod with go.sum", { ...goMod, "go.sum": "" }, []],
])("%s", async (_, files, expected) => {
  const { observations } = await runCheck(check, gitRepo(files));
  expect(observations.map(({ kind, path, line }) => `${kind} ${path}:${line}`)).toEqual(expected);
});

test("a lockfile that is not committed pins nothing for anyone else", async () => {
  const repo = gitRepo(app({ a: "^1.0.0" })).write(lock);
  expect((await runCheck(check, repo)).observations).toMatchObject([{ path: "package-lock.json" }]);
  expect(
    (await runCheck(check, repo.write({ ".gitignore": "*-lock.json" }))).observations,
  ).toMatchObject([{ path: "package.json" }]);
});

test("what cannot be read is never plain clean", async () => {
  expect(await runCheck(check, gitRepo({ ...app({ a: "^1" }), "bun.lock": "" }))).toMatchObject({
    observations: [],
    gaps: [{ path: "bun.lock" }],
  });
  expect(await runCheck(check, gitRepo({ "pom.xml": "" }))).toMatchObject({ status: "unknown" });
  expect(await runCheck(check, gitRepo({ "a.md": "" }))).toMatchObject({ status: "skipped" });
});
