import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { expectStale, fence, head, run } from "./support.js";

test.each([
  [".nvmrc", "v%\n", "20.11.0", "22.1.0", "Node.js v20"],
  [".node-version", "%\r\n", "20", "22", "Node 20.11"],
  [".python-version", "%\n", "3.11.4", "3.12.1", "Python 3.11 and a kiln"],
  ["runtime.txt", "python-%\n", "3.12.1", "3.12.2", "Python 3.12.1"],
  [".ruby-version", "ruby-%\n", "3.2.2", "3.3.0", "Ruby 3.2.2"],
  ["rust-toolchain.toml", '[toolchain]\nchannel = "%"\n', "1.75.0", "1.80.0", "Rust 1.75"],
  [".tool-versions", "golang %\nnodejs 20.1.0\n", "1.22.1", "1.24.0", "Go 1.22"],
  ["mise.toml", '[tools]\nterraform = "%"\n', "1.5.7", "1.9.0", "Terraform 1.5"],
  ["package.json", '{ "packageManager": "pnpm@%+sha512.ab" }', "8.6.0", "9.1.0", "pnpm 8"],
  ["compose.yml", "services:\n  db:\n    image: postgres:%-alpine\n", "14", "16", "PostgreSQL 14"],
])("%s pins a version", async (path, text, before, after, stated) => {
  await expectStale(
    "README.md",
    ["# Prerequisites", `- ${stated} STALE`],
    { [path]: text.replace("%", before) },
    { [path]: text.replace("%", after) },
  );
});

test("the finding names the file at the root, its version and the commit", async () => {
  const pins = (version) => ({ ".infra/.nvmrc": version, ".nvmrc": version });
  const repo = gitRepo({ ...pins("20"), "README.md": "Install Node 20.\n" });
  const { observations } = await run(repo.commit(pins("22")));
  expect(observations).toMatchObject([
    {
      kind: "stale-version",
      message: "It names node 20, but .nvmrc pins 22.",
      evidence: `git show ${head(repo)} changes the version in .nvmrc from 20.`,
    },
  ]);
});

test.each([
  ["nvm install 20", ".nvmrc", "20", "22"],
  ["pyenv install 3.11.4", ".python-version", "3.11.4", "3.12.1"],
  ["npm install -g yarn@1.22.1", ".tool-versions", "yarn 1.22.1", "yarn 4.1.0"],
])("`%s` sets up a version", async (command, path, before, after) => {
  await expectStale(
    "CONTRIBUTING.md",
    fence("sh", `${command} STALE`),
    { [path]: before },
    { [path]: after },
  );
});

test.each([
  ["the oldest version", "- Node 20 or later", {}],
  ["the oldest version, after a link", "- [Node 20](https://kiln.example) or higher", {}],
  ["a version that was never pinned", "- Node 18", {}],
  ["a version beside today's", "- Node 22. Node 20 fails at once.", {}],
  ["a version that another file pins", "- Node 20", { "web/.nvmrc": "20" }],
  ["a version that is allowed", "- Node 20", { "package.json": '{"engines":{"node":">=20"}}' }],
  ["a remark", "# Notes\n\nNode 20 brought a test runner.", {}],
])("%s is not held to the pin", async (_, line, more) => {
  await expectStale(
    "README.md",
    ["# Prerequisites", line],
    { ".nvmrc": "20", ...more },
    { ".nvmrc": "22" },
  );
});

test("a line that names the file is held to it, whatever the manifest allows", async () => {
  await expectStale(
    "README.md",
    ["- Node 20, as `.nvmrc` says STALE"],
    { ".nvmrc": "20", "package.json": '{"engines":{"node":">=18"}}' },
    { ".nvmrc": "22" },
  );
});

test.each([
  "The runtime is Node 18.x for the shop. STALE",
  "Install [Node](https://kiln.example) 18 first. STALE",
  "Do not install Node 18.",
])("a manifest leaves a version in a sentence behind: %s", async (line) => {
  const engines = (node) => ({ "package.json": JSON.stringify({ engines: { node } }) });
  await expectStale("README.md", ["# Setup", line], engines(">=18"), engines(">=22"));
});
