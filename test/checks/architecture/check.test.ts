import { describe, expect, test } from "vitest";
import { check } from "../../../src/checks/architecture/check.js";
import { runCheck } from "../../support/check.js";
import { type Files, plainFolder } from "../../support/repo.js";
import { contract, core, places, SOURCES, ui } from "./support.js";

const project = (files: Files = {}, fields?: object) =>
  plainFolder({ ...SOURCES, ...contract(fields), ...files });

describe("from the components alone", () => {
  test("code that keeps to them is clean, with nothing unchecked", async () => {
    expect(await runCheck(check, project())).toMatchObject({
      status: "ran",
      observations: [],
      gaps: [],
    });
  });

  test("an import that is not required, and the cycle that it closes", async () => {
    const repo = project({ "src/core/db.ts": '\nimport type { P } from "../ui/page.js";' });
    expect(await places(repo)).toEqual(["requires src/core/db.ts:2", "cycle src/core/db.ts:2"]);
    const [, cycle] = (await runCheck(check, repo)).observations;
    expect(cycle.message).toContain("core → ui → core");
    expect(cycle.evidence).toContain("src/ui/page.ts:1 imports src/core/index.ts");
  });

  test("a cycle is one finding even when requires allows it", async () => {
    const repo = project(
      { "src/core/db.ts": 'import "../ui/page.js";' },
      { components: [ui, { ...core, requires: "*" }] },
    );
    expect(await places(repo)).toEqual(["cycle src/core/db.ts:1"]);
  });

  test("a reach past public, twice in a file, is two findings that carry the rationale", async () => {
    const components = [ui, { ...core, rationale: "Storage may change." }];
    const repo = project(
      { "src/ui/page.ts": 'import "../core/db";\nrequire("../core/db");' },
      { components },
    );
    const { observations } = await runCheck(check, repo);
    expect(observations.map(({ kind, line }) => [kind, line])).toEqual([
      ["public", 1],
      ["public", 2],
    ]);
    expect(observations[0].subject).not.toBe(observations[1].subject);
    expect(observations[0].message).toContain("Storage may change.");
  });

  test("two owners are never tie-broken, and exclude settles them", async () => {
    const db = { id: "db", paths: "src/core/db.ts" };
    expect(await places(project({}, { components: [ui, core, db] }))).toEqual([
      "two-owners src/core/db.ts:1",
    ]);
    const settled = { ...core, exclude: db.paths, requires: ["db"] };
    expect(await places(project({}, { components: [ui, settled, db] }))).toEqual([]);
  });

  test("Python modules and Go packages are held to the same boundaries", async () => {
    const repo = plainFolder({
      ...contract({
        components: [ui, { ...core, public: ["src/core/__init__.py", "src/core/api/api.go"] }],
      }),
      "go.mod": "module m",
      "src/core/__init__.py": "",
      "src/core/db.py": "",
      "src/core/api/api.go": "package api",
      "src/core/api/more.go": "package api",
      "src/core/store/store.go": "package store",
      "src/ui/a.go": 'package ui\nimport "m/src/core/api"\nimport "m/src/core/store"',
      "src/ui/a.py": "from core import connect\nfrom core import db",
    });
    expect(await places(repo)).toEqual(["public src/ui/a.go:3", "public src/ui/a.py:2"]);
  });
});

describe("rules", () => {
  const features = {
    "src/f/a/a.ts": 'import "./own";\nimport type {} from "../b/b";',
    "src/f/a/own.ts": "",
    "src/f/b/b.ts": "",
  };
  const pg = {
    "package.json": '{"dependencies":{"pg":"8"}}',
    "src/core/db.ts": 'import "pg";',
    "src/ui/a.ts": 'import "pg/lib";\nimport "pgx";\nimport "node:fs";',
  };
  const types = {
    "src/ui/a.ts": "interface UserDto {}\nclass View {}",
    "src/core/a.ts": "interface OkDto {}",
  };

  test.each<[string, object, Files, string[]]>([
    [
      "complete-assignment",
      { source: "src" },
      { "src/stray.ts": "", "tool.js": "" },
      ["src/stray.ts:1"],
    ],
    ["complete-assignment", { allowedSources: "*.js" }, { "tool.js": "" }, []],
    ["forbidden-dependency", { source: "ui", target: "core" }, {}, ["src/ui/page.ts:1"]],
    ["forbidden-dependency", { source: "src/**", target: "core", allowedSources: "ui" }, {}, []],
    ["sibling-isolation", { members: "src/f/*" }, features, ["src/f/a/a.ts:2"]],
    ["sibling-isolation", { members: ["src/f/a/**", "src/f/b"] }, features, ["src/f/a/a.ts:2"]],
    ["sibling-isolation", { members: "src/f/*", allowTypeOnly: true }, features, []],
    ["sibling-isolation", { members: ["ui", "core"] }, {}, ["src/ui/page.ts:1"]],
    ["layer-order", { layers: ["ui", "core"] }, {}, []],
    ["layer-order", { layers: ["core", ["ui"]] }, {}, ["src/ui/page.ts:1"]],
    [
      "external-dependency-scope",
      { dependency: "pg", allowedSources: "core" },
      pg,
      ["src/ui/a.ts:1"],
    ],
    [
      "external-dependency-scope",
      { dependency: ["fs", "pgx"] },
      pg,
      ["src/ui/a.ts:3", "src/ui/a.ts:2"],
    ],
    [
      "external-dependency-scope",
      { dependency: "os.path" },
      { "a.py": "import os\nimport os.path" },
      ["a.py:2"],
    ],
    [
      "root-layout",
      { root: "src", allowedChildren: ["ui", "core/", "*.md"] },
      { "src/a.md": "", "src/b.txt": "", "src/x/a": "", "src/x/b": "" },
      ["src/b.txt:1", "src/x"],
    ],
    ["root-layout", { root: ".", allowedChildren: "src" }, { "junk.js": "" }, ["junk.js:1"]],
    ["type-placement", { typeKinds: "class", allowedSources: "core" }, types, ["src/ui/a.ts:2"]],
    ["type-placement", { names: "*Dto", allowedSources: "core" }, types, ["src/ui/a.ts:1"]],
    [
      "forbidden-construct",
      { source: "ui", constructs: ["eval"] },
      { "src/ui/a.ts": "debugger;\neval(a)", "src/core/a.ts": "eval(a)" },
      ["src/ui/a.ts:2"],
    ],
    [
      "max-file-lines",
      { maxLines: 3 },
      { "three.py": "a\nb\nc\n", "four.py": "a\nb\nc\nd" },
      ["four.py:4"],
    ],
  ])("%s %j", async (kind, settings, files, expected) => {
    const repo = project(files, {
      rules: [{ kind, rationale: "Because I said so.", ...settings }],
    });
    expect(await places(repo)).toEqual(expected.map((place) => `${kind} ${place}`));
    for (const { message } of (await runCheck(check, repo)).observations)
      expect(message).toContain("Because I said so.");
  });
});

describe("never falsely clean", () => {
  test.each([
    ["src/ui/a.ts", "const = ;", "could not be parsed at line 1"],
    ["src/ui/a.ts", '\nimport "./gone";', "./gone on line 2"],
    ["src/ui/a.ts", "import(name)", "computed at run time"],
    ["src/ui/a.vue", "<script></script>", "other languages (.vue)"],
  ])("%s holding %j is not checked", async (path, text, message) => {
    const { gaps } = await runCheck(check, project({ [path]: text }));
    expect(gaps).toEqual([{ path, message: expect.stringContaining(message) }]);
  });

  test.each([
    [{ components: [ui, { ...core, paths: "src/cor/**" }] }, "Did you mean src/core?"],
    [
      { components: [{ ...ui, paths: ["src/ui/**", "web/**"] }, core] },
      '"web/**" in paths matches no file',
    ],
    [
      { components: [ui, { ...core, public: ["src/core/index.ts", "src/ui/page.ts"] }] },
      "none of its files",
    ],
    [{ exclude: "src/ui" }, "all of its files are excluded"],
    [
      { rules: [{ kind: "forbidden-dependency", source: "core", target: "iu", rationale: "r" }] },
      '"iu" in target is no component',
    ],
    [
      { rules: [{ kind: "sibling-isolation", members: "src/ui", rationale: "r" }] },
      "fewer than two members",
    ],
    [
      { rules: [{ kind: "root-layout", root: "lib", allowedChildren: "a", rationale: "r" }] },
      "is no folder",
    ],
  ])("an entry that matches nothing is a finding: %j", async (fields, words) => {
    const { observations } = await runCheck(check, project({}, fields));
    expect(observations).toMatchObject([
      { kind: "matches-nothing", path: ".harness-gc/architecture.json" },
    ]);
    expect(`${observations[0].message} ${observations[0].remedy}`).toContain(words);
  });

  test("no contract, no source, and Paths that match nothing are unknown", async () => {
    const outcomes = [
      await runCheck(check, plainFolder(SOURCES)),
      await runCheck(check, plainFolder(contract())),
      await runCheck(check, project(), { rule: { paths: ["lib"] } }),
    ];
    expect(outcomes).toMatchObject(
      Array(3).fill({ status: "unknown", reason: "nothing-to-check" }),
    );
  });

  test("the rule's Exclude hides a file's findings", async () => {
    const repo = project({
      "src/ui/old.ts": 'import "../core/db";',
      "src/ui/new.ts": 'import "../core/db";',
    });
    const { observations } = await runCheck(check, repo, { rule: { exclude: ["src/ui/old.ts"] } });
    expect(observations.map(({ path }) => path)).toEqual(["src/ui/new.ts"]);
  });
});
