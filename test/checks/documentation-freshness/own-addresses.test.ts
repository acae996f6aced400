import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, applyFixes, found, run, hosted } from "./support.js";

const blob = (path: string, owner = "acme") => `https://github.com/${owner}/kiln/blob/main/${path}`;
const lines = async (repo) => (await found(repo)).map((one) => one.split(" ")[0]);

test("an address under a former owner is followed, and a namesake's or an upstream's is not", async () => {
  const page = ["ann", "bob"].map((owner) => `[a](${blob("use.md", owner)})`).join("\n");
  const manifest = (owner) => JSON.stringify({ repository: `https://github.com/${owner}/kiln` });
  const repo = afterDeleting(["use.md"], { "README.md": page, "package.json": manifest("ann") });
  hosted(repo).commit({ "package.json": manifest("acme") });
  expect(await found(repo)).toEqual([`README.md:1 ${blob("use.md", "ann")}`]);
  expect(await found(repo.write({ "README.md": `${page}\n\nA fork of ann's.` }))).toEqual([]);
});

test("a project whose history was merged in keeps its own files", async () => {
  const repo = afterDeleting(["logo.png"], {
    "README.md": "![a](https://github.com/ann/oven/raw/main/logo.png)",
    "go.mod": "module github.com/ann/oven",
  });
  expect(await found(hosted(repo).commit({ "go.mod": "module github.com/acme/kiln" }))).toEqual([]);
});

test("an anchor is followed under the name that the manifest still gives", async () => {
  const repo = gitRepo({
    "go.mod": "module github.com/ann/oven",
    "README.md": ["oven", "grill"]
      .map((name) => `[a](https://github.com/ann/${name}/blob/main/README.md#heat)`)
      .join("\n"),
  });
  expect(await lines(hosted(repo))).toEqual(["README.md:1"]);
});

test("an address of a file that never was is a mistake, and is repaired where it can be", async () => {
  const page = (first) => [first, "guide.md", "my-page.md"].map((one) => `[a](${blob(one)})`);
  const repo = hosted(gitRepo({ "README.md": page("Docs/use.md").join("\n"), "docs/use.md": "" }));
  expect(await lines(repo)).toEqual(["README.md:1", "README.md:2"]);
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("README.md")).toBe(page("docs/use.md").join("\n"));
});

test("a bare address and a download are links", async () => {
  const page = [
    `See ${blob("a.md")}.`,
    `And <${blob("b.md")}>, ${blob("README.md")}#heat or ${blob("c.md")}?x={y}.`,
    "```sh\ncurl https://raw.githubusercontent.com/acme/kiln/main/get.sh | sh\n```",
  ];
  const repo = afterDeleting(["a.md", "b.md", "c.md", "get.sh"], { "README.md": page.join("\n") });
  expect(await lines(hosted(repo))).toEqual([1, 2, 2, 4].map((line) => `README.md:${line}`));
});

test("a site's address is learnt from the README where its settings give none", async () => {
  const page = ["docs.kiln.test", "v1.kiln.test", "other.test"].map((host) =>
    ["a", "b", "c"].map((name) => `[a](https://${host}/${name})`).join(" "),
  );
  const repo = afterDeleting(["docs/c.mdx"], {
    ...{ "docs/docs.json": "{}", "docs/a.mdx": "", "docs/b.mdx": "" },
    "README.md": page.join("\n"),
  });
  expect(await found(hosted(repo))).toEqual(["README.md:1 https://docs.kiln.test/c"]);
});

test("a site's address that never had a page is a mistake, unless the build makes pages", async () => {
  const settings = "site_url: https://kiln.test/\n";
  const repo = gitRepo({
    ...{ "mkdocs.yml": settings, "docs/fire/cones.md": "" },
    "README.md": "[a](https://kiln.test/fire/racks/)\n[b](https://kiln.test/blog/)",
  });
  expect(await lines(repo)).toEqual(["README.md:1"]);
  expect(await lines(repo.write({ "mkdocs.yml": `${settings}plugins: [gen-files]` }))).toEqual([]);
});

test("Mintlify's routes are read in cards, but for those that OpenAPI may make", async () => {
  const repo = gitRepo({
    ...{ "docs/docs.json": '{"openapi":"a.json"}', "docs/api/intro.mdx": "" },
    "docs/start.mdx": '<Card title="A" href="/racks" />\n\n[a](/api/list) [b](/start)',
  });
  expect(await found(repo)).toEqual(["docs/start.mdx:1 /racks"]);
});

test("a build vouches for anchors only where it sees them and fails", async () => {
  const settings = "site_url: https://kiln.test/\nvalidation:\n  anchors: warn\n";
  const repo = gitRepo({
    ...{ "mkdocs.yml": settings, "docs/a.md": "[a](#heat)" },
    "README.md": "[a](https://kiln.test/a/#cold)",
  });
  expect(await lines(repo)).toEqual(["README.md:1", "docs/a.md:1"]);
  repo.write({ "mkdocs.yml": `${settings}strict: true` });
  expect(await lines(repo)).toEqual(["README.md:1"]);
});

test("a path in another letter case is repaired", async () => {
  const page = (path) => `The oven is in \`${path}\`.`;
  const repo = gitRepo({ "src/Oven.ts": "", "CONTRIBUTING.md": page("src/oven.ts") });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("CONTRIBUTING.md")).toBe(page("src/Oven.ts"));
});

test("Sphinx makes no page without a file, but for its indexes", async () => {
  const page = ["use", "setup", "usage", "genindex"].map(
    (name) => `[a](https://kiln.test/en/stable/${name}.html)`,
  );
  const repo = gitRepo({
    "docs/conf.py": "",
    "docs/use.md": "",
    "docs/setup.md": "",
    "README.md": page.join("\n"),
  });
  expect(await lines(hosted(repo))).toEqual(["README.md:3"]);
});

test("an anchor that lacks its sign is repaired", async () => {
  const page = (anchor) => `[heat](${anchor}) [b](url)\n\n## heat`;
  const repo = gitRepo({ "README.md": page("heat") });
  applyFixes(repo, (await run(repo)).observations);
  expect(repo.read("README.md")).toBe(page("#heat"));
});
