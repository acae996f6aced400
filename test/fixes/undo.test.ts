import { chmodSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { FixStep } from "../../src/domain/fix-step.js";
import { commitChanges, whileFixing } from "../../src/fixes/commit.js";
import { planChanges } from "../../src/fixes/plan.js";
import { undo } from "../../src/fixes/undo.js";
import { openRepo } from "../../src/repo/repo.js";
import { cli } from "../support/cli.js";
import { runIn } from "../support/engine.js";
import { gitRepo, tempFolder } from "../support/repo.js";
import { FIX, FIX_COMMAND, repoWithFix, treeOf } from "./support.js";

test("undo takes a fix back once, with a commit of its own", async () => {
  const repo = repoWithFix(FIX_COMMAND);
  await runIn(repo, FIX);
  repo.commit({ "later.md": "mine" });

  expect((await cli(repo, ["undo"])).stdout).toContain("src/a.txt");
  expect([
    repo.read("src/a.txt"),
    repo.read("later.md"),
    repo.git("status", "--porcelain"),
  ]).toEqual(["OLD\n", "mine", ""]);
  expect((await cli(repo, ["undo"])).stdout).toBe("There is no fix to undo.");
});

test("undo declines, naming the file, where the user has edited since", async () => {
  const repo = repoWithFix(FIX_COMMAND);
  await runIn(repo, FIX);

  expect(await cli(repo.write({ "src/a.txt": "mine" }), ["undo"])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringContaining("src/a.txt"),
  });
  expect(repo.read("src/a.txt")).toBe("mine");
});

test.each([
  [
    "UTF-16",
    Buffer.from("\ufeffé old\r\nold\r\n", "utf16le"),
    Buffer.from("\ufeffé old\r\nnew\r\n", "utf16le"),
  ],
  ["Windows-1252", Buffer.from("é old\nold\n", "latin1"), Buffer.from("é old\nnew\n", "latin1")],
])("an edit keeps every other byte of a %s file", async (_, before, after) => {
  const repo = await openRepo(gitRepo({ "a.md": before }).root);

  expect(
    planChanges(repo, [{ kind: "edit", path: "a.md", old: "old", new: "new", line: 2 }])[0]?.after
      ?.content,
  ).toEqual(after);
  expect(() => planChanges(repo, [{ kind: "edit", path: "a.md", old: "old", new: "new" }])).toThrow(
    "exactly once",
  );
});

test("apply and then undo restores every byte and mode", async () => {
  const file = fc.record({
    name: fc.constantFrom("a", "d/b c", "d/e/é", "-x", "*", 'q"\t'),
    content: fc.uint8Array({ maxLength: 40 }),
    mode: fc.constantFrom(0o644, 0o755, 0o600, 0o444),
    step: fc.constantFrom("write", "chmod", "move", "delete"),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(file, { minLength: 1, selector: ({ name }) => name }),
      async (files) => {
        const made = gitRepo().write(
          Object.fromEntries(files.map(({ name, content }) => [name, content])),
        );
        for (const { name, mode } of files) chmodSync(made.path(name), mode);
        const before = treeOf(made.commit());
        const steps = files.map(({ name: path, content, step }): FixStep => {
          if (step === "move") return { kind: "move", path, to: `moved/${path}` };
          return step === "delete"
            ? { kind: "delete", path }
            : {
                kind: "write",
                path,
                content: Uint8Array.of(...content, 0),
                executable: step === "chmod" || undefined,
              };
        });
        const [repo, state] = [await openRepo(made.root), tempFolder()];

        await whileFixing(repo, state, () =>
          commitChanges(repo, state, {
            run: "r",
            title: "Fix",
            reasons: [],
            changes: planChanges(repo, steps),
          }),
        );
        expect(treeOf(made)).not.toEqual(before);
        await undo(repo, state, false);

        expect([treeOf(made), made.git("status", "--porcelain")]).toEqual([before, ""]);
      },
    ),
    { numRuns: 20 },
  );
});
