import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { BUILTINS } from "../../src/checks/registry.js";
import { ran } from "../../src/domain/outcome.js";
import { FactsCache } from "../../src/graph/facts-cache.js";
import { openRepo } from "../../src/repo/repo.js";
import { BIN } from "../support/cli.js";
import { repoWithRule, resultIn } from "../support/engine.js";
import { gitRepo, tempFolder } from "../support/repo.js";

const { parseSync } = vi.hoisted(() => ({ parseSync: vi.fn() }));
vi.mock("oxc-parser", async (original) => {
  const real = await original<typeof import("oxc-parser")>();
  return { ...real, parseSync: parseSync.mockImplementation(real.parseSync) };
});

test("a built-in that never waits is stopped at its first read after its Timeout", async () => {
  const load = vi.spyOn(BUILTINS.get("stale-todos")!, "load").mockResolvedValue({
    check: async ({ repo }) => {
      for (const end = Date.now() + 20_000; Date.now() < end;) repo.text("HARNESS.md");
      return { status: "ran", observations: [] };
    },
  });
  onTestFinished(() => load.mockRestore());

  const result = await resultIn(repoWithRule({ Tool: "builtin:stale-todos", Timeout: "50ms" }));
  expect(result).toMatchObject({ status: "unknown", reason: "timeout" });
});

test("a built-in that runs many git processes at once causes no warning", async () => {
  const warn = vi.spyOn(process, "emitWarning");
  const load = vi.spyOn(BUILTINS.get("stale-todos")!, "load").mockResolvedValue({
    check: async ({ repo, signal }) => {
      await Promise.all(Array.from({ length: 12 }, () => repo.git(["version"], { signal })));
      return ran([]);
    },
  });
  onTestFinished(() => [load, warn].forEach((spy) => spy.mockRestore()));

  const { status } = await resultIn(repoWithRule({ Tool: "builtin:stale-todos" }));
  expect([status, warn.mock.calls]).toEqual(["clean", []]);
});

test("a document over 2 MiB is not read, and the result says so", async () => {
  const big = "[gone](gone.md)\n\n".padEnd(2 * 1024 * 1024 + 1, "words\n");
  const repo = repoWithRule({ Tool: "builtin:documentation-freshness" }, { "big.md": big });

  expect(await resultIn(repo)).toMatchObject({
    findings: [],
    notChecked: [{ path: "big.md", message: expect.stringContaining("over 2 MiB") }],
  });
});

test("a parser that ran out of memory is asked again", async () => {
  const [repo, state] = [await openRepo(gitRepo({ "a.js": "export {};" }).root), tempFolder()];
  const failure = async () => {
    const cache = new FactsCache(state);
    const facts = await cache.factsOf(repo, "a.js", "javascript");
    cache.save(["a.js"]);
    return facts.failure?.message;
  };
  await import("oxc-parser");
  await parseSync.withImplementation(
    () => {
      throw new RangeError("Array buffer allocation failed");
    },
    async () => expect(await failure()).toBe("the parser ran out of memory"),
  );
  expect(await failure()).toBeUndefined();
});

test("output that fits only in part is one line and exit 2", async () => {
  const script = 'ulimit -f 1; exec "$@" > out.txt';
  const command = [process.execPath, BIN, "rules", "--catalog", "--format", "markdown"];
  const { exitCode, stderr } = await execa("bash", ["-c", script, "-", ...command], {
    cwd: tempFolder(),
    reject: false,
  });

  expect(exitCode).toBe(2);
  expect(stderr).toMatch(/^Standard output could not be written: .*$/);
});
