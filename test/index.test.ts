import { expect, test } from "vitest";
import { code, repoWithRule } from "./support/engine.js";

const library: typeof import("../src/index.js") = await import(
  new URL("../dist/index.js", import.meta.url).href
);

test("the built library exports only what it promises, and parses, runs and renders", async () => {
  const repo = repoWithRule({ Tool: code("false") });

  expect(Object.keys(library)).toEqual(["InputError", "parse", "render", "run"]);
  expect(library.parse(repo.read("HARNESS.md"))).toMatchObject({
    rules: [{ id: "sample", frequency: "weekly" }],
    problems: [],
  });
  expect(
    library.render(await library.run({ directory: repo.root, trustCommands: true }), "markdown"),
  ).toContain("### Sample -- 1 finding");
  await expect(library.run({ directory: repo.path("gone") })).rejects.toBeInstanceOf(
    library.InputError,
  );
});

test.each(["2027-01-01", new Date(Number.NaN)])("a `now` of %s is refused", async (now) => {
  await expect(library.run({ now: now as Date })).rejects.toThrow("`now` is no valid Date.");
});
