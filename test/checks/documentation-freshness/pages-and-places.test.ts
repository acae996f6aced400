import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, age, expectStale, fence, found, run } from "./support.js";

const text = (...lines: string[]) => `${lines.join("\n")}\n`;
const code = (name: string) => `export const ${name} = () => fire("${name}");\n`.repeat(5);
const touch = { "other.txt": "x\n" };
const remedies = async (repo) => (await run(repo)).observations.map(({ remedy }) => remedy);

test.each([
  ["  - pymdownx.tabbed:\n      slugify: !!python/name:pymdownx.slugs.uslugify\n", ["#soda"]],
  ["  - pymdownx.tabbed\n", ["#salt-glaze", "#soda"]],
])("a MkDocs tab has an anchor only with a way to make one: %j", async (extension, expected) => {
  const repo = gitRepo({
    "mkdocs.yml": `site_name: Kiln\nmarkdown_extensions:\n${extension}`,
    "docs/index.md": text(
      '## Raku :fire:{ title="New" }',
      '=== "Salt `glaze`"',
      "",
      "See [a](#raku), [b](#salt-glaze) and [c](#soda).",
    ),
  });
  expect(await found(repo)).toEqual(expected.map((one) => `docs/index.md:4 ${one}`).sort());
});

test("a link to a folder has the anchors of the page that is shown there", async () => {
  await expectStale(
    "README.md",
    ["[a](kiln#firing)", "[b](kiln/#cooling) STALE", "[c](clay#wedging)"],
    { "kiln/README.md": "# Firing\n", "clay/index.md": "# Clay\n" },
    touch,
  );
});

test("an AsciiDoc cross reference needs its page and its id", async () => {
  await expectStale(
    "docs/use.adoc",
    [
      "[[use.start]]",
      "== First Firing",
      "",
      "* <<use.start>>, <<_first_firing,here>>, <<first-firing>> and xref:#use.start[]",
      "* <<kiln.start>> STALE",
      "* <<heat#ramp,Ramp>>, xref:heat.adoc#hold[] and xref:heat#[]",
      "* xref:heat.adoc#soak[Soak] STALE",
      "* `<<cool#,cool()>>` STALE",
      "* `<<EOF>>`, +<<raw>>+, \\<<escaped>>, a << b >> c and <<{section}>>",
    ],
    { "docs/heat.adoc": text("[#ramp.wide]", "== Up", "anchor:hold[]", "[[soak]]") },
    { "docs/heat.adoc": text("[#ramp.wide]", "== Up", "anchor:hold[]") },
  );
});

test("an included AsciiDoc file has the ids and the folder of the page that takes it in", async () => {
  const repo = gitRepo({
    "docs/book.adoc": text("[[intro]]", "== Intro", "include::parts/menu.adoc[]", "<<menu>>"),
    "docs/heat.adoc": "== Heat\n",
    "docs/parts/menu.adoc": text("[[menu]]", "<<intro>> xref:heat.adoc[]", "xref:cool.adoc[]"),
    "docs/parts/alone.adoc": text("<<intro>>", "xref:heat.adoc[]"),
  });
  expect((await found(repo)).sort()).toEqual([
    "docs/parts/alone.adoc:1 intro",
    "docs/parts/alone.adoc:2 heat.adoc",
    "docs/parts/menu.adoc:3 cool.adoc",
  ]);
});

test("an Antora reference finds its page from the module", async () => {
  await expectStale(
    "docs/modules/ROOT/pages/deep/use.adoc",
    ["* xref:heat.adoc#ramp[]", "* xref:heat.adoc#soak[] STALE", "* xref:far:ROOT:heat.adoc#a[]"],
    { "docs/antora.yml": "name: kiln\n", "docs/modules/ROOT/pages/heat.adoc": "[[ramp]]\n" },
    touch,
  );
});

test("beside a Sphinx extension, a missing label counts if it starts like the site's own", async () => {
  await expectStale(
    "docs/index.rst",
    [".. _heat_ramp:", "", "See :ref:`heat_soak`. STALE", "", "See :ref:`gallery_pots`."],
    { "docs/conf.py": 'extensions = ["potter"]\n' },
    touch,
  );
});

test("a path that is nearly right gets the one file that it can mean", async () => {
  const repo = gitRepo({
    "CONTRIBUTING.md": text(
      "- `src/heat/ramp-timer.ts` times it.",
      "- `.github/workflows/fire.yaml` runs it.",
      "- `src/glazeMixer.ts` mixes it.",
      "- `src/heat/unknown-part.ts` is like no file.",
      "- `src/clay.ts` has a plain name.",
      "- `src/heat/limits.yaml` is read if it is there.",
    ),
    "README.md": "See LICENSE.txt.\n",
    LICENSE: "Free.\n",
    "docs/use.md": "Open `src/glazeMixer.ts`.\n",
    "src/heat/rampTimer.ts": 'read("src/heat/limits.yaml");\n',
    "src/heat/limits.yml": "top: 1\n",
    "src/heat/glazeMixer.ts": code("mix"),
    "src/heat/clay.ts": code("clay"),
    ".github/workflows/fire.yml": "on: push\n",
  });
  expect(await remedies(repo)).toEqual([
    "Change it to `src/heat/rampTimer.ts`.",
    "Change it to `.github/workflows/fire.yml`.",
    "Change it to `src/heat/glazeMixer.ts`.",
    "Change it to `LICENSE`.",
  ]);
});

test.each([
  ["Add a marker to `kiln/marks.py`.", 1],
  ["Add a `kiln/marks.py`.", 0],
  ["If the repo already uses `kiln/marks.py`, extend it.", 0],
])("%s", async (line, findings) => {
  const repo = afterDeleting(["kiln/marks.py"], { "AGENTS.md": `${line}\n` });
  expect(await found(repo)).toHaveLength(findings);
});

test.each([
  ["Made on 2031-01-05.", 1],
  ["Generated on: 2031-01-05", 1],
  ["It generates:", 0],
  ["### Old layout", 0],
  ["**Before:**", 0],
])("a drawing may start at an inner folder: %s", async (lead, findings) => {
  const drawing = fence("", "Heat/", "├── Ramp.swift", "└── Soak.swift");
  const repo = afterDeleting(["Sources/Kiln/Heat/Soak.swift"], {
    "ARCHITECTURE.md": text("## Layout", "", lead, "", ...drawing),
    "Sources/Kiln/Heat/Ramp.swift": "let ramp = 1\n",
  });
  expect(await found(repo)).toHaveLength(findings);
});

test.each([
  ["src/app", "Point it at the one that is meant."],
  ["assets", "Change it to `assets/`."],
])("a folder whose code went to %s", async (place, remedy) => {
  const at = (folder: string, ...names: string[]) =>
    Object.fromEntries(names.map((name) => [`${folder}/${name}`, code(name.slice(0, 1))]));
  const assets = ["a.svg", "b.svg", "c.svg"];
  const repo = gitRepo({
    "AGENTS.md": "It starts in `launcher/`.\n",
    ...at("launcher", "main.js", ...assets),
  }).commit({ launcher: null, ...at("assets", ...assets), ...at(place, "main.js") });
  expect(await remedies(repo)).toEqual([remedy]);
});

test("what OpenAPI Generator lists is its own to fix", async () => {
  const repo = afterDeleting(["api/intro.md"], {
    "api/.openapi-generator/FILES": "docs/Pot.md\n",
    "api/docs/Pot.md": "[a](../intro.md)\n",
    "api/docs/Tips.md": "[a](../intro.md)\n",
  });
  expect(await found(repo)).toEqual(["api/docs/Tips.md:1 ../intro.md"]);
});

test.each([
  ["VENTS.md", "# Vents\n\nThe vents open by themselves.", 1],
  ["VENTS.md", "# Vent redesign\n\nThis document is the draft of new vents.", 0],
  ["VENTS.md", "# Vents\n\nWe are going to implement vents.\n\n## Open questions", 0],
  ["web/CONTRIBUTING.md", "> Tailor this template to your project.", 0],
  ["VENTS.adoc", "= Vent plan\n\n== Goals", 0],
])("%s says what it is: %j", async (page, opening, findings) => {
  const repo = afterDeleting(["kiln/vent.js"], { [page]: `${opening}\n\nSee \`kiln/vent.js\`.\n` });
  expect(await found(repo)).toHaveLength(findings);
});

test("a contributor's drawing of this repository counts even if it was drawn after a removal", async () => {
  const names = ["ash", "clay", "glaze", "heat", "slip", "vent"];
  const files = Object.fromEntries(names.map((name) => [`kiln/${name}.js`, code(name)]));
  const drawing = text(...fence("", "kiln/", ...names.map((name) => `├── ${name}.js`)));
  const repo = age(gitRepo(files).commit({ "kiln/vent.js": null }), 60);
  repo.commit({ "CONTRIBUTING.md": drawing, "docs/use.md": drawing });
  expect(await found(repo)).toEqual(["CONTRIBUTING.md:8 vent.js"]);
});

test("a page that was written once is no note if the README leads to it", async () => {
  const repo = gitRepo({ "README.md": "[a](man/a.md)\n", "kiln/vent.js": code("vent") });
  for (const name of "abcdef")
    repo.commit({ [`man/${name}.md`]: `# ${name}\n\n\`kiln/vent.js\`\n` });
  expect(await found(repo.commit({ kiln: null }))).toEqual(["man/a.md:3 kiln/vent.js"]);
});
