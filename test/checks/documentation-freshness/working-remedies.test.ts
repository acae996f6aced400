import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { fence, run } from "./support.js";

const BODY = Array.from({ length: 20 }, (_, n) => `// Step ${n} of the firing.\n`).join("");

async function onlyFinding(repo) {
  const { observations } = await run(repo);
  expect(observations).toHaveLength(1);
  return observations[0];
}

test.each([
  [":7", "#L7"],
  [":7-9", "#L7-L9"],
  ["#L7", "#L7"],
])("a repointed link gives the line %s as the forge reads it", async (written, repaired) => {
  const repo = gitRepo({ "kiln.conf": BODY, "ops/README.md": `[Settings](./kiln.conf${written})` });
  expect((await onlyFinding(repo)).remedy).toBe(`Change it to \`../kiln.conf${repaired}\`.`);
});

test.each([
  ["go run", "firing", false],
  ["go run", "main", true],
  ["cat", "firing", true],
])("`%s` on a file that moved to package %s", async (command, name, hasFix) => {
  const repo = gitRepo({
    "cmd/kiln/kiln.go": `package main\n${BODY}`,
    "CONTRIBUTING.md": fence("sh", `${command} cmd/kiln/kiln.go`).join("\n"),
  }).commit({ "cmd/kiln/kiln.go": null, "pkg/firing/start.go": `package ${name}\n${BODY}` });
  const { fix, remedy } = await onlyFinding(repo);
  expect([fix !== undefined, remedy.includes("entry point")]).toEqual([hasFix, !hasFix]);
});

test.each([
  ["{{< aside >}}\nMind the heat.\n{{< /aside >}}", false],
  ["{{< all-options >}}", true],
])(
  "only a shortcode that stands alone may supply a moved page's anchor: %s",
  async (tag, hasFix) => {
    const repo = gitRepo({
      "docs/setup.md": `# Setup\n\n${BODY}\n## Cooling\n`,
      "README.md": "[Cooling](docs/setup.md#cooling)",
    }).commit({ "docs/setup.md": null, "docs/use/setup.md": `# Setup\n\n${BODY}\n${tag}\n` });
    expect((await onlyFinding(repo)).fix !== undefined).toBe(hasFix);
  },
);

test.each([
  ["package.json", '{ "name": "sdk", "license": "MIT" }', "Add the text of MIT"],
  [
    "pyproject.toml",
    '[project]\nlicense = { text = "Apache-2.0" }\n',
    "Add the text of Apache-2.0",
  ],
  ["package.json", '{ "name": "sdk", "license": "MIT OR AGPL-3.0" }', "`../../LICENSE`"],
  ["package.json", '{ "name": "sdk" }', "`../../LICENSE`"],
])("a package's link is not sent to another licence: %s %s", async (file, manifest, remedy) => {
  const repo = gitRepo({
    LICENSE: "GNU AFFERO GENERAL PUBLIC LICENSE\n",
    [`packages/sdk/${file}`]: manifest,
    "packages/sdk/README.md": "[Licence](./LICENSE)",
  });
  const finding = await onlyFinding(repo);
  expect(finding.remedy).toContain(remedy);
  expect(finding.fix === undefined).toBe(remedy.startsWith("Add"));
});
