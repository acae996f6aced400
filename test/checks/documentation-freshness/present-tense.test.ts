import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, age, expectStale, fence, found, run } from "./support.js";

const body = (name: string) => `export const ${name} = () => fire("${name}");\n`.repeat(5);
const files = (...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [path, body(path.replace(/.*\/|\..*/g, ""))]));
const aged = (gone: string[], kept: Record<string, string>) =>
  found(age(afterDeleting(gone, kept), 60));

test("a rule against a path, a column of former names and a record are true without it", async () => {
  await expectStale(
    "AGENTS.md",
    [
      "- Jobs go in the queue — not in `kiln/cron.js`",
      "- Jobs go in the queue (not `kiln/cron.js`)",
      "- Do not grow the queue or recreate a global `kiln/cron.js` loop",
      "- The loop (`kiln/cron.js`) is gone",
      "- Mirrors v1's loop (`kiln/cron.js`)",
      "- Do not edit `kiln/clock.js` STALE",
      "",
      "| Deprecated | Use |",
      "| --- | --- |",
      "| `kiln/cron.js` | the queue |",
      "| the loop | `kiln/timer.js` | STALE",
      "",
      "## Previous achievements",
      "",
      "A faster `kiln/cron.js`.",
    ],
    files("kiln/cron.js", "kiln/clock.js", "kiln/timer.js"),
    { kiln: null },
  );
});

test.each([
  ["AGENTS.md", "Legacy views are still in `kiln/views/list.js`.", "kiln/views/list.js", 1],
  ["AGENTS.md", "Legacy views used `kiln/views/list.js`.", "kiln/views/list.js", 0],
  ["README.md", "## Migration\n\nRun `node tools/migrate-db.js`.", "tools/migrate-db.js", 1],
  ["README.md", "## Migration\n\nRun `node tools/serve-db.js`.", "tools/serve-db.js", 0],
  ["docs/use.md", "Give a script, for example `scripts/glaze.py`.", "scripts/glaze.py", 0],
  ["AGENTS.md", "Follow a script, for example `scripts/glaze.py`.", "scripts/glaze.py", 1],
  ["README.md", fence("sh", "kiln test tests/unit").join("\n"), "tests/unit/a.py", 0],
  ["docs/use.md", "`GlazeStore.swift` keeps them.", "Sources/App/GlazeStore.swift", 1],
  ["docs/use.md", "`Store.swift` keeps them.", "Sources/App/Store.swift", 0],
  ["AGENTS.md", "`nightly-firing.yml` runs them.", "ci/jobs/nightly-firing.yml", 1],
  ["AGENTS.md", "`nightly.yml` runs them.", "ci/jobs/nightly.yml", 0],
  ["AGENTS.md", "## Core (core/src/)\n\n- `heat.rs`", "core/src/heat.rs", 1],
  ["AGENTS.md", "## Core\n\n- `heat.rs`", "core/src/heat.rs", 0],
  ["talks/intro.md", "See `kiln/views/list.js`.", "kiln/views/list.js", 0],
])("%s, %j", async (page, text, gone, findings) => {
  expect(await aged([gone], { [page]: text })).toHaveLength(findings);
});

test("a path that can only be this project's counts even if it was written after its removal", async () => {
  const gone = ["kiln/heat.py", "src/heat.py", "gone/heat.py"];
  const repo = age(afterDeleting(gone, files("kiln/a.py", "src/a.py")), 60);
  repo.git("reset", "-q", "--hard");
  repo.commit({ "README.md": gone.map((path) => `See \`${path}\`.\n`).join("\n") });
  expect(await found(repo)).toEqual(["README.md:1 kiln/heat.py"]);
});

test("a nested item is in the folder of the item above it", async () => {
  const page = "- `server/`\n  - `tools/`\n";
  const kept = { ...files("pkg/server/tools/b.py"), "AGENTS.md": page };
  expect(await found(afterDeleting(["tools/a.py"], kept))).toEqual([]);
});

test("a drawing that starts at a package is not read from the root", async () => {
  const page = fence("", "packages/ui/", "├── parts.json", "└── package.json").join("\n");
  const kept = { "packages/ui/README.md": page, "packages/ui/parts.json": "{}" };
  const repo = afterDeleting(["parts.json"], { ...kept, "package.json": "{}" });
  expect(await found(repo)).toEqual([]);
});

test("a branch of a drawing may give its folder after a label", async () => {
  await expectStale(
    "AGENTS.md",
    fence("", "Kiln", "└── Store layer (/src/store/)", "    ├── a.py", "    └── b.py STALE"),
    files("src/store/a.py", "src/store/b.py"),
    { "src/store/b.py": null },
  );
});

test.each([
  ["to where most of it went", "lib/old", ["a", "b", "c"], ["x/a", "x/b", "y/c"], /now `x`\.$/],
  ["nowhere if its last file joined others", "lib/old", ["a"], ["big/a"], /removed/],
  ["nowhere by a chance match", "w/docs/old", ["docs/a"], ["w/docs/a"], /removed/],
])("a folder moves %s", async (_, folder, from, to, message) => {
  const repo = gitRepo({
    ...files(...from.map((name) => `${folder}/${name}.js`), "big/p.js", "big/q.js"),
    "AGENTS.md": `See \`${folder}\`.`,
  }).commit({ [folder]: null, ...files(...to.map((name) => `${name}.js`)) });
  expect((await run(repo)).observations.map((one) => one.message)).toEqual([
    expect.stringMatching(message),
  ]);
});

test("a retired repository's README is doubtful too", async () => {
  const page = "This repository is now archived.\n\nRun `kiln/heat.py`.";
  expect(await found(afterDeleting(["kiln/heat.py"], { "README.md": page }))).toEqual([]);
});

test("a site is not a copy for having its template's licence", async () => {
  const pages = ["site", "other"].flatMap((folder) => [
    [`${folder}/LICENSE`, "Copyright (c) 2021 Themeworks\n"],
    [`${folder}/README.md`, "Run `kiln/heat.py`."],
  ]);
  const repo = afterDeleting(["kiln/heat.py"], {
    ...Object.fromEntries(pages),
    LICENSE: "Copyright (c) 2024 Ada Potter\n",
    "site/docusaurus.config.js": "export default {};\n",
  });
  expect(await found(repo)).toEqual(["site/README.md:1 kiln/heat.py"]);
});
