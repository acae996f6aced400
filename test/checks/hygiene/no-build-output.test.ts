import { expect, test } from "vitest";
import { check } from "../../../src/checks/no-build-output/check.js";
import { runCheck } from "../../support/check.js";
import { gitRepo } from "../../support/repo.js";

const empty = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, ""]));

test.each([
  [
    "installed packages",
    empty("node_modules/a/dist/a.js", "node_modules/b/b.js"),
    ["node_modules"],
  ],
  ["bundles", empty("dist/a.js", "web/build/index.html"), ["dist", "web/build"]],
  [
    "a script that CI runs",
    { ".github/workflows/a.yml": "- run: node build/bump.js", "build/bump.js": "" },
    [],
  ],
  ["Cargo's folder", empty("Cargo.toml", "target/debug/app"), ["target"]],
  ["stray compiled files", empty("a/A.class", "b/B.class"), ["a/A.class"]],
  [
    "output inside a source folder",
    empty("build/make.py", "build/__pycache__/make.pyc"),
    ["build/__pycache__"],
  ],
  [
    "source in folders of those names",
    empty("build/release.sh", "internal/target/a.go", "src/build/a.js", "docs/coverage/a.html"),
    [],
  ],
  [
    "build scripts",
    { "package.json": '{"scripts": {"gen": "node build/gen.js"}}', "build/gen.js": "" },
    [],
  ],
  [
    "a built server",
    { "package.json": '{"scripts": {"start": "node build/app.js"}}', "build/app.js": "" },
    ["build"],
  ],
  ["an action's bundle", { "action.yml": "runs:\n  main: dist/index.js", "dist/index.js": "" }, []],
  ["fixtures", empty("test/fixtures/a/node_modules/a.js", "vendor/lib/dist/a.js"), []],
])("%s", async (_, files, expected) => {
  expect((await runCheck(check, gitRepo(files))).observations.map(({ path }) => path)).toEqual(
    expected,
  );
});

test("only tracked files count, and the rule can add and exclude folders", async () => {
  const repo = gitRepo(empty("public/assets/a.png", "dist/a.js")).write(empty("node_modules/a.js"));
  const rule = {
    whatItChecks: "Nothing in `dist/` or `public/assets/` is tracked",
    exclude: ["dist"],
  };
  expect((await runCheck(check, repo, { rule })).observations).toMatchObject([
    { path: "public/assets" },
  ]);
});

test("a folder that was ignored after it was committed is output, unless it is source or a placeholder", async () => {
  const repo = gitRepo(empty("coverage/index.html", "out/.gitkeep", "build/make.sh"));
  repo.write({ ".gitignore": "coverage/\nout/\nbuild/\n" });
  expect((await runCheck(check, repo)).observations).toMatchObject([{ path: "coverage" }]);
});
