import { describe, expect, test } from "vitest";
import { slidingScore } from "../../../src/score/scorecard/module-graph.js";
import { gitRepo, plainFolder } from "../../support/repo.js";
import { measure } from "./support.js";

/** Folders of src/, each importing those named after its colon. */
function modules(...specs: string[]) {
  return Object.fromEntries(
    specs.map((spec) => {
      const [name, targets = ""] = spec.split(":");
      const imports = [...targets].map((target) => `import "../${target}/index.js";\n`);
      return [`src/${name}/index.ts`, `${imports.join("")}export {};\n`];
    }),
  );
}

test.each([
  [
    "cycles",
    [1, 3, 4],
    [
      [0, 5],
      [1, 3.5],
      [2, 3],
      [3, 2.5],
      [4, 2],
      [9, 1.5],
      [500, 0.5],
    ],
  ],
  [
    "fan-out",
    [5, 10, 10],
    [
      [4.9, 5],
      [5, 3.5],
      [10, 2.5],
      [11, 1.9],
    ],
  ],
  [
    "coupled pairs",
    [1, 5, 6],
    [
      [0, 5],
      [1, 3.5],
      [5, 2.5],
      [6, 2],
      [7, 1.9],
    ],
  ],
] as const)("the scale of %s", (_, [amber, last, red], points) => {
  for (const [value, score] of points)
    expect(slidingScore(value, amber, last, red)).toBeCloseTo(score);
});

describe("the module graph", () => {
  test.each([
    [["a:b", "b:c", "c"], 5, 5],
    [["a:b", "b:a", "c"], 3.5, 5],
    [["a:bc", "b:ac", "c:ab"], 1.9, 5],
    [["a:bcdef", "b:acdef", "c:abdef", "d:abcef", "e:abcdf", "f:abcde"], 0.5, 3.5],
    [["a:b", "b", "c", "d"], 5, 5],
  ])("%j scores %d for cycles and %d for fan-out", async (specs, cycles, fanOut) => {
    const { by } = await measure("boundaries", modules(...specs));
    expect([by.cycles?.score, by["fan-out"]?.score]).toEqual([cycles, fanOut]);
  });

  test.each([
    [
      "Python",
      {
        "app/__init__.py": "",
        "app/a/x.py": "from app.b import y\n",
        "app/b/y.py": "\nfrom app.a import x\n",
      },
    ],
    [
      "Go",
      {
        "go.mod": "module m\n",
        "a/x.go": 'package a\nimport "m/b"\n',
        "b/y.go": 'package b\nimport "m/a"\n',
      },
    ],
  ])("a cycle in %s has its place", async (_, files) => {
    const { by } = await measure("boundaries", files);
    expect(by.cycles).toMatchObject({
      score: 3.5,
      evidence: [{ path: expect.stringMatching(/a\/x\./) }],
    });
  });

  test.each([
    ["one module", modules("a"), /two or more modules/],
    ["no imports", modules("a", "b"), /join 0 of the 2/],
    ["under half joined", modules("a:b", "b", "c", "d", "e"), /join 2 of the 5/],
    ["layers", modules("a", "models:a"), /grouped by layer/],
    [
      "another language",
      { "src/a/x.rs": "fn a() {}", "src/b/y.rs": "fn b() {}" },
      /Most of the source/,
    ],
    ["imports that lead nowhere", modules("a:bxyz", "b"), /could not be followed/],
    [
      "half of the source outside",
      { ...modules("a:b", "b"), "server/x.ts": "export {};", "server/y.ts": "export {};" },
      /No module holds 2 source files, in server/,
    ],
  ])("is withheld for %s", async (_, files, reason) => {
    const { score, withheld } = await measure("boundaries", files);
    expect([score, withheld?.reason]).toEqual([null, expect.stringMatching(reason)]);
  });

  test("a little source outside the modules is listed as not checked", async () => {
    const { by } = await measure("boundaries", {
      ...modules("a:b", "b"),
      "server/x.ts": "export {};",
    });
    expect(by.cycles?.score).toBe(5);
    expect(JSON.stringify(by.cycles?.notChecked)).toContain("No module holds 1 source file");
  });

  test("a bad reading stands even when imports lead nowhere", async () => {
    const { by } = await measure("boundaries", modules("a:bxyz", "b:a"));
    expect([by.cycles?.score, by["fan-out"]?.score]).toEqual([3.5, null]);
  });
});

describe("change coupling", () => {
  const npm = (needs = {}) => ({
    "package.json": '{"workspaces":["p/*"]}',
    "p/a/package.json": JSON.stringify({ name: "a", dependencies: needs }),
    "p/b/package.json": '{"name":"b"}',
  });
  const cargo = (needs = "") => ({
    "p/a/Cargo.toml": `[dependencies]\n${needs}`,
    "p/b/Cargo.toml": "[package]",
  });

  function changedTogether(manifests: Record<string, string>, times: number, date = "2026-06-01") {
    const extension = "package.json" in manifests ? "js" : "rs";
    const both = (n: number) => ({
      [`p/a/x.${extension}`]: `${n};`,
      [`p/b/x.${extension}`]: `${n};`,
    });
    const repo = gitRepo({ ...manifests, ...both(0) }, { date: "2025-01-01" });
    for (let n = 1; n <= times; n++) repo.commit(both(n), { date });
    return repo;
  }
  const coupling = async (repo: ReturnType<typeof gitRepo>) =>
    (await measure("boundaries", repo)).by["change-coupling"];

  test.each([
    ["undeclared", npm(), 5, undefined, 3.5],
    ["declared", npm({ b: "*" }), 5, undefined, 5],
    ["four commits", npm(), 4, undefined, null],
    ["over 90 days ago", npm(), 5, "2026-03-31", null],
    ["undeclared crates", cargo(), 5, undefined, 3.5],
    ["declared crates", cargo('shop-b = { path = "../b" }'), 5, undefined, 5],
  ])("%s", async (_, manifests, times, date, score) => {
    expect((await coupling(changedTogether(manifests, times, date)))?.score).toBe(score);
  });

  test("it needs history that reaches back 90 days, however shallow", async () => {
    const origin = changedTogether(npm(), 0).commit({}, { date: "2025-02-01" });
    for (let n = 1; n <= 5; n++)
      origin.commit({ "p/a/x.js": `${n};`, "p/b/x.js": `${n};` }, { date: "2026-06-01" });
    const clone = origin.clone({ shallow: true });
    expect((await coupling(clone))?.withheld?.reason).toMatch(/shallow clone/);
    clone.git("fetch", "-q", "--deepen=5");
    expect((await coupling(clone))?.score).toBe(3.5);
    const copy = plainFolder({ ...npm(), "p/a/x.js": "1;", "p/b/x.js": "1;" });
    expect((await coupling(copy))?.withheld?.kind).toBe("not-measured");
  });
});
