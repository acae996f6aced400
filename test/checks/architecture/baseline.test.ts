import { describe, expect, test } from "vitest";
import { audit } from "../../../src/checks/architecture/audit.js";
import { baselineOf } from "../../../src/checks/architecture/baseline.js";
import { check } from "../../../src/checks/architecture/check.js";
import { readContract } from "../../../src/checks/architecture/contract.js";
import { BASELINE_FILE } from "../../../src/checks/architecture/files.js";
import { openRepo } from "../../../src/repo/repo.js";
import { runCheck } from "../../support/check.js";
import { type Files, plainFolder } from "../../support/repo.js";
import { contract, places, SOURCES } from "./support.js";

async function baselined(files: Files, fields?: object) {
  const folder = plainFolder({ ...SOURCES, ...contract(fields), ...files });
  const repo = await openRepo(folder.root);
  const baseline = baselineOf(await audit(repo, readContract(repo)!, {}));
  return folder.write({ [BASELINE_FILE]: JSON.stringify(baseline) });
}

const REACH = 'import "../core/db";\n';

describe("violations", () => {
  test("a known one may move within its file, and another may not join it", async () => {
    const repo = await baselined({ "src/ui/a.ts": REACH });
    expect(await places(repo.write({ "src/ui/a.ts": `\n\n${REACH}` }))).toEqual([]);
    expect(await places(repo.write({ "src/ui/a.ts": REACH + REACH }))).toHaveLength(2);
  });

  test("fixing one makes no room for one elsewhere", async () => {
    const repo = await baselined({ "src/ui/a.ts": REACH });
    repo.write({ "src/ui/a.ts": "", "src/ui/b.ts": REACH });
    expect(await places(repo)).toEqual(["public src/ui/b.ts:1"]);
    expect((await runCheck(check, repo)).notes?.join()).toContain("better than the baseline");
  });

  test("a long file may shrink and may not grow", async () => {
    const rules = [{ kind: "max-file-lines", maxLines: 2, rationale: "r" }];
    const repo = await baselined({ "a.py": "a\n".repeat(5) }, { rules });
    expect(await places(repo.write({ "a.py": "a\n".repeat(4) }))).toEqual([]);
    expect(await places(repo.write({ "a.py": "a\n".repeat(6) }))).toEqual([
      "max-file-lines a.py:3",
    ]);
  });

  test("a cycle may shrink and may not grow", async () => {
    const components = [..."abc"].map((id) => ({ id, paths: `${id}.ts`, requires: "*" }));
    const repo = await baselined(
      { "a.ts": 'import "./b";', "b.ts": 'import "./a"; import "./c";', "c.ts": 'import "./a";' },
      { components },
    );
    expect(await places(repo.write({ "c.ts": "" }))).toEqual([]);
    expect(await places(repo.write({ "c.ts": 'import "./b";' }))).toEqual(["cycle c.ts:1"]);
  });

  test("no baseline admits an entry that matches nothing", async () => {
    const repo = await baselined({}, { components: [{ id: "a", paths: ["src", "gone"] }] });
    expect(await places(repo)).toEqual([expect.stringContaining("matches-nothing")]);
  });
});

describe("blind spots", () => {
  const direct =
    "def run(key, amount):\n    if key == 'credit':\n        return credit(amount)\n    return debit(amount)\n";
  const dispatch =
    "def run(key, amount):\n    handlers = {'credit': credit, 'debit': debit}\n    return handlers[key](amount)\n";

  test("two direct calls that become a lookup show as 0 → 1, at that line", async () => {
    const repo = (await baselined({ "src/core/work.py": direct })).write({
      "src/core/work.py": dispatch,
    });
    expect((await runCheck(check, repo)).observations).toMatchObject([
      {
        path: "src/core/work.py",
        line: 3,
        message: expect.stringContaining("0 → 1: handlers[key]"),
      },
    ]);
  });

  test("one that moves to another file is no rise", async () => {
    const repo = await baselined({ "src/core/work.py": dispatch });
    expect(
      await places(repo.write({ "src/core/work.py": null, "src/core/job.py": dispatch })),
    ).toEqual([]);
  });

  test("only the new unresolved import is pointed at", async () => {
    const repo = await baselined({ "src/ui/a.ts": 'import "./old";' });
    repo.write({ "src/ui/a.ts": 'import "./new";\nimport "./old";' });
    expect(await places(repo)).toEqual(["more-unresolved-imports src/ui/a.ts:1"]);
  });

  test("a syntax error cannot hide a violation", async () => {
    const repo = (await baselined({})).write({ "src/ui/a.ts": `${REACH}const = ;` });
    expect(await places(repo)).toEqual(["more-unparsed-files src/ui/a.ts:2"]);
  });
});
