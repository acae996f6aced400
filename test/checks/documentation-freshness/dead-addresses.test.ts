import { expect, test } from "vitest";
import { type Files, gitRepo } from "../../support/repo.js";
import { afterDeleting, found, run } from "./support.js";

const links = (...addresses: string[]) => addresses.map((one) => `[a](${one})`).join("\n\n");
const HOME = "https://github.com/ada/kiln";

function hosted(files: Files) {
  const repo = gitRepo(files);
  repo.git("remote", "add", "origin", `${HOME}.git`);
  return repo;
}

async function quotes(repo: ReturnType<typeof gitRepo>) {
  return (await run(repo)).observations.map(({ quote }) => quote);
}

async function remedies(repo: ReturnType<typeof gitRepo>) {
  return (await run(repo)).observations.map(({ remedy }) => /`(.+)`/.exec(remedy)?.[1]);
}

test("a host or a mailbox needs its scheme", async () => {
  const repo = gitRepo({
    "sites/pots.com/index.txt": "",
    "guide/start.md": links(
      "forum.kiln.org",
      "github.com/ada/wheel",
      "www.kiln.co.uk",
      "ada@kiln.dev",
      "example.com/page",
      "notes.org",
      "pots.com/index.txt",
    ),
  });
  expect(await remedies(repo)).toEqual([
    "https://forum.kiln.org",
    "https://github.com/ada/wheel",
    "https://www.kiln.co.uk",
    "mailto:ada@kiln.dev",
    "../sites/pots.com/index.txt",
  ]);
});

test("a page of GitHub lies two steps above the root", async () => {
  const repo = hosted({
    "README.md": links("issues", "graphs/contributors", "/discussions", "../../pulls", "actions"),
    "actions/fire.yml": "",
    ".github/CONTRIBUTING.md": links("../../issues/new", "../../../wiki"),
    ".github/PULL_REQUEST_TEMPLATE.md": links("../issues"),
  });
  expect(await remedies(repo)).toEqual(
    ["issues/new", "issues", "graphs/contributors", "discussions"].map((one) => `${HOME}/${one}`),
  );
});

test("a file's web address needs a view and a branch", async () => {
  const paths = ["fire.py", "main/LICENSE", "glazes", "releases", "blob/main/fire.py", "none.py"];
  const repo = hosted({
    "README.md": links(...paths.map((path) => `${HOME}/${path}`), `${HOME}-site/fire.py`),
    "fire.py": "",
    LICENSE: "",
    "glazes/ash.txt": "",
    "releases/one.txt": "",
  });
  expect(await remedies(repo)).toEqual(
    ["blob/HEAD/fire.py", "blob/main/LICENSE", "tree/HEAD/glazes"].map((one) => `${HOME}/${one}`),
  );
});

test("in a README, an address without an extension is a path", async () => {
  const repo = gitRepo({
    "README.md": links("demo/gas/", "help/cracks", "license", "/demo/coal", "demo/wood", "url"),
    LICENSE: "",
    "demo/wood/fire.js": "",
    "docs/README.md": links("help/cracks"),
  });
  expect(await quotes(repo)).toEqual(["demo/gas/", "help/cracks", "license", "/demo/coal"]);
});

test("a README that a site includes may name the site's pages", async () => {
  const repo = gitRepo({
    "README.md": links("help/cracks"),
    "docs/conf.py": "extensions = ['myst_parser']",
    "docs/help/cracks.md": "# Cracks",
  });
  expect(await found(repo)).toEqual([]);
});

test("a link climbs out of the repository to a file at its root", async () => {
  const repo = gitRepo({
    "README.md": links("../LICENSE", "../README.md", "../wheel/USAGE.md"),
    "AGENTS.md": links("../STYLE.md"),
    "STYLE.md": "",
    LICENSE: "",
  });
  expect(await found(repo)).toEqual(["README.md:1 ../LICENSE"]);
});

test("GitHub reads its community pages from their own folder", async () => {
  const repo = gitRepo({
    "STYLE.md": "",
    ".github/CONTRIBUTING.md": links("STYLE.md"),
    ".github/copilot-instructions.md": links("STYLE.md"),
  });
  expect(await found(repo)).toEqual([".github/CONTRIBUTING.md:1 STYLE.md"]);
});

test("a link to the changelog counts, and one in its entries does not", async () => {
  const repo = afterDeleting(["CHANGES.md", "glaze.md"], {
    "README.md": `## Changelog\n\n${links("CHANGES.md", "glaze.md")}`,
    "app/README.md": `## Changelog\n\n### 1.2.0\n\n${links("../CHANGES.md")}`,
  });
  expect(await found(repo)).toEqual(["README.md:3 CHANGES.md"]);
});

test("a picture's one source is a link, and so is an image that git ignores", async () => {
  const repo = gitRepo({
    ".gitignore": "shots/\n",
    Makefile: "all:\n\tplot shots/chart.png\n",
    "README.md": [
      '<source srcset="dark.webp">',
      '<img srcset="a.png 1x, b.png 2x">',
      links("shots/oven.png", "shots/chart.png"),
    ].join("\n\n"),
  });
  expect(await quotes(repo)).toEqual(["dark.webp", "shots/oven.png"]);
});

test.each([
  ["", 1],
  ["plugins:\n  - autolinks", 0],
])("MkDocs with %j finds a page by its name alone only through a plugin", async (more, count) => {
  const repo = gitRepo({
    "mkdocs.yml": `site_name: Kiln\n${more}`,
    "docs/glaze.md": "# Glaze",
    "docs/fire/start.md": links("glaze.md"),
  });
  expect(await found(repo)).toHaveLength(count);
});

test("a build that names one index does not make every other", async () => {
  const repo = gitRepo({
    "mkdocs.yml": "nav:\n  - index.md\n  - api/index.md",
    "docs/index.md": links("glazes/index.md", "api/index.md"),
  });
  expect(await quotes(repo)).toEqual(["glazes/index.md"]);
});

test("Mintlify has no pages but its files, its redirects and its API's", async () => {
  const pages = ["a", "b", "c"].map((name) => [
    `docs/fire/${name}.mdx`,
    links(...[1, 2, 3].map((step) => `/clay/${name}${step}`)),
  ]);
  const repo = gitRepo({
    "docs/docs.json": JSON.stringify({
      anchors: [{ name: "Glazing guide" }],
      openapi: { directory: "calls" },
      redirects: [{ source: "/old/start" }],
    }),
    "docs/index.mdx": links("/glazing", "/fire", "/old/start", "/calls/list"),
    ...Object.fromEntries(pages),
  });
  const all = await quotes(repo);
  expect(all.filter((one) => !one?.startsWith("/clay/"))).toEqual(["/glazing"]);
  expect(all).toHaveLength(10);
});

test("a Mintlify page that nothing leads to is retired", async () => {
  const repo = gitRepo({
    "docs/docs.json": JSON.stringify({ navigation: { pages: ["start"] } }),
    "docs/start.mdx": links("/hidden", "/ash"),
    "docs/hidden.mdx": links("/salt"),
    "docs/retired.mdx": links("/soda"),
  });
  expect(await quotes(repo)).toEqual(["/salt", "/ash"]);
});

test("Starlight's root language has no prefix", async () => {
  const repo = gitRepo({
    "web/astro.config.mjs": "starlight({ locales: { root: { lang: 'en' }, de: { lang: 'de' } } })",
    "web/src/content/docs/fire/cones.md": "# Cones",
    "web/src/content/docs/index.md": links("/en/fire/cones/", "/de/fire/cones/", "/fire/cones/"),
  });
  expect(await remedies(repo)).toEqual(["/fire/cones/"]);
});

test.each([
  [["a", "b", "c"], 1],
  [["a"], 0],
])("the pages %j show whether a book lies below the top of a host", async (names, count) => {
  const repo = hosted({
    "book/book.toml": "",
    ...Object.fromEntries([...names, "old"].map((name) => [`book/src/${name}.md`, `# ${name}`])),
    "README.md": links(...[...names, "old"].map((one) => `https://ada.dev/kiln/book/${one}.html`)),
  }).commit({ "book/src/old.md": null });
  expect(await found(repo)).toHaveLength(count);
});

test("Jekyll's link tag counts from the top of the site", async () => {
  const repo = gitRepo({
    "docs/_config.yml": "title: Kiln",
    "docs/fire/cones.md": "# Cones\n\nThey bend at a known heat.",
    "docs/fire/start.md": links("{% link fire/cones.md %}", "{% link fire/start.md %}"),
  }).commit({
    "docs/fire/cones.md": null,
    "docs/cones.md": "# Cones\n\nThey bend at a known heat.",
  });
  expect(await remedies(repo)).toEqual(["cones.md"]);
});

test("an included AsciiDoc file and a generated client's pages are let stand", async () => {
  const repo = gitRepo({
    "docs/guide.adoc": "include::util/top.adoc[]",
    "docs/util/top.adoc": "xref:guide.adoc[Guide]",
    "docs/util/lone.adoc": "xref:guide.adoc[Guide]",
    "client/.openapi-generator/FILES": "docs/Pot.md\n",
    "client/docs/Pot.md": links("../README.md"),
  });
  expect(await found(repo)).toEqual(["docs/util/lone.adoc:1 guide.adoc"]);
});

test("the reader cannot make a file on the forge", async () => {
  const repo = hosted({
    "README.md": `Create a class from [the base](${HOME}/blob/main/base.ts).`,
  });
  expect(await found(repo)).toHaveLength(1);
});
