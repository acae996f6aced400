import { readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { changeCoupling } from "../../src/graph/changes.js";
import { elementaryCycles, shortestPath, tangles } from "../../src/graph/cycles.js";
import { edgesOf } from "../../src/graph/dependencies.js";
import { codeGraph } from "../../src/graph/graph.js";
import { findModules } from "../../src/graph/modules.js";
import * as parser from "../../src/graph/parse/parse.js";
import { openRepo, Repo } from "../../src/repo/repo.js";
import { plainFolder, tempFolder } from "../support/repo.js";
import { graphOf, json } from "./support.js";

describe("the cache", () => {
  function cached() {
    const folder = plainFolder({ "a.ts": 'import "./b";', "b.ts": "function kept() {}" });
    const stateFolder = tempFolder();
    const graph = async () => codeGraph(await openRepo(folder.root), { stateFolder });
    return { folder, graph, file: join(stateFolder, "cache/graph.json") };
  }

  test("answers for the same content, under any name", async () => {
    const { folder, graph, file } = cached();
    await graph();
    const parsing = vi.spyOn(parser, "readFacts");
    onTestFinished(() => parsing.mockRestore());
    folder.write({ "b.ts": null, "c.ts": "function kept() {}" });
    const [a, c] = await graph();
    expect(c.functions[0].name).toBe("kept");
    expect(parsing).not.toHaveBeenCalled();
    expect(a.unresolved).toHaveLength(1);
    expect(readFileSync(file, "utf8")).not.toContain("b.ts");
  });

  test("gives way to an edit of the same length, and to its own damage", async () => {
    const { folder, graph, file } = cached();
    const cold = await graph();
    expect(await graph()).toEqual(cold);
    writeFileSync(file, "{");
    expect(await graph()).toEqual(cold);
    folder.write({ "b.ts": "function news() {}" });
    expect((await graph())[1].functions[0].name).toBe("news");
  });

  test("reads no settled file again, yet sees an edit that keeps its size and date", async () => {
    const { folder, graph } = cached();
    const backdate = () => utimesSync(join(folder.root, "b.ts"), 1000, 1000);
    backdate();
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
    const reads = vi.spyOn(Repo.prototype, "bytes");
    onTestFinished(() => [clock, reads].forEach((spy) => spy.mockRestore()));
    const cold = await graph();
    reads.mockClear();
    expect(await graph()).toEqual(cold);
    expect(reads).not.toHaveBeenCalled();
    await setTimeout(20);
    folder.write({ "b.ts": "function news() {}" });
    backdate();
    expect((await graph())[1].functions[0].name).toBe("news");
  });

  test("follows an edit of pnpm-workspace.yaml", async () => {
    const { folder, graph } = cached();
    folder.write({
      "a.ts": 'import "lib";',
      "package.json": json({ dependencies: { lib: "^1" } }),
      "pnpm-workspace.yaml": "packages: [p/*]",
      "p/lib/package.json": json({ name: "lib" }),
      "p/lib/index.ts": "",
    });
    await graph();
    expect((await graph())[0].imports).toMatchObject([{ target: "p/lib/index.ts" }]);
    folder.write({ "pnpm-workspace.yaml": "packages: [q/*]" });
    expect((await graph())[0].imports).toEqual([]);
  });
});

test("an aborted run stops", async () => {
  await expect(graphOf({ "a.ts": "" }, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});

test.each([
  [
    "workspace",
    {
      "package.json": json({ workspaces: ["p/*"] }),
      "p/a/package.json": "{}",
      "p/a/a.ts": "",
      "p/b/package.json": "{}",
      "p/b/b.ts": "",
    },
    "p/a p/b",
  ],
  [
    "manifests",
    { "api/go.mod": "module a", "api/a.go": "", "web/package.json": "{}", "web/a.ts": "" },
    "api web",
  ],
  [
    "folders",
    { "src/shop/a/a.py": "", "src/shop/b/b.py": "", "tests/a.py": "" },
    "src/shop/a src/shop/b",
  ],
  [
    "folders",
    { "cmd/x/a.go": "", "internal/y/a.go": "", "api/a.go": "", "docs/a.go": "" },
    "api cmd/x internal/y",
  ],
  ["folders", { "src/a.ts": "" }, ""],
])("modules from %s", async (basis, files, expected) => {
  const modules = await findModules(await openRepo(plainFolder(files).root));
  expect([modules.basis, modules.folders.join(" ")]).toEqual([basis, expected]);
});

describe("cycles", () => {
  const nodes = [..."abcde"];
  const node = fc.constantFrom(...nodes);
  const graphs = fc
    .array(fc.record({ from: node, to: node }), { maxLength: 20, size: "max" })
    .map(edgesOf);

  test("two nodes share a tangle exactly when each reaches the other", () =>
    fc.assert(
      fc.property(graphs, node, node, (edges, a, b) => {
        fc.pre(a !== b);
        const mutual = shortestPath(edges, a, b).length > 0 && shortestPath(edges, b, a).length > 0;
        expect(tangles(edges).some((group) => group.includes(a) && group.includes(b))).toBe(mutual);
      }),
    ));

  test("the elementary cycles are those that brute force finds", () =>
    fc.assert(
      fc.property(graphs, (edges) => {
        const from = (path: string[]): string[] =>
          [...(edges.get(path.at(-1)!) ?? [])].flatMap((next) => {
            if (next === path[0]) return path.length > 1 ? [path.join("")] : [];
            return next > path[0] && !path.includes(next) ? from([...path, next]) : [];
          });
        const expected = nodes.flatMap((start) => from([start])).sort();
        expect(
          elementaryCycles(edges)
            .map((cycle) => cycle.join(""))
            .sort(),
        ).toEqual(expected);
        expect(elementaryCycles(edges, 2)).toHaveLength(Math.min(2, expected.length));
      }),
    ));
});

test.each([
  { shared: 4, alone: 0, swept: 0, coupled: false },
  { shared: 5, alone: 0, swept: 0, coupled: true },
  { shared: 6, alone: 28, swept: 0, coupled: true },
  { shared: 6, alone: 29, swept: 0, coupled: false },
  { shared: 5, alone: 0, swept: 28, coupled: true },
  { shared: 5, alone: 0, swept: 29, coupled: false },
])(
  "$shared shared commits, $alone alone, $swept more files: $coupled",
  ({ shared, alone, swept, coupled }) => {
    const commit = (paths: string[]) => ({ hash: "", date: new Date(0), paths });
    const others = Array.from({ length: swept }, (_, index) => `x${index}`);
    const commits = [
      ...Array(shared).fill(commit(["a", "b", ...others])),
      ...Array(alone).fill(commit(["a"])),
    ];
    expect(
      changeCoupling(commits, (path) => path).pairs.some(({ pair }) => pair.join() === "a,b"),
    ).toBe(coupled);
  },
);

test("a link is read as its target, and is a failure when the repository lacks that", async () => {
  const { root } = plainFolder({ "a.ts": "" });
  symlinkSync("a.ts", join(root, "inside.ts"));
  symlinkSync(join(plainFolder({ "b.ts": "" }).root, "b.ts"), join(root, "outside.ts"));
  const graph = await codeGraph(await openRepo(root));
  expect(graph.map(({ path, failure }) => [path, failure?.message])).toEqual([
    ["a.ts", undefined],
    ["outside.ts", "it could not be read"],
  ]);
});
