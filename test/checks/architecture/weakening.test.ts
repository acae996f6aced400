import { describe, expect, test } from "vitest";
import { BASELINE_FILE, CONTRACT_FILE } from "../../../src/checks/architecture/files.js";
import { weakenings } from "../../../src/checks/architecture/weakening.js";
import { openRepo } from "../../../src/repo/repo.js";
import { type Files, gitRepo } from "../../support/repo.js";
import { contract, core, SOURCES, ui } from "./support.js";

async function changes(before: Files, after: Files) {
  const repo = gitRepo({ ...SOURCES, "src/extra/a.ts": "", ...before }).write(after);
  const found = await weakenings(await openRepo(repo.root), "main");
  return found?.map(({ message }) => message).join("\n");
}

function expectVerdict(found: string | undefined, expected: string) {
  if (expected) expect(found).toContain(expected);
  else expect(found).toBe("");
}

const extra = { id: "extra", paths: "src/extra" };

test.each<[object, string]>([
  [{ components: [core, { ...ui, rationale: "Reworded.", paths: "./src/ui/" }] }, ""],
  [{ components: [{ ...ui, requires: [], public: [] }, core, extra] }, ""],
  [{ components: [ui, { ...core, requires: ["ui"] }] }, "core now requires ui"],
  [{ components: [{ ...ui, requires: "*" }, core] }, "ui now requires *"],
  [{ components: [ui, { ...core, public: undefined }] }, "now makes public src/core/db.ts"],
  [{ components: [core] }, "Component ui was removed"],
  [
    { components: [{ ...ui, paths: "src/ui/page.ts" }, core] },
    "no longer owns src/ui/<new file>.ts",
  ],
  [
    { components: [ui, core, { id: "x", paths: "src/ui/page.ts" }] },
    "no longer owns src/ui/page.ts",
  ],
  [{ components: [{ ...ui, exclude: "src/ui/later/**" }, core] }, "now excludes src/ui/later/**"],
  [{ exclude: "src/ui/page.ts" }, "src/ui/page.ts is now excluded"],
])("components become %j: %s", async (after, expected) => {
  expectVerdict(await changes(contract(), contract(after)), expected);
});

test.each<[string, object, object, string]>([
  ["max-file-lines", { maxLines: 9 }, { maxLines: 8, rationale: "New words.", id: "size" }, ""],
  ["max-file-lines", { maxLines: 9 }, { maxLines: 10 }, "allows 10 lines, up from 9"],
  ["max-file-lines", { maxLines: 9 }, { source: "ui" }, "no longer covers src/core/db.ts"],
  ["complete-assignment", {}, { allowedSources: "src/extra" }, "no longer covers src/extra/a.ts"],
  [
    "forbidden-dependency",
    { source: "ui", target: "core" },
    { target: "src/core/db.ts" },
    "no longer guards src/core/index.ts",
  ],
  [
    "forbidden-dependency",
    { source: "ui", target: "core" },
    { target: "src" },
    "no longer covers src/ui/page.ts",
  ],
  [
    "forbidden-dependency",
    { source: "ui", target: "core" },
    { allowTypeOnly: true },
    "now allows type-only",
  ],
  ["sibling-isolation", { members: ["ui", "core"] }, { members: "src/*" }, ""],
  [
    "sibling-isolation",
    { members: ["ui", "core"] },
    { members: ["src", "ui"] },
    "no longer isolates",
  ],
  ["layer-order", { layers: ["ui", "core"] }, { layers: ["ui", "src/extra", "core"] }, ""],
  [
    "layer-order",
    { layers: ["ui", "core"] },
    { layers: ["core", "ui"] },
    "lower layers from importing ui",
  ],
  [
    "layer-order",
    { layers: ["ui", "core"] },
    { layers: [["ui", "core"], "src/extra"] },
    "lower layers from importing ui",
  ],
  [
    "external-dependency-scope",
    { dependency: ["a", "b"] },
    { dependency: "a" },
    "no longer limits b",
  ],
  [
    "root-layout",
    { root: "src", allowedChildren: "ui" },
    { allowedChildren: ["ui", "x"] },
    "now allows x",
  ],
  ["type-placement", {}, { names: "*Dto" }, "no longer places *"],
  [
    "forbidden-construct",
    { constructs: ["eval", "any"] },
    { constructs: "eval" },
    "no longer forbids any",
  ],
  [
    "forbidden-construct",
    { constructs: "eval" },
    { kind: "complete-assignment", constructs: undefined },
    "was removed",
  ],
])("%s %j takes %j: %s", async (kind, settings, change, expected) => {
  const rule = { kind, rationale: "r", ...settings };
  expectVerdict(
    await changes(contract({ rules: [rule] }), contract({ rules: [{ ...rule, ...change }] })),
    expected,
  );
});

describe("the baseline", () => {
  const baseline = (count: number, calls: number, path = "a.ts") => ({
    [BASELINE_FILE]: JSON.stringify({
      version: 1,
      violations: count ? [{ rule: "public", path, subject: "b.ts", count }] : [],
      dynamicCalls: [{ path, subject: "h[k]", count: calls }],
    }),
  });

  test.each<[Files, Files, string]>([
    [baseline(2, 2), baseline(1, 1), ""],
    [baseline(1, 1), baseline(2, 1), "Violations of public in a.ts (b.ts): 1 → 2"],
    [baseline(1, 1), baseline(1, 1, "other.ts"), "in other.ts (b.ts): 0 → 1"],
    [baseline(1, 1), baseline(1, 2), "Dynamic calls: 1 → 2"],
    [baseline(1, 1), { [BASELINE_FILE]: null }, "The baseline was deleted"],
    [{}, baseline(0, 3), ""],
    [{}, baseline(1, 1), "0 → 1"],
    [{}, { [CONTRACT_FILE]: null }, "The contract was deleted"],
  ])("change %#", async (before, after, expected) => {
    expectVerdict(await changes({ ...contract(), ...before }, after), expected);
  });
});

test("a first contract weakens nothing, and a ref that is not there is refused", async () => {
  expect(await changes({}, contract())).toBeUndefined();
  const repo = await openRepo(gitRepo(contract()).root);
  await expect(weakenings(repo, "--all")).rejects.toThrow('"--all" is no commit');
});
