import { expect, test } from "vitest";
import { cli, runJson } from "../../support/cli.js";
import { harnessText } from "../../support/harness.js";
import { gitRepo } from "../../support/repo.js";

function afterMoving(files) {
  const moved = { "src/pay.ts": null, "lib/pay.ts": "pay();\n" };
  return gitRepo({ "src/pay.ts": "pay();\n", ...files }).commit(moved);
}

test("it runs where there is no HARNESS.md", async () => {
  const { results } = await runJson(afterMoving({ "README.md": "See `src/pay.ts`.\n" }));
  expect(results.find(({ rule }) => rule === "documentation-freshness")).toMatchObject({
    status: "findings",
    findings: [{ path: "README.md", line: 1, remedy: "Change it to `lib/pay.ts`." }],
  });
});

test("with Auto-fix, --fix repoints moved paths and keeps the file's line endings", async () => {
  const page = (path) => `# Pay\r\n\r\n[\`${path}\`](${path})\r\nRun \`node ${path}\`.\r\n`;
  const rule = { Tool: "builtin:documentation-freshness", "Auto-fix": "true" };
  const repo = afterMoving({
    "README.md": page("src/pay.ts"),
    "HARNESS.md": harnessText({ "Documentation freshness": rule }),
  });
  expect(await cli(repo, ["run", "--fix", "--yes"])).toMatchObject({ exitCode: 0 });
  expect(repo.read("README.md")).toBe(page("lib/pay.ts"));
});
