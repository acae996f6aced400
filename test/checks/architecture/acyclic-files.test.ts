import { expect, test } from "vitest";
import { check } from "../../../src/checks/architecture/check.js";
import { runCheck } from "../../support/check.js";
import { plainFolder } from "../../support/repo.js";

test.each([
  [false, ["src/a.ts", "src/b.ts", "src/c.ts"]],
  [true, []],
])("with allowTypeOnly %s, the imports in a circle are %j", async (allowTypeOnly, paths) => {
  const repo = plainFolder({
    ".harness-gc/architecture.json": JSON.stringify({
      version: 1,
      components: [{ id: "src", paths: ["src"] }],
      rules: [{ kind: "acyclic-files", allowTypeOnly, rationale: "Read one at a time." }],
    }),
    "src/a.ts": 'import "./b.js";\nimport "./leaf.js";\nexport type A = 1;',
    "src/b.ts": 'import "./c.js";',
    "src/c.ts": 'import type { A } from "./a.js";',
    "src/entry.ts": 'import "./a.js";',
    "src/leaf.ts": "",
  });
  const { observations } = await runCheck(check, repo);

  expect(observations.map(({ path }) => path)).toEqual(paths);
  for (const { message } of observations) expect(message.split(" → ")).toHaveLength(4);
});
