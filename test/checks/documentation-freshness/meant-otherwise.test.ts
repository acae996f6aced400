import { expect, test } from "vitest";
import { gitRepo } from "../../support/repo.js";
import { afterDeleting, expectStale, fence, found, run } from "./support.js";

const ORIGIN = ["remote", "add", "origin", "https://github.com/acme/kiln.git"];
const EDIT = { "NOTES.txt": "Later\n" };

test("white space around an href is no part of it", () =>
  expectStale(
    "README.md",
    [
      '<a href=" https://pots.test/shop.pdf">Shop</a>',
      '<a href=" kept.md ">Kept</a>',
      '<a href=" gone.md">Gone</a> STALE',
    ],
    { "kept.md": "Kept\n", "gone.md": "Gone\n" },
    { "gone.md": null },
  ));

test("Docusaurus also counts a bare link from the top of its pages", () =>
  expectStale(
    "docs/guides/firing.md",
    ["[A](api/oven.md)", "[B](./api/oven.md) STALE", "[C](api/rack.md) STALE"],
    {
      "website/docusaurus.config.js": "export default { docs: { path: '../docs' } };\n",
      "docs/api/oven.md": "# Oven\n",
    },
    EDIT,
  ));

test("a site's home page is index.md, and not the README beside it", async () => {
  const repo = gitRepo({
    "mkdocs.yml": "site_url: https://kiln.test/\n",
    "docs/README.md": "# Building\n\n## Tools\n",
    "docs/index.md": "# Kiln\n\n## Potters\n",
    "README.md": "[A](https://kiln.test/#potters)\n\n[B](https://kiln.test/#tools)\n",
  });
  expect(await found(repo)).toEqual([expect.stringContaining("README.md:3")]);
});

test.each([
  ["settings = Dynaconf(envvar_prefix=False)", ""],
  ["settings = dict()", " STALE"],
])("a variable whose key is kept beside %s", (loader, mark) =>
  expectStale(
    "README.md",
    [`Set \`OVEN_HEAT\` first.${mark}`, "", "Set `OVEN_FAN` too. STALE"],
    { "kiln/config.py": 'a = os.getenv("OVEN_HEAT")\nb = os.getenv("OVEN_FAN")\n' },
    { "kiln/config.py": `DEFAULTS = {'oven_heat': 900}\n${loader}\n` },
  ),
);

test("a subcommand lives on in another file, under many options", () => {
  const options = '@click.option("--heat", help="How hot the oven gets")\n'.repeat(80);
  const command = (name: string, above = "") =>
    `@click.command()\n${above}def ${name}():\n  pass\n`;
  return expectStale(
    "README.md",
    fence("sh", "kiln fire", "kiln soak STALE"),
    {
      "pyproject.toml": '[project]\nname = "kiln"\n[project.scripts]\nkiln = "kiln.cli:cli"\n',
      "kiln/app.py": command("fire") + command("soak"),
    },
    { "kiln/app.py": "app = 1\n", "kiln/cli.py": command("fire", options) + command("cool") },
  );
});

test("a name lives on in a renamed file of the manual", () => {
  const kept = "def mix_glaze():\n  pass\n";
  return expectStale(
    "docs/examples/README.md",
    ["Call `mix_glaze()`.", "", "Call `dry_glaze()`. STALE"],
    { "docs/examples/glaze.py": `${kept}def dry_glaze():\n  pass\n` },
    { "docs/examples/glaze.py": null, "docs/examples/mixing.py": kept },
  );
});

test.each([
  ["heatOven", "was renamed to `heatOven`"],
  ["startOven", "was removed from"],
])("a rename is followed only to a name that the code has: %s", async (last, words) => {
  const code = (name: string) =>
    `export function ${name}(degrees) {\n  check(degrees);\n  go();\n}\n`;
  const repo = gitRepo({ "README.md": "Call `warmOven()`.\n", "src/oven.js": code("warmOven") })
    .commit({ "src/oven.js": code("heatOven") })
    .commit({ "src/oven.js": `// See heatOven.\n${code(last)}` });
  expect((await run(repo)).observations[0]?.message).toContain(words);
});

test.each([
  ["-results pots.csv", 0],
  ["--report-file=pots.csv", 0],
  ["-input pots.csv", 1],
])("a file given as %s", async (flag, count) => {
  const readme = fence("sh", `./kiln ${flag}`).join("\n");
  expect(await found(afterDeleting(["pots.csv"], { "README.md": readme }))).toHaveLength(count);
});

test.each([
  ["First clone the Glazier repository.", 0],
  [fence("sh", "git clone https://github.com/acme/glazier.git", "cd glazier").join("\n"), 0],
  [fence("sh", "git clone https://github.com/acme/glazier.git").join("\n"), 1],
  ["First clone the Kiln repository.", 1],
  ["First clone the GitHub repository.", 1],
  ["First clone the Glazier repository.\n\n## Back here", 1],
])("a target after %j", async (step, count) => {
  const repo = gitRepo({
    Makefile: "fire:\n\ttrue\n",
    "CONTRIBUTING.md": ["# Setup", step, fence("sh", "make fetch-colours").join("\n")].join("\n\n"),
  });
  repo.git(...ORIGIN);
  expect(await found(repo)).toHaveLength(count);
});

test.each([
  ["docs/api.md", ""],
  ["docs/about.md", " STALE"],
])("a manual under versions/, beside %s", (page, mark) =>
  expectStale(
    "docs/versions/0.3.0/api.md",
    [`See [racks](../../rack.md).${mark}`],
    { [page]: "# Page\n", "docs/rack.md": "# Racks\n" },
    { "docs/rack.md": null },
  ),
);

test.each([
  [":::note\nMerged into `HeatError` in 2.0\n:::", ""],
  ["<b>This error got removed in 2.0</b>", ""],
  ["Thrown when settings are merged into the defaults.", " STALE"],
])("an entry that opens with %j", async (lead, mark) => {
  const repo = gitRepo({
    "README.md": `## Cold ovens\n\n${lead}\n\nClass: \`ColdOvenError\`\n`,
    "src/errors.js": "export class ColdOvenError {}\nexport class HeatError {}\n",
  }).commit({ "src/errors.js": "export class HeatError {}\n" });
  expect(await found(repo)).toHaveLength(mark ? 1 : 0);
});

test.each([
  ["It is moved to `types/oven-heat.ts`.", ""],
  ["Import `types/oven-heat.ts`.", " STALE"],
  ["## Racks\n\nOne is moved to `types/oven-heat.ts`.", " STALE"],
])("a moved path above %j", (text, mark) =>
  expectStale(
    "README.md",
    [`## \`utils/oven-heat.ts\`${mark}`, "", text],
    { "utils/oven-heat.ts": "export type Heat = number;\n" },
    { "utils/oven-heat.ts": null, "types/oven-heat.ts": "export type Heat = number;\n" },
  ),
);

test("a badge in a block that a bot writes", () =>
  expectStale(
    "README.md",
    [
      "<!-- PEOPLE:START - Do not edit -->",
      "[![People](https://pots.test/a.svg)](people.md)",
      "",
      "[Racks](racks.md) STALE",
      "<!-- PEOPLE:END -->",
      "",
      "[![Ovens](https://pots.test/b.svg)](ovens.md) STALE",
    ],
    { "people.md": "A\n", "racks.md": "B\n", "ovens.md": "C\n" },
    { "people.md": null, "racks.md": null, "ovens.md": null },
  ));

test.each([
  ["0-door-lock.ts", "is now `hooks/0-door-lock.ts`"],
  ["back-door-lock.ts", "was removed"],
])("a file that is rewritten as %s", async (name, words) => {
  const repo = gitRepo({
    "README.md": "See `hooks/door-lock.ts`.\n",
    "hooks/door-lock.ts": "a();\n",
  });
  repo.commit({ "hooks/door-lock.ts": null, [`hooks/${name}`]: "export const other = 2;\n" });
  expect((await run(repo)).observations[0]?.message).toContain(words);
});

test.each([
  ["docs/style.md", "Set colours in your `theme/oven-colours.css` file.", 0],
  ["docs/style.md", "Your colours come from `theme/oven-colours.css`.", 1],
  ["docs/contributing.md", "Set colours in your `theme/oven-colours.css` file.", 1],
  ["README.md", "Paste this into `CLAUDE.md`.", 0],
  ["README.md", "The rules are in `CLAUDE.md`.", 1],
  ["README.md", "It reads `~/.potter/servers.json`.\n\nCheck `servers.json`.", 0],
  ["README.md", "It reads `~/.potter/other.json`.\n\nCheck `servers.json`.", 1],
])("a file of the reader's in %s: %j", async (page, text, count) => {
  const gone = ["theme/oven-colours.css", "CLAUDE.md", "servers.json"];
  expect(await found(afterDeleting(gone, { [page]: text }))).toHaveLength(count);
});

test.each([
  ["my-shop/", 0],
  ["kiln/", 1],
])("a drawing of common files under %s", async (top, count) => {
  const kept = ["a.json", "b.json", "c.json", "d.json", "e.json"];
  const drawing = fence("", top, ...[...kept, "f.json"].map((name) => `├── ${name}`)).join("\n");
  const files = Object.fromEntries(kept.map((name) => [name, "{}\n"]));
  const repo = afterDeleting(["f.json"], { ...files, "README.md": drawing });
  expect(await found(repo)).toHaveLength(count);
});

test.each([
  ["Publish your Kiln app.", ""],
  ["Publish this manual.", " STALE"],
])("a script on a site's page that opens with %j", (opening, mark) =>
  expectStale(
    "docs/publish.md",
    [opening, "", "## Steps", "", ...fence("sh", `npm run bake${mark}`, "npm run bake:all STALE")],
    {
      "mkdocs.yml": "site_name: Kiln\n",
      "package.json": JSON.stringify({ scripts: { bake: "a", "bake:all": "b" } }, null, 2),
    },
    { "package.json": '{ "scripts": {} }\n' },
  ),
);
