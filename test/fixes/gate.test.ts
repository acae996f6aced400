import { describe, expect, test } from "vitest";
import { applyPatch } from "../../src/commands/apply.js";
import { whySilencing } from "../../src/fixes/silencing.js";
import { whyUnparsable } from "../../src/fixes/syntax.js";
import { code, repoWithRule, resultIn, workspaceIn } from "../support/engine.js";
import { commitsOf, FIX, FIX_COMMAND, repoWithFix, repoWithStaleDocs } from "./support.js";

const state = (text?: string) =>
  text === undefined ? undefined : { content: Buffer.from(text), mode: 0o644 };
const change = (path, before, after) => ({ path, before: state(before), after: state(after) });
const many = (amount, text = "OLD\n") =>
  Object.fromEntries(Array.from({ length: amount }, (_, n) => [`src/${n}.txt`, text]));

test.each([
  ["a.ts", "let a: number;", "let a: = ;"],
  ["a.py", "a = 1\n", "def a(:\n"],
  ["a.go", "package a\n", "package a\nfunc {"],
  ["a.json", "{}", "{,}"],
  ["tsconfig.json", "// a\n{}", "{"],
  ["a.yml", "a: 1", "a: [1"],
  ["a.toml", "a = 1", "a ="],
  ["a.sh", "true", "if true"],
])("%s must still parse, if it did", async (path, sound, broken) => {
  expect(await whyUnparsable(change(path, sound, broken))).toContain("no longer parses");
  expect(await whyUnparsable(change(path, broken, `${broken} `))).toBeUndefined();
  expect(await whyUnparsable(change(path, undefined, sound))).toBeUndefined();
});

test.each([
  ["a.ts", "// @ts-expect-error", true],
  ["a.py", "import a  # noqa: F401", true],
  ["a.py", "@pytest.mark.skip", true],
  ["a_test.go", 't.Skip("later")', true],
  ["a.rs", "#[allow(dead_code)]", true],
  ["a.test.ts", "it.only('a')", true],
  ["a.md", "<!-- markdownlint-disable -->", true],
  ["a.md", "Write `// @ts-ignore` there.", false],
  ["a.py", "sys.exit(1)", false],
  ["a.ts", "list.skip(2); model.fit(x)", false],
])("adding to %s the line %s is silencing: %s", (path, line, isSilencing) => {
  const circumstances = { targets: [], isFreehand: true };

  expect(whySilencing([change(path, "a\n", `a\n${line}\n`)], circumstances) !== undefined).toBe(
    isSilencing,
  );
  expect(
    whySilencing([change(path, `a\n${line}\n`, `${line}\nb\n`)], circumstances),
  ).toBeUndefined();
});

test("a Fix that leaves a syntax error in one file has the others kept", async () => {
  const repo = repoWithFix("sed -i s/OLD/NEW/ src/a.txt; echo 'let = ;(' > src/b.js", {
    "src/b.js": "// OLD\n",
  });

  const { fix } = await resultIn(repo, FIX);

  expect(fix).toMatchObject({
    state: "applied",
    paths: ["src/a.txt"],
    left: [{ paths: ["src/b.js"], why: expect.stringContaining("no longer parses") }],
  });
  expect(repo.git("log", "-1", "--format=%b")).toMatch(/not tested[^]*No model wrote it/);
});

test("the one edit that fails Verify is found and named", async () => {
  const repo = repoWithFix("sed -i s/OLD/NEW/ src/*", many(4));

  const { fix } = await resultIn(repo, { fix: { apply: true, verify: "grep OLD src/2.txt" } });

  expect(fix).toMatchObject({ tested: true, left: [{ paths: ["src/2.txt"] }] });
  expect(fix?.paths).toHaveLength(4);
});

test.each([
  ["a Fix command", { Tool: code("! grep -rn OLD src"), Fix: code("sed -i s/OLD/NEW/ src/*") }],
  [
    "a Fix for a failure with no place",
    { Tool: code("! grep -rq OLD src"), Fix: code("sed -i s/OLD/NEW/ src/*") },
  ],
  ["a Tool that rewrites", { Tool: code("sed -i s/OLD/NEW/ src/*") }],
])("a 140-file cleanup by %s does 100 files, and says that more wait", async (_, fields) => {
  const repo = repoWithRule({ ...fields, "Auto-fix": "true" }, many(140));

  const first = await resultIn(repo, FIX);
  const second = await resultIn(repo, FIX);

  expect([first.status, first.fix?.paths.length, first.fix?.detail]).toEqual([
    "findings",
    100,
    expect.stringContaining("40 more"),
  ]);
  expect([second.status, second.fix?.paths.length]).toEqual(["clean", 40]);
});

test("a person's request runs the Fix of a rule without Auto-fix, for the findings named", async () => {
  const repo = repoWithRule(
    { Tool: code("! grep -rn OLD src"), Fix: code("sed -i s/OLD/NEW/ src/*") },
    many(2),
  );
  const { fingerprint, path } = (await resultIn(repo)).findings[1]!;

  const { fix } = await resultIn(repo, {
    fix: { apply: true, requested: true, only: new Map([["sample", [fingerprint]]]) },
  });

  expect(fix).toMatchObject({ state: "applied", paths: [path] });
});

describe("apply", () => {
  async function apply(repo, files, options = {}) {
    const clone = repo.clone().write(files);
    clone.git("diff", "--output=patch");
    const content = Buffer.from(clone.read("patch"));
    return applyPatch(await workspaceIn(repo), { name: "p", content }, options);
  }
  const edited = (repo, from, to) => ({ "docs/1.md": repo.read("docs/1.md").replace(from, to) });

  test.each([
    ["brings a new finding", /^It.*/m, "See [this](gone.md).", /new finding/],
    ["fixes nothing", "Guide", "Manual", /still finds/],
    ["silences", /\.\n$/, ". <!-- harness-gc-ignore -->\n", /Silencing/],
  ])("does not commit a patch that %s", async (_, from, to, cause) => {
    const repo = repoWithStaleDocs(1);

    expect((await apply(repo, edited(repo, from, to), { rules: ["docs"] }))?.detail).toMatch(cause);
    expect(commitsOf(repo)).toBe(2);
  });

  test("says what a patch fixed and who wrote it", async () => {
    const repo = repoWithStaleDocs(1);

    await apply(repo, edited(repo, /^It.*/m, "It is built in now."), {
      rules: ["docs"],
      model: "an assistant",
    });

    expect(repo.git("log", "-1", "--format=%B")).toMatch(
      /^Fix 1 finding of Docs[^]*ran again[^]*A model wrote it \(an assistant\)/,
    );
  });

  test("runs a command again only where it is approved, and says so", async () => {
    const worse = { "src/a.txt": "OLD\nOLD too\n" };

    expect((await apply(repoWithFix(FIX_COMMAND), worse, { trustCommands: true }))?.state).toBe(
      "rolled-back",
    );
    expect(await apply(repoWithFix(FIX_COMMAND), worse)).toMatchObject({
      state: "applied",
      detail: expect.stringContaining("not run again"),
    });
  });
});
